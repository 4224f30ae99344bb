//! The small pictures that the atlas holds.

use glam::{IVec2, UVec2, Vec2, ivec2};

use crate::draw::Color;
use crate::resource::Image;

const CLEAR: Color = Color::rgba(255, 255, 255, 0);
const MAX_SIDE: f32 = 1000.0;

/// A picture, and where its top left lies from the pen.
pub(super) struct Stamp {
    pub(super) image: Image,
    pub(super) corner: IVec2,
}

impl Stamp {
    /// A clear one over the whole pixels from `min` to `max`, unless that is nothing or absurd.
    pub(super) fn covering(min: Vec2, max: Vec2) -> Option<Self> {
        let size = max.ceil() - min.floor();
        let sound = size.cmpge(Vec2::ONE).all()
            && size.max_element() <= MAX_SIDE
            && min.abs().max_element() < 1e5;
        sound.then(|| Self {
            image: Image::filled(size.as_uvec2(), CLEAR),
            corner: min.floor().as_ivec2(),
        })
    }

    /// The hollow box that stands for a missing glyph.
    pub(super) fn missing(size: f32) -> Option<Self> {
        let mut stamp = Self::covering(Vec2::new(0.08, -0.72) * size, Vec2::new(0.54, 0.0) * size)?;
        let stroke = (size / 14.0).ceil() as u32;
        let whole = stamp.image.size();
        stamp.image = Image::from_fn(whole, |at| {
            if at.min(whole - 1 - at).min_element() < stroke {
                Color::WHITE
            } else {
                CLEAR
            }
        });
        Some(stamp)
    }

    /// A disc with two extra rows and columns through its middle, to stretch into a rounded box.
    /// With a `stroke`, only its rim.
    pub(super) fn disc(radius: u32, stroke: u32) -> Self {
        let image = Image::from_fn(UVec2::splat(radius * 2 + 2), |at| {
            let beyond = (at.as_vec2() - radius as f32 - 0.5).abs() - 1.0;
            let inside = radius as f32 + 0.5 - beyond.max(Vec2::ZERO).length();
            let hole = if stroke == 0 {
                0.0
            } else {
                (inside - stroke as f32).clamp(0.0, 1.0)
            };
            Color::WHITE.faded(if radius == 0 {
                1.0
            } else {
                inside.clamp(0.0, 1.0) - hole
            })
        });
        Self {
            image,
            corner: IVec2::ZERO,
        }
    }

    /// Its shape in white, `radius` pixels fatter all round.
    pub(super) fn fattened(&self, radius: f32) -> Self {
        let reach = radius.ceil() as i32;
        let mut image = Image::filled(self.image.size() + 2 * reach as u32, CLEAR);
        let size = self.image.size().as_ivec2();
        let width = image.size().x as i32;
        let alpha = |at: IVec2| self.image.get(at.as_uvec2()).map_or(0, |it| it.a);
        let square = |from: IVec2, to: IVec2| {
            (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| ivec2(x, y)))
        };
        for at in square(IVec2::ZERO, size).filter(|&at| alpha(at) > 8) {
            let buried = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .iter()
                .all(|&step| alpha(at + step) == 255);
            let spread = if buried { 0 } else { reach };
            for step in square(IVec2::splat(-spread), IVec2::splat(spread + 1)) {
                let cover = radius + f32::from(alpha(at)) / 255.0 - step.as_vec2().length();
                let to = at + step + reach;
                let pixel = &mut image.pixels_mut()[(to.y * width + to.x) as usize];
                pixel.a = pixel.a.max((cover * 255.0) as u8);
            }
        }
        Self {
            image,
            corner: self.corner - reach,
        }
    }
}
