//! The point of view of a 2D canvas.

use glam::{Affine2, Vec2};

use super::{Lerp, Rect};

crate::wire! {
    /// A point of view on a plane whose y grows downwards.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Camera2d {
        /// The point at the middle of the viewport.
        pub center: Vec2,
        /// Stage units for each world unit.
        pub zoom: f32,
        /// The camera's clockwise turn in radians; the world appears to turn the other way.
        pub angle: f32,
    }
}

impl Camera2d {
    /// Upright and unzoomed.
    pub const fn at(center: Vec2) -> Self {
        Self {
            center,
            zoom: 1.0,
            angle: 0.0,
        }
    }

    /// With another zoom.
    pub const fn zoomed(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// From the world to the stage.
    pub fn to_stage(self, viewport: Rect) -> Affine2 {
        Affine2::from_scale_angle_translation(
            Vec2::splat(self.zoom),
            -self.angle,
            viewport.center(),
        ) * Affine2::from_translation(-self.center)
    }

    /// The point of the world under a point of the stage.
    pub fn to_world(self, viewport: Rect, point: Vec2) -> Vec2 {
        self.center + Vec2::from_angle(self.angle).rotate(point - viewport.center()) / self.zoom
    }

    /// The smallest upright rectangle of the world that holds all that the viewport shows.
    pub fn visible(self, viewport: Rect) -> Rect {
        let corners = viewport
            .corners()
            .map(|corner| self.to_world(viewport, corner));
        corners
            .into_iter()
            .fold(Rect::at(self.center, Vec2::ZERO), |seen, corner| {
                seen.union(Rect::at(corner, Vec2::ZERO))
            })
    }
}

impl Lerp for Camera2d {
    fn lerp(self, to: Self, fraction: f32) -> Self {
        Self {
            center: Lerp::lerp(self.center, to.center, fraction),
            zoom: self.zoom.lerp(to.zoom, fraction),
            angle: self.angle.lerp(to.angle, fraction),
        }
    }
}
