//! Carries out a plan's passes, on the screen and on textures.

use glam::{Mat4, UVec2, Vec2, uvec2, vec2};
use tickreel_protocol::frame::{Blend, Effect};
use tickreel_protocol::resource::Sampling;
use tickreel_protocol::{Color, Rect, Texture};

use super::RenderError;
use super::device::Device;
use super::pipeline::{Drawn, Flat, FlatVertex, Image, Paint, Shadowing, ViewUniforms};
use super::pixel_map::PixelMap;
use super::plan::{Action, Eye, Plan, Step, View};
use super::state::Mix;
use super::style::Style;
use super::textures::{Resident, TextureKey};
use super::view_painter::Scratch;
use super::{shadows, views};
use crate::gl::{Area, Call, Factor, Switch};

/// What a pass finds on its surface.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    Cleared(Color),
    AsItWas,
}

/// Copies of parts of a framebuffer, kept by size. Those that a frame does not use are deleted.
#[derive(Default)]
struct Copies(Vec<(Resident, bool)>);

impl Copies {
    /// Copies `area` of the bound framebuffer.
    fn take(
        &mut self,
        device: &mut Device,
        area: Area,
        sampling: Sampling,
    ) -> Result<Image, RenderError> {
        let size = uvec2(area.width as u32, area.height as u32);
        let index = match self.0.iter().position(|(copy, _)| copy.size() == size) {
            Some(index) => index,
            None => {
                // A frame can ask for any number of sizes, so the oldest makes way.
                if self.0.len() == 4 {
                    self.0.remove(0).0.delete(&mut device.gl);
                }
                let copy = Resident::new(&mut device.gl, size, sampling)?;
                copy.fill(&mut device.gl, None);
                self.0.push((copy, true));
                self.0.len() - 1
            }
        };
        let (copy, used) = &mut self.0[index];
        *used = true;
        copy.copy(&mut device.gl, area, [0, 0]);
        Ok(copy.image())
    }
}

/// Draws passes for one context.
pub(super) struct Passes {
    pub(super) device: Device,
    scratch: Scratch,
    copies: Copies,
    screen: UVec2,
    /// Whether the back buffer holds part of this frame's picture.
    screen_in_use: bool,
}

impl Passes {
    pub(super) fn new(device: Device) -> Self {
        Self {
            device,
            scratch: Scratch::default(),
            copies: Copies::default(),
            screen: UVec2::ZERO,
            screen_in_use: false,
        }
    }

    /// Starts a frame, and says whether the screen's size has changed.
    pub(super) fn begin(&mut self, screen: UVec2) -> bool {
        for (copy, _) in self
            .copies
            .0
            .extract_if(.., |(_, used)| !std::mem::take(used))
        {
            copy.delete(&mut self.device.gl);
        }
        self.scratch.shadow_map.begin_frame(&mut self.device.gl);
        self.screen_in_use = false;
        std::mem::replace(&mut self.screen, screen) != screen
    }

    pub(super) fn on_screen(&mut self, plan: &Plan<'_>, steps: &[Step], fraction: f32) -> Drawn {
        let start = if self.screen_in_use {
            Start::AsItWas
        } else {
            Start::Cleared(Color::BLACK)
        };
        self.screen_in_use = true;
        self.device.gl.bind_framebuffer(None);
        self.run(plan, steps, PixelMap::screen(self.screen), start, fraction)
    }

    pub(super) fn on_texture(
        &mut self,
        texture: Texture,
        start: Start,
        plan: &Plan<'_>,
        steps: &[Step],
        fraction: f32,
    ) -> Drawn {
        let Device { gl, textures, .. } = &mut self.device;
        let Some(resident) = textures.get_mut(texture) else {
            return Ok(());
        };
        let pixel_map = PixelMap::texture(resident.size(), resident.fit.picture);
        if resident.is_attachable(gl) {
            let is_scene = |step: &Step| {
                matches!(
                    step.action,
                    Action::View(View {
                        eye: Eye::Scene(_),
                        ..
                    })
                )
            };
            resident.attach(gl, steps.iter().any(is_scene))?;
            self.run(plan, steps, pixel_map, start, fraction)?;
        } else {
            self.through_back_buffer(texture, start, |passes, origin, size| {
                passes.run(plan, steps, pixel_map.tiled(origin, size), start, fraction)
            })?;
        }
        let Device { gl, textures, .. } = &mut self.device;
        if let Some(resident) = textures.get(texture) {
            resident.refresh_mipmaps(gl);
        }
        Ok(())
    }

    /// Core ES1 has no framebuffer objects. There a texture is drawn a tile at a time in a corner of
    /// the back buffer and copied out, and then the corner is put back as it was.
    fn through_back_buffer(
        &mut self,
        texture: Texture,
        start: Start,
        mut draw: impl FnMut(&mut Self, UVec2, UVec2) -> Drawn,
    ) -> Drawn {
        let Some((fit, image)) = self
            .device
            .textures
            .get(texture)
            .map(|it| (it.fit, it.image()))
        else {
            return Ok(());
        };
        let tile = fit.picture.min(self.screen);
        let corner = Area::sized(tile.x, tile.y);
        self.device.gl.bind_framebuffer(None);
        let saved = self
            .screen_in_use
            .then(|| {
                self.copies
                    .take(&mut self.device, corner, Sampling::NEAREST)
            })
            .transpose()?;
        for y in (0..fit.picture.y).step_by(tile.y as usize) {
            for x in (0..fit.picture.x).step_by(tile.x as usize) {
                let origin = uvec2(x, y);
                let size = tile.min(fit.picture - origin);
                let area = Area::sized(size.x, size.y);
                if start == Start::AsItWas {
                    let whole = fit.picture.as_vec2();
                    self.cover(
                        area,
                        image,
                        Rect::at(origin.as_vec2() / whole, size.as_vec2() / whole),
                        None,
                        false,
                    )?;
                }
                draw(self, origin, size)?;
                let Device { gl, textures, .. } = &mut self.device;
                let Some(resident) = textures.get(texture) else {
                    continue;
                };
                // The last column and row are copied once more, into the padding, for filtering.
                let spill = (origin + size).cmpeq(fit.picture) & fit.picture.cmplt(fit.storage);
                for [right, below] in [[false, false], [true, false], [false, true], [true, true]] {
                    if (spill.x || !right) && (spill.y || !below) {
                        let span = |last, length| {
                            if last {
                                (length - 1, 1, length)
                            } else {
                                (0, length, 0)
                            }
                        };
                        let (from_x, width, to_x) = span(right, area.width);
                        let (from_y, height, to_y) = span(below, area.height);
                        resident.copy(
                            gl,
                            Area {
                                x: from_x,
                                y: from_y,
                                width,
                                height,
                            },
                            [x as i32 + to_x, y as i32 + to_y],
                        );
                    }
                }
            }
        }
        saved.map_or(Ok(()), |saved| {
            self.cover(corner, saved, Rect::UNIT, None, false)
        })
    }

    fn run(
        &mut self,
        plan: &Plan<'_>,
        steps: &[Step],
        surface: PixelMap,
        start: Start,
        fraction: f32,
    ) -> Drawn {
        let cleared_anyway = steps.first().is_some_and(|step| match step.action {
            Action::Clear { area, .. } => {
                let pixel_map = surface.staged(step.stage);
                pixel_map
                    .area(area.unwrap_or(pixel_map.stage()))
                    .is_some_and(|area| pixel_map.is_covered_by(area))
            }
            _ => false,
        });
        // A tiled GPU must store and reload a surface that is left half drawn, so the first map comes first.
        let first = steps.iter().position(|step| self.shadowed(step).is_some());
        let mut early = match first {
            Some(index) => self.cast_shadows(plan, &steps[index], &surface, fraction)?,
            None => None,
        };
        if let (Start::Cleared(color), false) = (start, cleared_anyway) {
            self.clear(&surface, color, surface.stage());
        }
        for (index, step) in steps.iter().enumerate() {
            let pixel_map = surface.staged(step.stage);
            let shadowing = match first == Some(index) {
                true => early.take(),
                false => self.cast_shadows(plan, step, &surface, fraction)?,
            };
            match &step.action {
                &Action::Clear { color, area } => {
                    self.clear(&pixel_map, color, area.unwrap_or(pixel_map.stage()))
                }
                Action::View(view) => views::paint(
                    &mut self.device,
                    &mut self.scratch,
                    plan,
                    view,
                    &pixel_map,
                    fraction,
                    shadowing,
                )?,
                Action::Post(style) => self.post(&pixel_map, style)?,
            }
        }
        Ok(())
    }

    fn shadowed<'a>(&self, step: &'a Step) -> Option<&'a View> {
        match &step.action {
            Action::View(view) if shadows::are_drawn(view, &self.device.gl) => Some(view),
            _ => None,
        }
    }

    fn cast_shadows(
        &mut self,
        plan: &Plan<'_>,
        step: &Step,
        surface: &PixelMap,
        fraction: f32,
    ) -> Result<Option<Shadowing>, RenderError> {
        self.shadowed(step).map_or(Ok(None), |view| {
            views::cast_shadows(
                &mut self.device,
                &mut self.scratch,
                plan,
                view,
                surface,
                fraction,
            )
        })
    }

    fn clear(&mut self, pixel_map: &PixelMap, color: Color, rect: Rect) {
        let Some(area) = pixel_map.area(rect) else {
            return;
        };
        let gl = &mut self.device.gl;
        gl.scissor(pixel_map.scissor(area));
        gl.set(Call::ClearColor(
            color
                .premultiplied()
                .map(|channel| f32::from(channel) / 255.0),
        ));
        gl.call(Call::Clear {
            color: true,
            depth: false,
        });
    }

    fn post(&mut self, pixel_map: &PixelMap, style: &Style) -> Drawn {
        let Some(area) = pixel_map.area(pixel_map.stage()) else {
            return Ok(());
        };
        let can_copy = area.width.max(area.height) as u32 <= self.device.gl.caps.max_texture_size;
        if let Some(effect) = style.effect.filter(|_| can_copy) {
            let copy = self.copies.take(&mut self.device, area, Sampling::LINEAR)?;
            let uv = if pixel_map.top_first {
                Rect::UNIT
            } else {
                Rect {
                    min: Vec2::Y,
                    max: Vec2::X,
                }
            };
            self.cover(area, copy, uv, Some(effect), !pixel_map.top_first)?;
        } else if style.tint != Color::WHITE {
            let paint = Paint {
                images: &[self.device.textures.image(TextureKey::WHITE)],
                mix: Mix(Factor::DstColor, Factor::Zero),
                effect: None,
                upside_down: false,
            };
            self.fill(area, &paint, Rect::UNIT, style.tint)?;
        }
        Ok(())
    }

    /// Replaces `area` with part of an image; `uv.min` goes to its first pixel.
    fn cover(
        &mut self,
        area: Area,
        image: Image,
        uv: Rect,
        effect: Option<Effect>,
        upside_down: bool,
    ) -> Drawn {
        self.fill(
            area,
            &Paint {
                images: &[image],
                mix: Blend::Opaque.into(),
                effect,
                upside_down,
            },
            uv,
            Color::WHITE,
        )
    }

    fn fill(&mut self, area: Area, paint: &Paint<'_>, uv: Rect, tint: Color) -> Drawn {
        let Device { gl, pipeline, .. } = &mut self.device;
        gl.set(Call::Viewport(area));
        gl.scissor(None);
        gl.switch(Switch::DepthTest, false);
        gl.switch(Switch::CullFace, false);
        pipeline.set_view(
            gl,
            &ViewUniforms {
                view: Mat4::IDENTITY,
                projection: Mat4::IDENTITY,
                ..ViewUniforms::default()
            },
        );
        let corners = Rect::centered(Vec2::ZERO, vec2(2.0, 2.0)).corners();
        let uvs = uv.corners();
        let vertices = [0, 1, 2, 3].map(|at| FlatVertex {
            position: corners[at],
            uv: uvs[at],
            slot: 0.0,
            color: tint.premultiplied(),
        });
        pipeline.draw_flat(
            gl,
            paint,
            &Flat {
                vertices: &vertices,
                indices: &[0, 1, 3, 3, 1, 2],
                runs: &[(0, 0..6)],
            },
        )
    }
}
