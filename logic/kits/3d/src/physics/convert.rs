//! Between our vectors and Rapier's, which come from another version of glam.

use rapier3d::math::{Pose, Rotation, Vector};
use rapier3d::prelude::{Group, InteractionGroups, InteractionTestMode};
use tickreel_logic::Mask;
use tickreel_logic::math::{Quat, Transform, Vec3};

pub(super) fn theirs(vector: Vec3) -> Vector {
    Vector::from_array(vector.to_array())
}

pub(super) fn ours(vector: Vector) -> Vec3 {
    Vec3::from_array(vector.to_array())
}

pub(super) fn to_pose(place: Transform) -> Pose {
    Pose::from_parts(
        theirs(place.translation),
        Rotation::from_array(place.rotation.to_array()),
    )
}

pub(super) fn to_place(pose: &Pose) -> Transform {
    Transform {
        translation: ours(pose.translation),
        rotation: Quat::from_array(pose.rotation.to_array()),
        scale: Vec3::ONE,
    }
}

/// The layers that something is on, and those that it meets.
pub(super) fn groups(layers: [Mask; 2]) -> InteractionGroups {
    let [own, meets] = layers.map(|mask| {
        let bits = (0..32).filter(|&bit| mask.intersects(Mask::bit(bit)));
        Group::from_bits_retain(bits.map(|bit| 1 << bit).sum())
    });
    InteractionGroups::new(own, meets, InteractionTestMode::And)
}
