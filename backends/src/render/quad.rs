//! A sprite's corners and texture coordinates.

use super::pipeline::{Outline, premultiply};
use super::textures::{TextureKey, Textures};
use glam::{Vec2, vec2};
use tickreel_protocol::frame::{Blend, SpriteLook, SpritePlace};
use tickreel_protocol::{Lerp, Rect};

use super::style::Style;

/// What the sprites of a run have in common, at the moment being drawn.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) outline: Outline,
    pub(super) texture: TextureKey,
    pub(super) blend: Blend,
}

/// One sprite, at the moment being drawn.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub(super) at: Vec2,
    /// Premultiplied.
    pub(super) color: [u8; 4],
    /// Its place among the plan's looks.
    pub(super) look: u32,
}

impl Quad {
    #[inline(always)]
    pub(super) fn at(look: u32, place: SpritePlace, style: &Style, fraction: f32) -> Self {
        Self {
            at: Lerp::lerp(place.before, place.now, fraction),
            color: premultiply(style.tinted(place.tint)),
            look,
        }
    }
}

impl Look {
    #[inline(always)]
    pub(super) fn at(look: &SpriteLook, textures: &Textures, fraction: f32) -> Self {
        Self {
            outline: outline(look, textures, fraction),
            texture: TextureKey::of(look.texture),
            blend: look.blend,
        }
    }
}

#[inline(always)]
fn outline(look: &SpriteLook, textures: &Textures, fraction: f32) -> Outline {
    let mut uv = look.uv;
    if uv != Rect::UNIT {
        let margin = textures
            .margin(TextureKey::of(look.texture))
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
