//! The shapes of bodies.

use rapier3d::math::Pose;
use rapier3d::parry::query;
use rapier3d::parry::shape::{HeightFieldFlags, TriMeshFlags};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::SharedShape;
use tickreel_logic::math::{Transform, Vec3, uvec2, vec3};
use tickreel_logic::resource::Shape;

use super::BodyError;
use super::convert::{ours, theirs, to_pose};
use crate::model::Model;
use crate::scene::Terrain;

/// How two shapes run into each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The deepest point, on the surface of the second.
    pub point: Vec3,
    /// The way out for the first.
    pub normal: Vec3,
    /// How far it would have to go.
    pub depth: f32,
}

/// A solid shape, centred on its body unless it is given an offset. Clones share their data.
#[derive(Clone)]
pub struct Collider {
    pub(super) shape: Result<SharedShape, BodyError>,
    pub(super) offset: Pose,
}

impl std::fmt::Debug for Collider {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shape = self.shape.as_ref().map(|shape| shape.shape_type());
        f.debug_tuple("Collider").field(&shape).finish()
    }
}

impl Collider {
    /// A box of a whole size.
    pub fn cuboid(size: Vec3) -> Self {
        Self::sized(size, || {
            SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
        })
    }

    /// A sphere.
    pub fn sphere(radius: f32) -> Self {
        Self::sized(Vec3::splat(radius), || SharedShape::ball(radius))
    }

    /// An upright capsule whose whole height includes its round ends.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::sized(vec3(radius, height, radius), || {
            SharedShape::capsule_y((height / 2.0 - radius).max(0.0), radius)
        })
    }

    /// An upright cylinder.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::sized(vec3(radius, height, radius), || {
            SharedShape::cylinder(height / 2.0, radius)
        })
    }

    /// The smallest shape with no hollows that holds all of `points`.
    pub fn hull(points: impl IntoIterator<Item = Vec3>) -> Self {
        let points = Vec::from_iter(points.into_iter().map(theirs));
        let is_sound = points.len() >= 4 && points.iter().all(|point| point.is_finite());
        let hull = is_sound
            .then(|| SharedShape::convex_hull(&points))
            .flatten();
        let solid = hull.filter(|hull| hull.mass_properties(1.0).mass() > 0.0);
        Self::of(solid.ok_or(BodyError::Hull))
    }

    /// Several as one, each at its own [`offset`](Self::offset).
    pub fn compound(parts: impl IntoIterator<Item = Self>) -> Self {
        let join = || {
            let mut shapes = Vec::new();
            for Self { shape, offset } in parts {
                let shape = shape?;
                match shape.as_compound() {
                    Some(inner) => shapes.extend(
                        inner
                            .shapes()
                            .iter()
                            .map(|it| (offset * it.0, it.1.clone())),
                    ),
                    None if shape.is_convex() => shapes.push((offset, shape)),
                    None => return Err(BodyError::Compound),
                }
            }
            (!shapes.is_empty())
                .then(|| SharedShape::compound(shapes))
                .ok_or(BodyError::Compound)
        };
        Self::of(join())
    }

    /// A model's triangles at rest, at `scale` times their size, for a body that does not move.
    pub fn model(model: &Model, scale: f32) -> Self {
        Self::mesh(
            &model
                .data()
                .merged()
                .transformed(Transform::IDENTITY.scaled(Vec3::splat(scale))),
        )
    }

    /// The [`hull`](Self::hull) of a model at rest, at `scale` times its size, for a body that moves.
    pub fn model_hull(model: &Model, scale: f32) -> Self {
        Self::hull(
            model
                .data()
                .merged()
                .vertices
                .iter()
                .map(|it| it.position * scale),
        )
    }

    /// Moved and turned within its body. The scale is ignored.
    #[must_use]
    pub fn offset(self, offset: Transform) -> Self {
        if !offset.to_matrix().is_finite() {
            return Self::of(Err(BodyError::NotFinite));
        }
        Self {
            offset: to_pose(offset) * self.offset,
            ..self
        }
    }

    /// How it runs into `other`, with each at its place. This needs no [`World`](super::World).
    pub fn overlap(
        &self,
        place: Transform,
        other: &Self,
        other_place: Transform,
    ) -> Option<Overlap> {
        let (first, first_pose) = self.placed(place)?;
        let (second, second_pose) = other.placed(other_place)?;
        let contact =
            query::contact(&first_pose, &**first, &second_pose, &**second, 0.0).ok()??;
        Some(Overlap {
            point: ours(contact.point2),
            normal: ours(contact.normal2),
            depth: -contact.dist,
        })
    }

    pub(super) fn placed(&self, place: Transform) -> Option<(&SharedShape, Pose)> {
        let shape = self
            .shape
            .as_ref()
            .ok()
            .filter(|_| place.to_matrix().is_finite())?;
        Some((shape, to_pose(place) * self.offset))
    }

    fn of(shape: Result<SharedShape, BodyError>) -> Self {
        Self {
            shape,
            offset: Pose::IDENTITY,
        }
    }

    /// A height field with the same triangles as the terrain draws.
    pub fn terrain(terrain: &Terrain) -> Self {
        let samples = terrain.samples();
        let scale = vec3(terrain.size().x, 1.0, terrain.size().y);
        let heights = Array2::from_fn(samples.y as usize, samples.x as usize, |z, x| {
            terrain.sample(uvec2(x as u32, z as u32))
        });
        if !heights.data().iter().all(|height| height.is_finite()) {
            return Self::of(Err(BodyError::Size));
        }
        Self::sized(scale, || {
            SharedShape::heightfield_with_flags(
                heights,
                theirs(scale),
                HeightFieldFlags::FIX_INTERNAL_EDGES,
            )
        })
    }

    /// Any triangles. They are hollow, so they suit bodies that do not move.
    pub fn mesh(shape: &Shape) -> Self {
        let sound = shape.indices.iter().all(|&index| {
            shape
                .vertices
                .get(index as usize)
                .is_some_and(|vertex| vertex.position.is_finite())
        });
        let points = shape
            .vertices
            .iter()
            .map(|vertex| theirs(vertex.position))
            .collect();
        let mesh = sound.then(|| {
            SharedShape::trimesh_with_flags(
                points,
                shape.indices.as_chunks().0.to_vec(),
                TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED,
            )
            .ok()
        });
        Self::of(mesh.flatten().ok_or(BodyError::Mesh))
    }

    fn sized(size: Vec3, make: impl FnOnce() -> SharedShape) -> Self {
        Self::of(
            (size.is_finite() && size.min_element() > 0.0)
                .then(make)
                .ok_or(BodyError::Size),
        )
    }
}
