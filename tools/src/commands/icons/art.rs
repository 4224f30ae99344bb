//! The picture that every icon is made from.

use tickreel::prelude::*;

use super::FULL_SIDE;
use crate::pixels::resize;

/// A square picture, and the colour behind it.
pub(super) struct Art {
    square: Image,
    pub(super) background: Color,
}

impl Art {
    pub(super) fn new(image: &Image, background: Option<Color>) -> Self {
        // Every icon is made from this, so a huge picture is brought down once.
        let longest = image.size().max_element();
        let side = longest.min(FULL_SIDE);
        let image = resize(image, (image.size() * side / longest).max(UVec2::ONE));
        Self {
            background: background.or(edge_color(&image)).unwrap_or(Color::WHITE),
            square: centred(&image, side),
        }
    }

    pub(super) fn at(&self, side: u32) -> Image {
        resize(&self.square, UVec2::splat(side))
    }

    /// The picture at `inner` pixels, in the middle of a transparent square of `side`.
    pub(super) fn inset(&self, inner: u32, side: u32) -> Image {
        centred(&self.at(inner), side)
    }

    pub(super) fn over_background(&self, mut image: Image) -> Image {
        for pixel in image.pixels_mut() {
            let color = pixel.to_vec4();
            let behind = self.background.to_vec4();
            *pixel = Color::from_vec4(behind.lerp(color, color.w).with_w(1.0));
        }
        image
    }

    /// Whether it fills its square, as a scene does and an emblem does not.
    pub(super) fn is_opaque(&self) -> bool {
        self.square.pixels().iter().all(|pixel| pixel.a == u8::MAX)
    }

    /// The width of the circle round all that shows, as a share of the picture's own.
    pub(super) fn reach(&self) -> f32 {
        let side = self.square.size().x;
        let shown = self
            .square
            .pixels()
            .iter()
            .zip(0..)
            .filter(|it| it.0.a > 16);
        let corners = shown.map(|(_, index)| {
            let at = uvec2(index % side, index / side).as_vec2() + 0.5;
            ((at - side as f32 / 2.0).abs() + 0.5).length()
        });
        (corners.fold(0.0, f32::max) * 2.0 / side as f32).max(1.0)
    }
}

fn centred(image: &Image, side: u32) -> Image {
    let corner = (side - image.size()) / 2;
    Image::from_fn(UVec2::splat(side), |at| {
        let pixel = image.get(at.wrapping_sub(corner));
        pixel.unwrap_or(Color::TRANSPARENT)
    })
}

/// The mean of the outermost pixels, if all are opaque.
fn edge_color(image: &Image) -> Option<Color> {
    let last = image.size() - 1;
    let across = (0..=last.x).flat_map(|x| [uvec2(x, 0), uvec2(x, last.y)]);
    let down = (0..=last.y).flat_map(|y| [uvec2(0, y), uvec2(last.x, y)]);
    let mut edge = across.chain(down).filter_map(|at| image.get(at));
    let sum = edge.try_fold(math::Vec4::ZERO, |sum, pixel| {
        (pixel.a == u8::MAX).then(|| sum + pixel.to_vec4())
    })?;
    Some(Color::from_vec4(sum / sum.w))
}
