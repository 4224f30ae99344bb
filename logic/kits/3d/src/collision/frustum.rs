//! The part of the world that a camera sees.

use tickreel_logic::draw::Camera;
use tickreel_logic::math::{Vec2, Vec3, Vec4};

use super::Aabb;

/// The part of the world that a camera sees. Its tests may pass a shape just outside a corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum([Vec4; 6]);

impl Frustum {
    /// What `camera` sees in a viewport of `size`.
    pub fn new(camera: Camera, size: Vec2) -> Self {
        let rows = (camera.projection_matrix(size.x / size.y) * camera.view_matrix()).transpose();
        let w = rows.w_axis;
        let forward = camera.axes()[2];
        let depth = forward.dot(camera.eye);
        let planes = [
            w + rows.x_axis,
            w - rows.x_axis,
            w + rows.y_axis,
            w - rows.y_axis,
            forward.extend(-depth - camera.near),
            (-forward).extend(depth + camera.far),
        ];
        Self(planes.map(|plane| plane / plane.truncate().length()))
    }

    /// Whether any of a box is in view.
    #[inline]
    pub fn sees_aabb(&self, bounds: Aabb) -> bool {
        let center = bounds.center().extend(1.0);
        let half = bounds.size() * 0.5;
        self.0
            .iter()
            .all(|plane| plane.dot(center) + plane.truncate().abs().dot(half) >= 0.0)
    }

    /// Whether any of a sphere is in view.
    pub fn sees_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.0
            .iter()
            .all(|plane| plane.dot(center.extend(1.0)) >= -radius)
    }
}
