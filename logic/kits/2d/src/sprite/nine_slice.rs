//! A panel that stretches without stretching its corners.

use tickreel_logic::Smooth;
use tickreel_logic::draw::{Canvas, Color, Sprite};
use tickreel_logic::kit::sampling_of;
use tickreel_logic::math::{Rect, Vec2, vec2};
use tickreel_logic::resource::{Filter, Texture};

/// A region of a texture, cut in nine round its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NineSlice {
    texture: Texture,
    sprite: Sprite,
    region: Rect,
    middle: Rect,
    scale: f32,
}

impl NineSlice {
    /// `middle` is the part of `region` that stretches both ways. Both are in the texture's texels.
    pub fn new(texture: Texture, region: Rect, middle: Rect) -> Self {
        Self {
            texture,
            sprite: Sprite::new(texture).pivot(Vec2::ZERO),
            region,
            middle: region.intersection(middle),
            scale: 1.0,
        }
    }

    /// Draws the border at `scale` units a texel.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Multiplies its colours.
    pub fn tint(self, tint: Color) -> Self {
        Self {
            sprite: self.sprite.tint(tint),
            ..self
        }
    }

    /// Fills `size` from `top_left`. If that is too small for the corners, they shrink.
    pub fn draw(&self, canvas: &mut Canvas<'_>, top_left: impl Into<Smooth<Vec2>>, size: Vec2) {
        let top_left = top_left.into();
        let Self { region, middle, .. } = *self;
        let near = middle.min - region.min;
        let far = region.max - middle.max;
        let scale = (size / (near + far).max(Vec2::ONE)).min(Vec2::splat(self.scale));
        let from = [region.min, middle.min, middle.max, region.max];
        let to = [Vec2::ZERO, near * scale, size - far * scale, size];
        // Filtering would mix the border into the first half texel of the middle, and stretch that.
        let is_filtered = sampling_of(canvas.resources(), self.texture)
            .is_some_and(|it| it.filter == Filter::Linear);
        let is_stretched = (to[2] - to[1]).cmpgt(middle.size() * scale);
        let inset = Vec2::select(
            is_stretched,
            middle.size().min(Vec2::splat(is_filtered.into())) / 2.0,
            Vec2::ZERO,
        );
        for (row, column) in (0..3).flat_map(|row| (0..3).map(move |column| (row, column))) {
            let cell = |cuts: [Vec2; 4]| Rect {
                min: vec2(cuts[column].x, cuts[row].y),
                max: vec2(cuts[column + 1].x, cuts[row + 1].y),
            };
            let inset = inset * vec2(f32::from(column == 1), f32::from(row == 1));
            let region = Rect {
                min: cell(from).min + inset,
                max: cell(from).max - inset,
            };
            if cell(to).size().min_element() > 0.0 {
                canvas.sprite(
                    self.sprite.region(region).size(cell(to).size()),
                    top_left.map(|at| at + cell(to).min),
                );
            }
        }
    }
}
