//! Bodies that have begun or ceased to touch.

use std::sync::Mutex;

use rapier3d::prelude::{
    ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet,
    SoftBodyTearEvent,
};
use tickreel_logic::math::Vec3;

use super::BodyId;
use super::convert::ours;

/// Two bodies began or ceased to touch. A body that is removed ends its contacts without one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The two, in no set order.
    pub bodies: [BodyId; 2],
    /// Whether they began to touch, rather than ceased.
    pub began: bool,
    /// Whether one of them is a trigger.
    pub trigger: bool,
    /// How fast one was moving relative to the other.
    pub speed: f32,
    /// Where solid bodies met.
    pub point: Option<Vec3>,
    /// There, the way out for the first of the two.
    pub normal: Option<Vec3>,
}

/// A place where a body is touching another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The other body.
    pub body: BodyId,
    /// Where.
    pub point: Vec3,
    /// The way that the other's surface faces there.
    pub normal: Vec3,
    /// How far they run into each other. It is below 0 while there is a small gap.
    pub depth: f32,
}

impl Contact {
    /// The other body, if `body` is one of the two.
    pub fn other(&self, body: BodyId) -> Option<BodyId> {
        self.bodies
            .iter()
            .position(|&own| own == body)
            .map(|index| self.bodies[1 - index])
    }
}

/// Rapier wants a handler that threads could share. Only one ever takes the lock.
pub(super) struct Collector<'a>(pub(super) Mutex<&'a mut Vec<Contact>>);

impl EventHandler for Collector<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let owners =
            [event.collider1(), event.collider2()].map(|handle| colliders.get(handle)?.parent());
        let ([Some(first), Some(second)], Ok(mut contacts)) = (owners, self.0.lock()) else {
            return;
        };
        let deepest = pair
            .filter(|_| event.started())
            .and_then(|pair| Some((pair.collider1, pair.find_deepest_contact()?.1.local_p1)));
        contacts.push(Contact {
            bodies: [BodyId(first), BodyId(second)],
            began: event.started(),
            trigger: event.sensor(),
            speed: ours(bodies[first].linvel() - bodies[second].linvel()).length(),
            point: deepest.map(|(collider, local)| {
                ours(colliders[collider].position().transform_point(local))
            }),
            normal: pair.filter(|_| event.started()).and_then(|pair| {
                let outwards = ours(pair.find_deepest_contact()?.0.data.normal);
                Some(if pair.collider1 == event.collider1() {
                    -outwards
                } else {
                    outwards
                })
            }),
        });
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
