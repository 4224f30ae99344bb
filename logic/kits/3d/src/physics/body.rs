//! Describing a body before it is added to a world.

use rapier3d::parry::shape::{HeightFieldFlags, TriMeshFlags};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ColliderBuilder, RigidBodyBuilder, SharedShape,
};
use tickreel_logic::math::{Transform, Vec3, uvec2, vec3};
use tickreel_logic::resource::Shape;

use super::convert::{theirs, to_pose};
use crate::level::Block;
use crate::scene::Terrain;

/// A body that cannot be simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BodyError {
    #[error("a collider's sizes must be finite and above 0")]
    Size,
    #[error(
        "a mesh collider needs at least one triangle, with finite corners and indices in range"
    )]
    Mesh,
    #[error("a moving body's mass must be finite and above 0")]
    Mass,
    #[error("a body's place, velocity, friction and bounce must be finite")]
    NotFinite,
}

/// A solid shape, centred on its body. Clones share their data.
#[derive(Clone)]
pub struct Collider(pub(super) Result<SharedShape, BodyError>);

impl std::fmt::Debug for Collider {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shape = self.0.as_ref().map(|shape| shape.shape_type());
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

    /// A height field with the same triangles as the terrain draws.
    pub fn terrain(terrain: &Terrain) -> Self {
        let samples = terrain.samples();
        let scale = vec3(terrain.size().x, 1.0, terrain.size().y);
        let heights = Array2::from_fn(samples.y as usize, samples.x as usize, |z, x| {
            terrain.sample(uvec2(x as u32, z as u32))
        });
        if !heights.data().iter().all(|height| height.is_finite()) {
            return Self(Err(BodyError::Size));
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
                TriMeshFlags::MERGE_DUPLICATE_VERTICES,
            )
            .ok()
        });
        Self(mesh.flatten().ok_or(BodyError::Mesh))
    }

    fn sized(size: Vec3, make: impl FnOnce() -> SharedShape) -> Self {
        Self(
            (size.is_finite() && size.min_element() > 0.0)
                .then(make)
                .ok_or(BodyError::Size),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum BodyKind {
    Fixed,
    Dynamic { mass: f32 },
    Kinematic,
    Trigger,
}

/// A body to add to a [`World`](super::World).
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    collider: Collider,
    kind: BodyKind,
    place: Transform,
    velocity: Vec3,
    friction: f32,
    bounce: f32,
}

impl Body {
    /// One that never moves.
    pub fn fixed(collider: Collider) -> Self {
        Self {
            collider,
            kind: BodyKind::Fixed,
            place: Transform::IDENTITY,
            velocity: Vec3::ZERO,
            friction: 0.6,
            bounce: 0.0,
        }
    }

    /// One that falls, turns and is pushed.
    pub fn dynamic(collider: Collider, mass: f32) -> Self {
        Self {
            kind: BodyKind::Dynamic { mass },
            ..Self::fixed(collider)
        }
    }

    /// One that the game moves with [`World::move_to`](super::World::move_to), and that nothing pushes back.
    pub fn kinematic(collider: Collider) -> Self {
        Self {
            kind: BodyKind::Kinematic,
            ..Self::fixed(collider)
        }
    }

    /// A region that stops nothing, and reports the moving bodies that enter and leave it.
    pub fn trigger(collider: Collider) -> Self {
        Self {
            kind: BodyKind::Trigger,
            ..Self::fixed(collider)
        }
    }

    /// Starting at a place, whose scale is ignored.
    pub fn at(self, place: Transform) -> Self {
        Self { place, ..self }
    }

    /// Starting with a velocity.
    pub fn velocity(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// With a coefficient of friction other than 0.6.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Keeping a share of its speed when it bounces. Two bodies use their average.
    pub fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    pub(super) fn build(self) -> Result<(RigidBodyBuilder, ColliderBuilder), BodyError> {
        if !(self.place.to_matrix().is_finite()
            && self.velocity.is_finite()
            && (self.friction + self.bounce).is_finite())
        {
            return Err(BodyError::NotFinite);
        }
        let collider = ColliderBuilder::new(self.collider.0?)
            .friction(self.friction)
            .restitution(self.bounce)
            .active_events(ActiveEvents::COLLISION_EVENTS);
        let (body, collider) = match self.kind {
            BodyKind::Fixed => (RigidBodyBuilder::fixed(), collider),
            // A little damping lets a ball on level ground come to rest.
            BodyKind::Dynamic { mass } if mass > 0.0 && mass.is_finite() => (
                RigidBodyBuilder::dynamic()
                    .ccd_enabled(true)
                    .angular_damping(0.3),
                collider.mass(mass),
            ),
            BodyKind::Dynamic { .. } => return Err(BodyError::Mass),
            BodyKind::Kinematic => (RigidBodyBuilder::kinematic_position_based(), collider),
            BodyKind::Trigger => (
                RigidBodyBuilder::fixed(),
                collider.sensor(true).active_collision_types(
                    ActiveCollisionTypes::default() | ActiveCollisionTypes::KINEMATIC_FIXED,
                ),
            ),
        };
        Ok((
            body.pose(to_pose(self.place)).linvel(theirs(self.velocity)),
            collider,
        ))
    }
}

impl From<Block> for Body {
    fn from(Block { bounds, mass }: Block) -> Self {
        let collider = Collider::cuboid(bounds.size());
        if mass > 0.0 {
            Self::dynamic(collider, mass)
        } else {
            Self::fixed(collider)
        }
        .at(Transform::at(bounds.center()))
    }
}
