//! egui on Tickreel: our input becomes its events, and its meshes become our triangles.

use std::collections::BTreeMap;

use egui::epaint::{ImageData, Primitive};
use egui::{Color32, Event, Modifiers, PointerButton, RawInput, TextureFilter, TextureId, pos2};
use tickreel::draw::Vertex2d;
use tickreel::input::Stroke;
use tickreel::prelude::*;

struct Patch {
    clip: Rect,
    texture: Option<Texture>,
    vertices: Vec<Vertex2d>,
    indices: Vec<u16>,
}

/// What is laid out in each tick.
pub(crate) trait Interface: 'static {
    fn show(&mut self, ui: &mut egui::Ui, cx: &mut Context);

    /// Draws what lies behind it.
    fn draw_under(&self, _: &mut Frame) {}
}

pub(crate) struct EguiGame<I> {
    pub(crate) interface: I,
    egui: egui::Context,
    textures: BTreeMap<TextureId, Texture>,
    patches: Vec<Patch>,
}

impl<I> EguiGame<I> {
    pub(crate) fn new(interface: I) -> Self {
        Self {
            interface,
            egui: egui::Context::default(),
            textures: BTreeMap::new(),
            patches: Vec::new(),
        }
    }

    fn update_textures(&mut self, cx: &mut Context, delta: &mut egui::TexturesDelta) -> Result<()> {
        for (id, change) in delta
            .set
            .drain()
            .flat_map(|(id, changes)| changes.into_iter().map(move |change| (id, change)))
        {
            let ImageData::Color(source) = &change.image;
            let mut pixels = source.pixels().iter();
            let image =
                Image::from_fn(uvec2(source.width() as u32, source.height() as u32), |_| {
                    pixels
                        .next()
                        .map_or(Color::TRANSPARENT, |&pixel| straight(pixel))
                });
            match (self.textures.get(&id), change.pos) {
                (Some(&texture), Some([x, y])) => {
                    cx.write_texture(texture, uvec2(x as u32, y as u32), &image)?
                }
                (Some(&texture), None) => cx.replace_texture(texture, &image)?,
                (None, _) => {
                    let sampling = if change.options.magnification == TextureFilter::Nearest {
                        Sampling::NEAREST
                    } else {
                        Sampling::LINEAR
                    };
                    self.textures.insert(id, cx.texture(&image, sampling)?);
                }
            }
        }
        Ok(())
    }
}

impl<I: Interface> Game for EguiGame<I> {
    fn new(_: &mut Context) -> Result<Self> {
        Err("it needs an interface to show".into())
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let mut output = self
            .egui
            .run_ui(raw_input(cx), |ui| self.interface.show(ui, cx));
        for command in output.platform_output.commands.drain(..) {
            if let egui::OutputCommand::CopyText(text) = command {
                cx.copy(text);
            }
        }
        let pastes = |it: &Stroke| {
            matches!(
                it,
                Stroke::Key {
                    marked: Some(Key::KeyV),
                    command: true,
                    ..
                }
            )
        };
        if self.egui.text_edit_focused() && cx.input().strokes().iter().any(pastes) {
            cx.paste();
        }
        let freed: Vec<_> = output.textures_delta.free.drain().collect();
        self.update_textures(cx, &mut output.textures_delta)?;
        for texture in freed.iter().filter_map(|id| self.textures.remove(id)) {
            cx.destroy(texture)?;
        }
        self.patches.clear();
        for clipped in self.egui.tessellate(output.shapes, output.pixels_per_point) {
            let (Primitive::Mesh(mesh), clip) = (clipped.primitive, clipped.clip_rect) else {
                continue;
            };
            let clip = Rect {
                min: vec2(clip.min.x, clip.min.y),
                max: vec2(clip.max.x, clip.max.y),
            }
            .intersection(Rect::at(Vec2::ZERO, cx.size()));
            self.patches
                .extend(mesh.split_to_u16().into_iter().map(|mesh| {
                    Patch {
                        clip,
                        texture: self.textures.get(&mesh.texture_id).copied(),
                        vertices: mesh
                            .vertices
                            .iter()
                            .map(|vertex| Vertex2d {
                                position: vec2(vertex.pos.x, vertex.pos.y),
                                uv: vec2(vertex.uv.x, vertex.uv.y),
                                color: straight(vertex.color),
                            })
                            .collect(),
                        indices: mesh.indices,
                    }
                }));
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.interface.draw_under(frame);
        let mut canvas = frame.canvas();
        for patch in &self.patches {
            canvas.scissor(Some(patch.clip));
            canvas.triangles(
                patch.texture,
                Blend::Alpha,
                &patch.vertices,
                &patch.indices,
                Vec2::ZERO,
            );
        }
    }
}

fn straight(color: Color32) -> Color {
    let [r, g, b, a] = color.to_srgba_unmultiplied();
    Color::rgba(r, g, b, a)
}

fn raw_input(cx: &Context) -> RawInput {
    let input = cx.input();
    let with = |shift, command| Modifiers {
        shift,
        command,
        ctrl: command,
        ..Modifiers::NONE
    };
    let modifiers = with(
        input.key(Key::ShiftLeft).held() || input.key(Key::ShiftRight).held(),
        false,
    );
    let point = |at: Vec2| pos2(at.x, at.y);
    let mut events = vec![Event::ModifiersChanged(modifiers)];
    for pointer in input.pointers() {
        let changes = [
            (pointer.button().pressed(), pointer.start(), true),
            (pointer.button().released(), pointer.position(), false),
        ];
        for (_, at, pressed) in changes.into_iter().filter(|change| change.0) {
            events.extend([
                Event::PointerMoved(point(at)),
                Event::PointerButton {
                    pos: point(at),
                    button: PointerButton::Primary,
                    pressed,
                    modifiers,
                },
            ]);
        }
    }
    events.extend(input.mouse().map(|at| Event::PointerMoved(point(at))));
    if input.wheel() != Vec2::ZERO {
        let unit = egui::MouseWheelUnit::Line;
        let phase = egui::TouchPhase::Move;
        let source = egui::MouseWheelSource::Wheel;
        events.push(Event::MouseWheel {
            unit,
            delta: egui::vec2(input.wheel().x, input.wheel().y),
            phase,
            source,
            modifiers,
        });
    }
    for &stroke in input.strokes() {
        match stroke {
            Stroke::Character(character) => events.push(Event::Text(character.into())),
            Stroke::Key {
                marked: Some(Key::KeyC),
                command: true,
                ..
            } => events.push(Event::Copy),
            Stroke::Key {
                marked: Some(Key::KeyX),
                command: true,
                ..
            } => events.push(Event::Cut),
            Stroke::Key {
                key,
                marked,
                shift,
                command,
                ..
            } => {
                let name = marked.unwrap_or(key).to_string();
                if let Some(key) = egui::Key::from_name(name.trim_start_matches("Key")) {
                    let modifiers = with(shift, command);
                    events.extend([true, false].map(|pressed| Event::Key {
                        key,
                        physical_key: None,
                        pressed,
                        repeat: false,
                        modifiers,
                    }));
                }
            }
            _ => {}
        }
    }
    events.extend(input.pasted().map(|text| Event::Paste(text.into())));

    let screen_rect = Some(egui::Rect::from_min_max(pos2(0.0, 0.0), point(cx.size())));
    let mut raw = RawInput {
        screen_rect,
        time: Some(cx.tick().0 as f64 * f64::from(cx.dt())),
        events,
        ..RawInput::default()
    };
    raw.viewports
        .entry(raw.viewport_id)
        .or_default()
        .native_pixels_per_point = Some(cx.pixel_scale());
    raw.max_texture_side = Some(tickreel::resource::MAX_TEXTURE_SIDE as usize / 2);
    raw
}
