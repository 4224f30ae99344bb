//! A picture to put on a canvas.

use glam::{Vec2, vec2};
use tickreel_protocol::frame::SpriteLook;
use tickreel_protocol::resource::ResourceError;
use tickreel_protocol::{Handle, Rect, Texture, Tick};

use super::{Blend, Color};
use crate::Smooth;
use crate::resource::Resources;

/// A texture or part of one, with all that says how to draw it except where.
///
/// By default it is drawn at one unit a texel, centred on its position.
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub struct Sprite {
    pub(super) style: Style,
    pub(super) tint: Color,
    pub(super) depth: f32,
}

crate::brief_debug!(Sprite, |it|
    texture: it.style.texture,
    size: it.style.size,
    scale: it.style.scale,
    angle: it.style.angle,
    tint: it.tint,
);

/// What sprites must share to travel in one run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    pub(super) texture: Option<Texture>,
    region: Option<Rect>,
    size: Option<Vec2>,
    scale: Vec2,
    pivot: Vec2,
    pub(super) angle: Smooth<f32>,
    pub(super) transposed: bool,
    pub(super) blend: Blend,
}

impl Sprite {
    /// The whole of a texture.
    #[inline]
    pub fn new(texture: Texture) -> Self {
        let plain = Self::solid(Color::WHITE);
        Self {
            style: Style {
                texture: Some(texture),
                ..plain.style
            },
            ..plain
        }
    }

    /// A rectangle of one colour, one unit square until it is given a size.
    #[inline]
    pub fn solid(color: Color) -> Self {
        let style = Style {
            texture: None,
            region: None,
            size: None,
            scale: Vec2::ONE,
            pivot: Vec2::splat(0.5),
            angle: Smooth::new(0.0),
            transposed: false,
            blend: Blend::Alpha,
        };
        Self {
            style,
            tint: color,
            depth: 0.0,
        }
    }

    /// Shows only `region`, in texels. On a repeating texture it may reach past the edges.
    #[inline]
    pub fn region(mut self, region: Rect) -> Self {
        self.style.region = Some(region);
        self
    }

    /// Stretches it to `size`, before any scale.
    #[inline]
    pub fn size(mut self, size: Vec2) -> Self {
        self.style.size = Some(size);
        self
    }

    /// Scales it further, about its pivot. A negative factor mirrors it.
    #[inline]
    pub fn scale(mut self, scale: Vec2) -> Self {
        self.style.scale *= scale;
        self
    }

    /// Mirrors it left to right about its pivot, if `flip` is true.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.scale(vec2(if flip { -1.0 } else { 1.0 }, 1.0))
    }

    /// Mirrors it top to bottom about its pivot, if `flip` is true.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.scale(vec2(1.0, if flip { -1.0 } else { 1.0 }))
    }

    /// Mirrors the region in its diagonal from the top left, so that its width and height swap.
    #[inline]
    pub fn transposed(mut self, transposed: bool) -> Self {
        self.style.transposed = transposed;
        self
    }

    /// The point that sits on its position, from (0, 0) at the top left to (1, 1).
    #[inline]
    pub fn pivot(mut self, pivot: Vec2) -> Self {
        self.style.pivot = pivot;
        self
    }

    /// Turns it clockwise about its pivot, in radians.
    #[inline]
    pub fn angle(mut self, angle: impl Into<Smooth<f32>>) -> Self {
        self.style.angle = angle.into();
        self
    }

    /// Multiplies its colours further.
    #[inline]
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = if self.tint == Color::WHITE {
            tint
        } else {
            self.tint * tint
        };
        self
    }

    /// Puts it above all of lower `depth` on the same layer. All other draws have depth 0. For a
    /// view from above, give each sprite the y of its feet. A list cannot hold a depth.
    ///
    /// ```
    /// # use tickreel_logic::{*, draw::*, math::*, resource::*};
    /// # let config = tickreel_logic::Config::new();
    /// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
    /// # let tree = Sprite::solid(Color::WHITE);
    /// # let feet = vec2(40.0, 60.0);
    /// # tickreel_logic::kit::test_frame(cx, |frame| {
    /// frame.canvas().sprite(tree.depth(feet.y), feet);
    /// # })?;
    /// # Ok::<(), tickreel_logic::Error>(())
    /// ```
    #[inline]
    pub fn depth(mut self, depth: f32) -> Self {
        self.depth = depth;
        self
    }

    /// How it mixes with what is behind.
    #[inline]
    pub fn blend(mut self, blend: Blend) -> Self {
        self.style.blend = blend;
        self
    }
}

impl From<Texture> for Sprite {
    #[inline]
    fn from(texture: Texture) -> Self {
        Self::new(texture)
    }
}

impl Style {
    /// A number that tends to differ between textures, and between the cells of one.
    #[inline(always)]
    pub(super) fn digest(&self) -> u32 {
        let cell = self.region.map_or(0, |region| {
            bytemuck::cast::<_, u64>(region.min).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56
        });
        self.texture
            .map_or(u32::MAX, |texture| texture.id().index)
            .wrapping_add(cell as u32)
    }

    /// As `==`, but on the numbers' bits, which takes fewer branches.
    #[inline(always)]
    pub(super) fn is_identical(&self, other: &Self) -> bool {
        let bits = |style: &Self| {
            let (angle, changed) = style.angle.parts();
            let [scale, pivot, angle] = [style.scale, style.pivot, vec2(angle.before, angle.now)];
            [
                bytemuck::cast(scale),
                bytemuck::cast(pivot),
                bytemuck::cast(angle),
                changed.0,
            ]
        };
        let [a, b, c, d]: [u64; 4] = bits(self);
        let [e, f, g, h]: [u64; 4] = bits(other);
        self.texture == other.texture
            && (a ^ e) | (b ^ f) | (c ^ g) | (d ^ h) == 0
            && (self.transposed, self.blend, self.region, self.size)
                == (other.transposed, other.blend, other.region, other.size)
    }

    /// Its part of a texture of `texels`, and its corners about its pivot.
    #[inline(always)]
    pub(super) fn region_and_quad(&self, texels: Vec2) -> (Rect, Rect) {
        let region = self.region.unwrap_or(Rect::at(Vec2::ZERO, texels));
        let natural = region.size().abs();
        let size = self.size.unwrap_or(if self.transposed {
            vec2(natural.y, natural.x)
        } else {
            natural
        }) * self.scale;
        (region, Rect::at(-self.pivot * size, size))
    }

    #[inline(always)]
    pub(super) fn look(
        &self,
        resources: &Resources,
        tick: Tick,
    ) -> Result<SpriteLook, ResourceError> {
        let texels = match self.texture {
            Some(texture) => resources.texture_size(texture)?.as_vec2(),
            None => Vec2::ONE,
        };
        let (region, quad) = self.region_and_quad(texels);
        Ok(SpriteLook {
            texture: self.texture,
            uv: Rect {
                min: region.min / texels,
                max: region.max / texels,
            },
            quad,
            angle: self.angle.motion(tick),
            transposed: self.transposed,
            blend: self.blend,
        })
    }
}
