//! Describing a body before it is added to a world.

use rapier3d::prelude::{ActiveCollisionTypes, ActiveEvents, ColliderBuilder, RigidBodyBuilder};
use tickreel_logic::Mask;
use tickreel_logic::math::{Transform, Vec3};

use super::convert::{groups, theirs, to_pose};
use super::{BodyError, Collider};
use crate::level::Block;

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
    spin: Vec3,
    damping: [f32; 2],
    /// For x, y and z: whether it may not move along that axis, and then turn about it.
    locks: [[bool; 3]; 2],
    layers: [Mask; 2],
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
            spin: Vec3::ZERO,
            // A little lets a ball on level ground come to rest.
            damping: [0.0, 0.3],
            locks: [[false; 3]; 2],
            layers: [Mask::bit(0), Mask::ALL],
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
    /// [`World::move_to`](super::World::move_to) moves it.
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

    /// Starting to turn about `spin`, by its length in radians a second.
    pub fn spin(self, spin: Vec3) -> Self {
        Self { spin, ..self }
    }

    /// Slowing by about these shares of its velocity and its spin each second, in place of 0 and 0.3.
    pub fn damping(self, velocity: f32, spin: f32) -> Self {
        Self {
            damping: [velocity, spin],
            ..self
        }
    }

    /// Never moving along those of x, y and z that are true.
    pub fn lock_position(mut self, axes: [bool; 3]) -> Self {
        self.locks[0] = axes;
        self
    }

    /// Never turning about those of x, y and z that are true.
    pub fn lock_rotation(mut self, axes: [bool; 3]) -> Self {
        self.locks[1] = axes;
        self
    }

    /// On the layers `own`, and meeting only bodies on the layers `meets`. Both bodies must agree.
    /// By default it is on layer 0 and meets all.
    pub fn layers(self, own: Mask, meets: Mask) -> Self {
        Self {
            layers: [own, meets],
            ..self
        }
    }

    pub(super) fn build(self) -> Result<(RigidBodyBuilder, ColliderBuilder), BodyError> {
        if !(self.place.to_matrix().is_finite()
            && (self.velocity + self.spin).is_finite()
            && self
                .damping
                .iter()
                .all(|it| (0.0..f32::INFINITY).contains(it))
            && (self.friction + self.bounce).is_finite())
        {
            return Err(BodyError::NotFinite);
        }
        let collider = ColliderBuilder::new(self.collider.shape?)
            .position(self.collider.offset)
            .collision_groups(groups(self.layers))
            .friction(self.friction)
            .restitution(self.bounce)
            .active_events(ActiveEvents::COLLISION_EVENTS);
        let [[x, y, z], [pitch, yaw, roll]] = self.locks.map(|axes| axes.map(|locked| !locked));
        let (body, collider) = match self.kind {
            BodyKind::Fixed => (RigidBodyBuilder::fixed(), collider),
            BodyKind::Dynamic { mass } if mass > 0.0 && mass.is_finite() => (
                RigidBodyBuilder::dynamic()
                    .ccd_enabled(true)
                    .linear_damping(self.damping[0])
                    .angular_damping(self.damping[1])
                    .enabled_translations(x, y, z)
                    .enabled_rotations(pitch, yaw, roll)
                    .angvel(theirs(self.spin)),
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
