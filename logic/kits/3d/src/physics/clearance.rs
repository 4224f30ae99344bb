//! How far an upright capsule is from the convex pieces of a world.
//!
//! Parry's casts and contacts search for their answer, and on a triangle as large as a floor the
//! normal is off by degrees. Projecting a point is exact, so everything here is made from that.

use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::{Shape, TypedShape};
use rapier3d::prelude::{PhysicsWorld, QueryFilter};
use tickreel_logic::math::Vec3;

use super::convert::{ours, theirs};
use super::{BodyId, Touch};

/// How often a search narrows before its answer is taken.
const ROUNDS: usize = 16;

/// The size of an upright capsule.
#[derive(Clone, Copy)]
pub(super) struct Upright {
    pub(super) radius: f32,
    /// From its middle to the middle of each round end.
    pub(super) half: f32,
}

/// One convex part of a body.
pub(super) struct Piece<'a> {
    body: BodyId,
    pose: &'a Pose,
    shape: &'a dyn Shape,
}

impl Upright {
    /// Visits each piece that it may come within `margin` of, between two places.
    pub(super) fn pieces(
        self,
        world: &PhysicsWorld,
        filter: QueryFilter,
        [from, to]: [Vec3; 2],
        margin: f32,
        mut visit: impl FnMut(Piece),
    ) {
        let extent = Vec3::Y * self.half + self.radius + margin;
        let bounds = Aabb::new(theirs(from.min(to) - extent), theirs(from.max(to) + extent));
        for (_, collider) in world.intersect_aabb_conservative(bounds, filter) {
            let Some(body) = collider.parent().map(BodyId) else {
                continue;
            };
            let place = collider.position();
            let local = bounds.transform_by(&place.inverse());
            let mut offer = |pose: &Pose, shape: &dyn Shape| visit(Piece { body, pose, shape });
            match collider.shape().as_typed_shape() {
                TypedShape::TriMesh(mesh) => {
                    for index in mesh.bvh().intersect_aabb(&local) {
                        offer(place, &mesh.triangle(index));
                    }
                }
                TypedShape::HeightField(field) => {
                    field.map_elements_in_local_aabb(&local, &mut |_, it| offer(place, it));
                }
                TypedShape::Compound(parts) => {
                    for index in parts.bvh().intersect_aabb(&local) {
                        let (offset, part) = &parts.shapes()[index as usize];
                        offer(&(place * offset), &**part);
                    }
                }
                _ => offer(place, collider.shape()),
            }
        }
    }

    /// Where a piece is nearest to the capsule whose middle is `at`.
    pub(super) fn nearest(self, piece: &Piece, at: Vec3) -> Touch {
        let from = |height: f32| {
            let core = at + Vec3::Y * height;
            let found = piece.shape.project_point(piece.pose, theirs(core), false);
            let point = ours(found.point);
            let (way, distance) = (core - point).normalize_and_length();
            let side = if found.is_inside { -1.0 } else { 1.0 };
            Touch {
                body: piece.body,
                point,
                normal: if distance > 1e-5 { way * side } else { Vec3::Y },
                depth: self.radius - distance * side,
            }
        };
        // The distance is convex along the core, and the normal's y is its slope.
        let bottom = from(-self.half);
        if bottom.normal.y >= -1e-4 {
            return bottom;
        }
        let mut above = from(self.half);
        let mut low = -self.half;
        let mut high = self.half;
        for _ in 0..ROUNDS {
            if above.normal.y <= 1e-3 {
                break;
            }
            let height = (low + high) / 2.0;
            match from(height) {
                middle if middle.normal.y < -1e-4 => low = height,
                middle => (above, high) = (middle, height),
            }
        }
        above
    }

    /// How far it goes along `direction` before it meets a piece, if that is within `reach`.
    pub(super) fn sweep(
        self,
        piece: &Piece,
        at: Vec3,
        direction: Vec3,
        reach: f32,
    ) -> Option<(f32, Touch)> {
        let mut distance = 0.0;
        for round in 0.. {
            let touch = self.nearest(piece, at + direction * distance);
            let closing = -direction.dot(touch.normal);
            if closing <= 1e-3 || distance > reach {
                break;
            } else if touch.depth > -self.radius * 2e-4 || round == ROUNDS {
                return Some((distance, touch));
            }
            distance -= touch.depth / closing;
        }
        None
    }
}
