//! Holding two bodies together.

use std::ops::RangeInclusive;

use rapier3d::prelude::{
    GenericJointBuilder, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel,
};
use tickreel_logic::math::{Quat, Transform, Vec3};

use super::convert::to_pose;
use super::{BodyError, BodyId, World};

/// High enough that a motor's strength is what limits it.
const MOTOR_GAIN: f32 = 1e6;

/// A joint to [`join`](World::join) two bodies with. Its places and axes are in the world, as the
/// bodies stand then. Joined bodies pass through each other.
#[derive(Clone, Debug)]
#[must_use]
pub struct Joint {
    locked: JointAxesMask,
    anchor: Vec3,
    axis: Vec3,
    limits: Option<RangeInclusive<f32>>,
}

/// A joint in a [`World`]. It ends with either of its bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JointId(ImpulseJointHandle);

impl Joint {
    /// They turn about one axis through `anchor`, as a door does.
    pub fn hinge(anchor: Vec3, axis: Vec3) -> Self {
        Self {
            locked: JointAxesMask::LOCKED_REVOLUTE_AXES,
            anchor,
            axis,
            limits: None,
        }
    }

    /// They slide along one axis through `anchor`, as a drawer does.
    pub fn slider(anchor: Vec3, axis: Vec3) -> Self {
        Self {
            locked: JointAxesMask::LOCKED_PRISMATIC_AXES,
            ..Self::hinge(anchor, axis)
        }
    }

    /// They turn freely about `anchor`, as links of a chain do.
    pub fn ball(anchor: Vec3) -> Self {
        Self {
            locked: JointAxesMask::LOCKED_SPHERICAL_AXES,
            ..Self::hinge(anchor, Vec3::X)
        }
    }

    /// They move as one, welded at `anchor`.
    pub fn fixed(anchor: Vec3) -> Self {
        Self {
            locked: JointAxesMask::LOCKED_FIXED_AXES,
            ..Self::ball(anchor)
        }
    }

    /// How far the second body may go from where it starts: radians for a hinge, metres for a slider.
    pub fn limits(self, limits: RangeInclusive<f32>) -> Self {
        Self {
            limits: Some(limits),
            ..self
        }
    }
}

fn free_axis(locked: JointAxesMask) -> JointAxis {
    if locked.contains(JointAxesMask::LIN_X) {
        JointAxis::AngX
    } else {
        JointAxis::LinX
    }
}

impl World {
    /// Holds two bodies together.
    pub fn join(
        &mut self,
        first: BodyId,
        second: BodyId,
        joint: Joint,
    ) -> Result<JointId, BodyError> {
        let axis = joint
            .axis
            .try_normalize()
            .filter(|_| joint.anchor.is_finite() && first != second);
        let frame = Transform::at(joint.anchor).rotated(Quat::from_rotation_arc(
            Vec3::X,
            axis.ok_or(BodyError::Joint)?,
        ));
        let within = |body: BodyId| {
            let body = self.inner.bodies.get(body.0).ok_or(BodyError::Joint)?;
            Ok(body.position().inverse() * to_pose(frame))
        };
        let mut made = GenericJointBuilder::new(joint.locked)
            .local_frame1(within(first)?)
            .local_frame2(within(second)?)
            .contacts_enabled(false);
        match joint.limits {
            Some(limits) if limits.is_empty() => return Err(BodyError::Joint),
            Some(limits) => {
                made = made.limits(free_axis(joint.locked), [*limits.start(), *limits.end()])
            }
            None => {}
        }
        Ok(JointId(
            self.inner.insert_impulse_joint(first.0, second.0, made),
        ))
    }

    /// Takes a joint away.
    pub fn unjoin(&mut self, joint: JointId) {
        self.inner.remove_impulse_joint(joint.0);
    }

    /// Drives a hinge or a slider towards `speed`, with a torque or force of at most `strength`.
    pub fn set_motor(&mut self, joint: JointId, speed: f32, strength: f32) {
        let is_sound = speed.is_finite() && strength >= 0.0;
        if let Some(joint) = self
            .inner
            .impulse_joints
            .get_mut(joint.0, true)
            .filter(|_| is_sound)
        {
            let axis = free_axis(joint.data.locked_axes);
            (joint.data.set_motor_model(axis, MotorModel::ForceBased))
                .set_motor_velocity(axis, speed, MOTOR_GAIN)
                .set_motor_max_force(axis, strength);
        }
    }
}
