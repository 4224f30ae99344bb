//! Half-lines, and where they meet things.

use tickreel_logic::draw::{Camera, Projection};
use tickreel_logic::math::{Vec2, Vec3, tan};

use super::Aabb;

/// A half-line. Its tests give the distance to the first hit, which is 0 from inside a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Vec3,
    direction: Vec3,
    /// Kept because a walk through a tree of boxes divides by the direction at each one.
    inverse: Vec3,
}

impl Ray {
    /// `direction` may have any length; with none, the ray points down.
    #[inline]
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        let direction = direction.normalize_or(Vec3::NEG_Y);
        Self {
            origin,
            direction,
            inverse: direction.recip().clamp(Vec3::MIN, Vec3::MAX),
        }
    }

    /// From `camera`'s near plane through `pixel`, in a viewport of `size` with (0, 0) at the top left.
    pub fn through(camera: Camera, pixel: Vec2, size: Vec2) -> Self {
        let [right, up, forward] = camera.axes();
        let offset = (pixel - size / 2.0) / size.y;
        let across = right * offset.x - up * offset.y;
        match camera.projection {
            Projection::Perspective { fov } => {
                let direction = forward + across * 2.0 * tan(fov / 2.0);
                Self::new(camera.eye + direction * camera.near, direction)
            }
            Projection::Orthographic { height } => Self::new(
                camera.eye + across * height + forward * camera.near,
                forward,
            ),
        }
    }

    /// Where it starts.
    pub fn origin(self) -> Vec3 {
        self.origin
    }

    /// The way that it points, as a unit vector.
    pub fn direction(self) -> Vec3 {
        self.direction
    }

    /// The point `distance` along it.
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Tests a box.
    #[inline(always)]
    pub fn hit_aabb(&self, bounds: Aabb) -> Option<f32> {
        // Plain comparisons are one instruction each, which `f32::min` with its care for NaN is not.
        let least = |a: f32, b: f32| if a < b { a } else { b };
        let most = |a: f32, b: f32| if a > b { a } else { b };
        let a = (bounds.min - self.origin) * self.inverse;
        let b = (bounds.max - self.origin) * self.inverse;
        let enter = most(
            most(least(a.x, b.x), least(a.y, b.y)),
            most(least(a.z, b.z), 0.0),
        );
        let leave = least(least(most(a.x, b.x), most(a.y, b.y)), most(a.z, b.z));
        (enter <= leave && bounds.min.x <= bounds.max.x).then_some(enter)
    }

    /// Tests a sphere.
    pub fn hit_sphere(&self, center: Vec3, radius: f32) -> Option<f32> {
        let along = (center - self.origin).dot(self.direction);
        let half = (radius * radius - self.at(along).distance_squared(center)).sqrt();
        (along + half >= 0.0).then(|| (along - half).max(0.0))
    }

    /// Tests the plane through `point`, from either side.
    pub fn hit_plane(&self, point: Vec3, normal: Vec3) -> Option<f32> {
        Some((point - self.origin).dot(normal) / self.direction.dot(normal))
            .filter(|distance| (0.0..f32::INFINITY).contains(distance))
    }

    /// Tests a triangle, from either side.
    #[inline]
    pub fn hit_triangle(&self, [a, b, c]: [Vec3; 3]) -> Option<f32> {
        // A little past the edge, so that no ray slips between two neighbours.
        const EDGE: f32 = 1e-5;
        let ab = b - a;
        let ac = c - a;
        let from = self.origin - a;
        let p = self.direction.cross(ac);
        let q = from.cross(ab);
        let scale = 1.0 / ab.dot(p);
        let u = from.dot(p) * scale;
        let v = self.direction.dot(q) * scale;
        let distance = ac.dot(q) * scale;
        (u >= -EDGE && v >= -EDGE && u + v <= 1.0 + EDGE && distance >= 0.0).then_some(distance)
    }
}
