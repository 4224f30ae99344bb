//! Darkness, and lights in it.
//!
//! ```
//! # use tickreel_kit2d::{camera::*, light::*};
//! # use tickreel_logic::{*, draw::*, math::*, resource::*};
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let darkness = Darkness::new(cx)?;
//! # let camera = Rig::new().camera();
//! # let torch = vec2(40.0, 60.0);
//! # tickreel_logic::kit::test_frame(cx, |frame| {
//! // In `draw`, after the world:
//! darkness.draw(frame, camera, Color::hex(0x202040), |lights| {
//!     lights.add(torch, 80.0, Color::hex(0xffc080));
//! });
//! # })?;
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

use tickreel_logic::Smooth;
use tickreel_logic::draw::{Blend, Camera2d, Canvas, Color, Frame, Sprite, Vertex2d};
use tickreel_logic::math::{TAU, UVec2, Vec2};
use tickreel_logic::resource::{Image, ResourceError, Resources, Sampling, Texture};

use crate::tiles::{MapData, Obstacles};

/// The side of the picture of the light, which is stretched over the view.
const SIDE: f32 = 256.0;
/// How many rays find the outline of a light that walls stop.
const RAYS: usize = 96;

/// Darkens what has been drawn, except where lights fall. It needs no shader.
#[derive(Clone, Copy, Debug)]
pub struct Darkness {
    target: Texture,
    glow: Texture,
}

/// Takes the lights of one frame.
#[derive(Debug)]
pub struct Lights<'a> {
    canvas: Canvas<'a>,
    glow: Texture,
}

impl Darkness {
    /// Makes its two textures. Each view of a split screen needs its own.
    pub fn new(resources: &mut Resources) -> Result<Self, ResourceError> {
        let glow = Image::from_fn(UVec2::splat(64), |at| {
            let near = (1.0 - (at.as_vec2() - 31.5).length() / 31.5).max(0.0);
            Color::WHITE.faded(near * near * (3.0 - 2.0 * near))
        });
        Ok(Self {
            target: resources.target(UVec2::splat(SIDE as u32), Sampling::LINEAR)?,
            glow: resources.texture(&glow, Sampling::LINEAR)?,
        })
    }

    /// Frees them.
    pub fn destroy(self, resources: &mut Resources) -> Result<(), ResourceError> {
        resources
            .destroy(self.target)
            .and(resources.destroy(self.glow))
    }

    /// Multiplies all that the frame holds so far by `ambient` plus the lights that `add` gives.
    pub fn draw(
        self,
        frame: &mut Frame,
        camera: impl Into<Smooth<Camera2d>>,
        ambient: Color,
        add: impl FnOnce(&mut Lights<'_>),
    ) {
        let size = frame.size();
        let camera = camera
            .into()
            .map(|it| it.zoomed(it.zoom * SIDE / size.max_element()));
        frame.target(self.target, |frame| {
            frame.clear(Color {
                a: u8::MAX,
                ..ambient
            });
            add(&mut Lights {
                canvas: frame.canvas_with(camera),
                glow: self.glow,
            });
        });
        let cover = Sprite::new(self.target).size(Vec2::splat(size.max_element()));
        frame
            .canvas()
            .sprite(cover.blend(Blend::Multiply), size / 2.0);
    }
}

impl Lights<'_> {
    /// A light that fades to nothing at `radius`.
    pub fn add(&mut self, position: impl Into<Smooth<Vec2>>, radius: f32, color: Color) {
        let glow = Sprite::new(self.glow).size(Vec2::splat(radius * 2.0));
        self.canvas
            .sprite(glow.tint(color).blend(Blend::Add), position);
    }

    /// The same, behind which a map's solid tiles cast shadows. It reaches half a cell into them.
    pub fn add_walled(
        &mut self,
        position: impl Into<Smooth<Vec2>>,
        radius: f32,
        color: Color,
        map: &MapData,
        walls: Obstacles,
    ) {
        let position = position.into();
        let from = position.get();
        if !self.canvas.visible().grown(radius).contains(from) {
            return;
        }
        let depth = map.grid().cell_size().min_element() as f32 / 2.0;
        let vertices: [_; RAYS + 1] = std::array::from_fn(|ray| {
            let way = Vec2::from_angle(ray as f32 * TAU / RAYS as f32) * f32::from(ray < RAYS);
            let hit = map.cast_ray(from, from + way * radius, walls);
            let position =
                way * hit.map_or(radius, |hit| (hit.point.distance(from) + depth).min(radius));
            Vertex2d {
                position,
                uv: position / (radius * 2.0) + 0.5,
                color,
            }
        });
        let indices: [u16; RAYS * 3] =
            std::array::from_fn(|at| [RAYS, at / 3, (at / 3 + 1) % RAYS][at % 3] as u16);
        self.canvas
            .triangles(Some(self.glow), Blend::Add, &vertices, &indices, position);
    }
}
