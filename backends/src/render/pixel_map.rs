//! From a stage's units to the pixels of a framebuffer.

use glam::{Mat4, UVec2, Vec2, vec2, vec3};
use tickreel_protocol::{Rect, Stage};

use crate::gl::Area;

/// A surface being drawn on, and the stage that lies on it.
#[derive(Clone, Copy)]
pub(super) struct PixelMap {
    pixels: UVec2,
    /// The part of the surface that the framebuffer holds, in pixels from the top left.
    tile: Rect,
    /// Whether the rest of the framebuffer holds another picture.
    shared: bool,
    /// Textures keep their top row first; the screen keeps its bottom row first.
    pub(super) top_first: bool,
    /// The stage's size, and the pixels that it covers.
    units: Vec2,
    place: Rect,
}

impl PixelMap {
    pub(super) fn screen(pixels: UVec2) -> Self {
        Self {
            top_first: false,
            ..Self::texture(pixels, pixels)
        }
    }

    /// A texture of `size`, which is kept at `pixels`.
    pub(super) fn texture(size: UVec2, pixels: UVec2) -> Self {
        let whole = Rect::at(Vec2::ZERO, pixels.as_vec2());
        Self {
            pixels,
            tile: whole,
            shared: false,
            top_first: true,
            units: size.as_vec2(),
            place: whole,
        }
    }

    /// The same surface, with only some of its pixels in the framebuffer.
    pub(super) fn tiled(self, origin: UVec2, size: UVec2) -> Self {
        Self {
            tile: Rect::at(origin.as_vec2(), size.as_vec2()),
            shared: true,
            ..self
        }
    }

    pub(super) fn staged(self, stage: Option<Stage>) -> Self {
        stage.map_or(self, |stage| Self {
            units: stage.size,
            place: stage.place(self.pixels),
            ..self
        })
    }

    pub(super) fn stage(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.units)
    }

    fn to_pixels(self, rect: Rect) -> Rect {
        let scale = self.place.size() / self.units;
        Rect {
            min: self.place.min + rect.min * scale,
            max: self.place.min + rect.max * scale,
        }
    }

    /// The whole pixels of `rect` that are on the stage and in the framebuffer, from the top left.
    fn visible(&self, rect: Rect) -> Option<Rect> {
        let Rect { min, max } = self.to_pixels(rect);
        let seen = Rect {
            min: min.round(),
            max: max.round(),
        }
        .intersection(self.place)
        .intersection(self.tile);
        (!(min + max).is_nan() && seen.size().cmpgt(Vec2::ZERO).all()).then_some(seen)
    }

    /// Where `rect` of the stage is in the framebuffer, if any of it is.
    pub(super) fn area(&self, rect: Rect) -> Option<Area> {
        let seen = self.visible(rect)?.moved(-self.tile.min);
        let y = if self.top_first {
            seen.min.y
        } else {
            self.tile.size().y - seen.max.y
        };
        Some(Area {
            x: seen.min.x as i32,
            y: y as i32,
            width: seen.size().x as i32,
            height: seen.size().y as i32,
        })
    }

    pub(super) fn is_covered_by(&self, area: Area) -> bool {
        vec2(area.width as f32, area.height as f32) == self.tile.size()
    }

    /// `area`, unless it is all of the framebuffer and so needs no scissor.
    pub(super) fn scissor(&self, area: Area) -> Option<Area> {
        (self.shared || !self.is_covered_by(area)).then_some(area)
    }

    /// The width of `viewport` over its height, in stage units.
    pub(super) fn aspect(viewport: Rect) -> f32 {
        viewport.size().x / viewport.size().y
    }

    /// From stage units, measured from the middle of `viewport`, to clip space, given that GL's
    /// viewport is [`area(viewport)`](Self::area).
    pub(super) fn projection(&self, viewport: Rect) -> Mat4 {
        let seen = self.visible(viewport).unwrap_or(self.tile);
        let to_clip = vec2(2.0, if self.top_first { 2.0 } else { -2.0 }) / seen.size();
        let scale = self.place.size() / self.units * to_clip;
        let offset = (self.to_pixels(viewport).center() - seen.center()) * to_clip;
        Mat4::from_translation(offset.extend(0.0)) * Mat4::from_scale(vec3(scale.x, scale.y, 1.0))
    }
}
