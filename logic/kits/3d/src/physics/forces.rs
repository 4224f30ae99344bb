//! Changing how bodies move.

use rapier3d::prelude::RigidBody;
use tickreel_logic::math::Vec3;

use super::convert::{ours, theirs};
use super::{BodyId, World};

impl World {
    /// How fast a body is moving.
    pub fn velocity(&self, body: BodyId) -> Option<Vec3> {
        Some(ours(self.inner.bodies.get(body.0)?.linvel()))
    }

    /// Changes how fast a body is moving.
    pub fn set_velocity(&mut self, body: BodyId, velocity: Vec3) {
        if let Some(body) = self.changed_by(body, velocity) {
            body.set_linvel(theirs(velocity), true);
        }
    }

    /// The axis that a body is turning about, with a length in radians a second.
    pub fn spin(&self, body: BodyId) -> Option<Vec3> {
        Some(ours(self.inner.bodies.get(body.0)?.angvel()))
    }

    /// Changes how a body is turning.
    pub fn set_spin(&mut self, body: BodyId, spin: Vec3) {
        if let Some(body) = self.changed_by(body, spin) {
            body.set_angvel(theirs(spin), true);
        }
    }

    /// Strikes a body at a point in the world, with an impulse in newton seconds.
    pub fn push(&mut self, body: BodyId, impulse: Vec3, point: Vec3) {
        if let Some(body) = self.changed_by(body, impulse + point) {
            body.apply_impulse_at_point(theirs(impulse), theirs(point), true);
        }
    }

    /// Presses on a body's centre of mass through the next step, in newtons.
    pub fn apply_force(&mut self, id: BodyId, force: Vec3) {
        if let Some(body) = self.changed_by(id, force) {
            body.add_force(theirs(force), true);
            self.forced.push(id);
        }
    }

    /// Twists a body about `torque` through the next step, by its length in newton metres.
    pub fn apply_torque(&mut self, id: BodyId, torque: Vec3) {
        if let Some(body) = self.changed_by(id, torque) {
            body.add_torque(theirs(torque), true);
            self.forced.push(id);
        }
    }

    fn changed_by(&mut self, body: BodyId, change: Vec3) -> Option<&mut RigidBody> {
        self.inner
            .bodies
            .get_mut(body.0)
            .filter(|_| change.is_finite())
    }
}
