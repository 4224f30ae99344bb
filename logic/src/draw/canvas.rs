//! A 2D view.

use glam::Vec2;
use tickreel_protocol::frame::{Command, MeshPlace, SpritePlace};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Mesh, Motion, Rect, Texture, Transform};

use super::batch::Placed;
use super::finite::all_finite;
use super::sprite::Style;
use super::{Blend, Camera2d, Color, Frame, Material, Sprite, Vertex2d};
use crate::Smooth;

/// A 2D view. Draws are painted by layer, then by [depth](Sprite::depth), and then in order.
///
/// ```
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let ship = cx.texture(&Image::filled(uvec2(16, 16), Color::WHITE), Sampling::NEAREST)?;
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// let mut canvas = frame.canvas();
/// canvas.layer(1);
/// canvas.sprite(ship, vec2(100.0, 80.0));
/// canvas.layer(0); // Behind the ship, though it is drawn later
/// canvas.circle(vec2(100.0, 80.0), 24.0, Color::hex(0x2a9d8f));
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Debug)]
pub struct Canvas<'f> {
    pub(super) frame: &'f mut Frame,
    camera: Motion<Camera2d>,
    /// Where the look of the frame's open run, if there is one, was first written.
    run: usize,
}

impl<'f> Canvas<'f> {
    pub(super) fn new(frame: &'f mut Frame, camera: Motion<Camera2d>) -> Self {
        frame.pen.looks.forget();
        frame.pen.batch.layer = 0;
        frame.pen.batch.written_layer = 0;
        Self {
            frame,
            camera,
            run: 0,
        }
    }

    /// The canvas of a list, which has no camera of its own.
    pub(crate) fn within(frame: &'f mut Frame) -> Self {
        Self::new(frame, Camera2d::at(Vec2::ZERO).into())
    }

    super::view::view_methods!();

    /// The camera, at this tick and the one before.
    pub fn camera(&self) -> Smooth<Camera2d> {
        Smooth::moving(self.tick(), self.camera)
    }

    /// Physical pixels for each unit of the world.
    pub fn pixel_scale(&self) -> f32 {
        self.frame.pixel_scale() * self.camera.now.zoom.abs()
    }

    /// The part of the world that may show between the previous tick and this one.
    pub fn visible(&self) -> Rect {
        let seen = self.camera.map(|camera| camera.visible(self.frame.area));
        seen.before.union(seen.now)
    }

    /// Puts later draws above those on lower layers. A canvas starts on layer 0.
    #[inline]
    pub fn layer(&mut self, order: i32) {
        self.frame.pen.batch.layer = order;
        if !self.frame.pen.batch.is_open() {
            self.frame.pen.batch.written_layer = order;
            self.frame.write(&Command::Layer { order });
        }
    }

    /// Draws a sprite, or a whole texture, with its pivot at `position`.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: impl Into<Sprite>, position: impl Into<Smooth<Vec2>>) {
        let Sprite { style, tint, depth } = sprite.into();
        let Motion { before, now } = self.frame.motion(position);
        let place = SpritePlace { before, now, tint };
        let sprite = Placed {
            style,
            place,
            depth,
        };
        let Frame { pen, tick, .. } = &mut *self.frame;
        if pen.batch.is_open() {
            if pen.batch.add(&mut pen.buffer, &sprite, *tick) {
                return;
            }
        } else if pen.run > 0 && depth == 0.0 && pen.looks.find(&style) == Some(self.run) {
            return pen.extend(&place, all_finite(&[before, now]));
        }
        self.add_slowly(Placed {
            style,
            place,
            depth,
        });
    }

    /// Draws triangles that are made anew in each tick, moved by `offset`.
    pub fn triangles(
        &mut self,
        texture: Option<Texture>,
        blend: Blend,
        vertices: &[Vertex2d],
        indices: &[u16],
        offset: impl Into<Smooth<Vec2>>,
    ) {
        let vertices = Items::new(vertices);
        let indices = Items::new(indices);
        let offset = self.frame.motion(offset);
        self.frame.write(&Command::Triangles {
            texture,
            blend,
            offset,
            vertices,
            indices,
        });
    }

    /// Draws a mesh flat, ignoring z, light and fog.
    pub fn mesh(
        &mut self,
        mesh: Mesh,
        material: Material,
        tint: Color,
        pose: impl Into<Smooth<Transform>>,
    ) {
        let place = [MeshPlace::new(self.frame.motion(pose), tint)];
        self.frame.write(&Command::Meshes {
            mesh,
            material,
            places: Items::new(&place),
        });
    }

    #[inline(never)]
    fn add_slowly(&mut self, sprite: Placed) {
        let Frame {
            pen,
            resources,
            tick,
            ..
        } = &mut *self.frame;
        pen.batch.lone = if pen.run > 1 { 0 } else { pen.batch.lone + 1 };
        // What is retained is batched by the renderer, once.
        if pen.batch.is_open() || pen.batch.is_due(sprite.depth) && !pen.grows && !pen.skipping {
            let rules = (&pen.checker, &resources.ledger);
            if pen
                .batch
                .add_slowly(&mut pen.buffer, &sprite, *tick, rules)
                .is_some()
            {
                pen.run = 0;
                return;
            }
            pen.close_batch();
            pen.batch.lone = 0;
        }
        let Placed {
            style,
            place,
            depth,
        } = sprite;
        if depth != 0.0 && !pen.write(&Command::Depth { depth }, &resources.ledger) {
            return;
        }
        match pen.looks.find(&style) {
            Some(look) if pen.repeat_sprites(look, &place) => self.run = look,
            _ => self.start_run(style, place),
        }
        // The depth must reach no later sprite, even if this one was refused.
        if depth != 0.0 && std::mem::take(&mut self.frame.pen.run) == 0 {
            self.frame.write(&Command::Depth { depth: 0.0 });
        }
    }

    fn start_run(&mut self, style: Style, place: SpritePlace) {
        let Frame {
            pen,
            resources,
            tick,
            ..
        } = &mut *self.frame;
        let command = pen.buffer.len();
        match style.look(resources, *tick) {
            Ok(look) if pen.start_sprites(&look, &place, &resources.ledger) => {
                pen.looks.keep(style, command);
                self.run = command;
            }
            Ok(_) => {}
            Err(error) => self.refuse(error),
        }
    }
}

impl Frame {
    /// Opens a 2D view with (0, 0) at the top left and y growing downwards.
    pub fn canvas(&mut self) -> Canvas<'_> {
        self.canvas_with(Camera2d::at(self.size() * 0.5))
    }

    /// Opens a 2D view through a camera.
    pub fn canvas_with(&mut self, camera: impl Into<Smooth<Camera2d>>) -> Canvas<'_> {
        let camera = self.motion(camera);
        self.open(&Command::Canvas {
            viewport: self.area,
            camera,
        });
        Canvas::new(self, camera)
    }
}
