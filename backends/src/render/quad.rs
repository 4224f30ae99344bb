//! A sprite's corners and texture coordinates.

use super::pipeline::{Outline, premultiply};
use super::textures::{Key, Textures};
use glam::{Vec2, vec2};
use tickreel_protocol::frame::{SpriteLook, SpritePlace};
use tickreel_protocol::{Lerp, Rect};

use super::plan::Style;

/// One sprite, in the world.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub(super) outline: Outline,
    pub(super) texture: Key,
    /// Premultiplied.
    pub(super) color: [u8; 4],
}

impl Quad {
    #[inline]
    pub(super) fn at(
        outline: &Outline,
        texture: Key,
        place: SpritePlace,
        style: &Style,
        fraction: f32,
    ) -> Self {
        let at = Lerp::lerp(place.before, place.now, fraction);
        let outline = Outline {
            corners: outline.corners.map(|corner| corner + at),
            uvs: outline.uvs,
        };
        Self {
            outline,
            texture,
            color: premultiply(style.tinted(place.tint)),
        }
    }
}

#[inline]
pub(super) fn outline(look: &SpriteLook, textures: &Textures, fraction: f32) -> Outline {
    let mut uv = look.uv;
    if uv != Rect::UNIT {
        let margin = textures
            .margin(Key::of(look.texture))
            .min(uv.size().abs() * 0.5)
            .copysign(uv.size());
        uv = Rect {
            min: uv.min + margin,
            max: uv.max - margin,
        };
    }
    let mut outline = Outline {
        corners: look.quad.corners(),
        uvs: uv.corners(),
    };
    if look.transposed {
        outline.uvs.swap(1, 3);
    }
    let angle = look.angle.at(fraction);
    if angle != 0.0 {
        let (sin, cos) = angle.sin_cos();
        outline.corners = outline
            .corners
            .map(|corner| Vec2::rotate(vec2(cos, sin), corner));
    }
    outline
}
