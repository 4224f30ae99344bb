//! Sprites that each have their own look, and their corners where the driver cannot find those.

use glam::{Vec2, vec2};
use tickreel_protocol::frame::{MAX_SHEETS, Sheet, SpriteRecord};
use tickreel_protocol::{Color, Lerp};
use wide::f32x4;

use super::pipeline::{FlatVertex, premultiply};
use super::textures::{TextureKey, Textures};

/// A batch's sheets, ready to draw from.
pub(super) struct SheetSet {
    pub(super) count: usize,
    pub(super) textures: [TextureKey; MAX_SHEETS],
    /// As [`Records::sheets`](super::pipeline::Records::sheets).
    pub(super) measures: [[f32; 4]; MAX_SHEETS],
}

impl SheetSet {
    pub(super) fn new(sheets: impl Iterator<Item = Sheet>, textures: &Textures) -> Self {
        let mut set = Self {
            count: 0,
            textures: [TextureKey::WHITE; _],
            measures: [[1.0; 4]; _],
        };
        for (place, sheet) in sheets.take(MAX_SHEETS).enumerate() {
            let key = TextureKey::of(sheet.texture());
            set.textures[place] = key;
            set.measures[place] = bytemuck::cast([sheet.texels(), textures.margin(key)]);
            set.count += 1;
        }
        set
    }

    #[inline(always)]
    pub(super) fn place(&self, sprite: &SpriteRecord) -> usize {
        usize::from(sprite.sheet).min(self.count.saturating_sub(1)) % MAX_SHEETS
    }
}

/// The sine and cosine of up to four sprites' angles, found together.
#[inline(always)]
pub(super) fn turns(sprites: impl Iterator<Item = SpriteRecord>, fraction: f32) -> [[f32; 4]; 2] {
    let mut angles = [0.0; 4];
    for (angle, sprite) in angles.iter_mut().zip(sprites) {
        *angle = Lerp::lerp(sprite.angles.x, sprite.angles.y, fraction);
    }
    if angles == [0.0; 4] {
        return [[0.0; 4], [1.0; 4]];
    }
    let (sin, cos) = f32x4::from(angles).sin_cos();
    [sin.to_array(), cos.to_array()]
}

/// A sprite's four corners, clockwise from its `min`. The ES2 shader does the same.
#[inline(always)]
pub(super) fn corners(
    sprite: &SpriteRecord,
    [width, height, margin_x, margin_y]: [f32; 4],
    [sin, cos]: [f32; 2],
    (slot, tint, fraction): (f32, Color, f32),
) -> [FlatVertex; 4] {
    let SpriteRecord { min, max, .. } = *sprite;
    let at: Vec2 = Lerp::lerp(sprite.before, sprite.now, fraction);
    let across = f32x4::from([min.x, max.x, max.x, min.x]);
    let down = f32x4::from([min.y, min.y, max.y, max.y]);
    let xs = (across * cos - down * sin + at.x).to_array();
    let ys = (across * sin + down * cos + at.y).to_array();

    let mut uv =
        f32x4::from(sprite.region.map(f32::from)) / f32x4::from([width, height, width, height]);
    if margin_x > 0.0 && uv.to_array() != [0.0, 0.0, 1.0, 1.0] {
        let [left, top, right, bottom] = uv.to_array();
        let inwards = f32x4::from([right, bottom, left, top]) - uv;
        let margin = f32x4::from([margin_x, margin_y, margin_x, margin_y]);
        uv += margin.fast_min(inwards.abs() * 0.5).flipsign(inwards);
    }
    let [left, top, right, bottom] = uv.to_array();
    let mut uvs = [
        vec2(left, top),
        vec2(right, top),
        vec2(right, bottom),
        vec2(left, bottom),
    ];
    if sprite.transposed != 0 {
        uvs.swap(1, 3);
    }
    let color = premultiply(tint);
    std::array::from_fn(|corner| FlatVertex {
        position: vec2(xs[corner], ys[corner]),
        uv: uvs[corner],
        slot,
        color,
    })
}
