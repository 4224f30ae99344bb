//! What a world does for each character in a step: it carries it along, and notes what it touches.

use rapier3d::math::Pose;
use rapier3d::prelude::PhysicsWorld;
use tickreel_logic::math::{Vec3, atan2};

use super::capsule::{Capsule, Mover};
use super::convert::{ours, theirs};
use super::{BodyId, Contact, Touch};

pub(super) struct Rider {
    pub(super) body: BodyId,
    pub(super) capsule: Capsule,
    pub(super) ground: Option<Touch>,
    /// The velocity that its ground last gave it, which it keeps in the air.
    pub(super) carried: Vec3,
    /// How far its ground turned it in the last step.
    pub(super) turned: f32,
    pub(super) teleported: bool,
    /// The velocity that it is trying for.
    pub(super) wish: Vec3,
    /// What it has walked into since the last step.
    pub(super) met: Vec<Touch>,
    pub(super) touches: Vec<Touch>,
    /// Where its ground was before the step.
    underfoot: Option<Pose>,
}

impl Rider {
    pub(super) fn new(body: BodyId, capsule: Capsule) -> Self {
        Self {
            body,
            capsule,
            ground: None,
            carried: Vec3::ZERO,
            turned: 0.0,
            teleported: false,
            wish: Vec3::ZERO,
            met: Vec::with_capacity(32),
            touches: Vec::with_capacity(32),
            underfoot: None,
        }
    }

    /// After a teleport.
    pub(super) fn arrive(&mut self, world: &mut PhysicsWorld) {
        let Capsule { lift, gap, .. } = self.capsule;
        let mut at = ours(world.bodies[self.body.0].translation());
        let below =
            Mover::new(world, self.body, self.capsule).look_down(at + Vec3::Y * gap, lift + gap);
        at.y += below.map_or(0.0, |(distance, _)| lift + gap - distance);
        world.bodies[self.body.0].set_position(Pose::from_translation(theirs(at)), true);
        self.ground = None;
        self.carried = Vec3::ZERO;
        self.teleported = true;
    }

    pub(super) fn before_step(&mut self, world: &PhysicsWorld) {
        let ground = self.ground.and_then(|it| world.bodies.get(it.body.0));
        self.underfoot = ground.map(|it| *it.position());
    }

    /// `is_told` says whether a body is another character, which tells of their meeting itself.
    pub(super) fn after_step(
        &mut self,
        world: &mut PhysicsWorld,
        contacts: &mut Vec<Contact>,
        is_told: impl Fn(BodyId) -> bool,
    ) {
        self.ride(world);
        let at = ours(world.bodies[self.body.0].translation());
        let mover = Mover::new(world, self.body, self.capsule);
        let walked_into = self.met.len();
        self.met.extend(self.ground);
        mover.near(at, |touch| self.met.push(touch));
        self.met.rotate_left(walked_into);
        self.met.retain(|it| world.bodies.contains(it.body.0));
        self.met.sort_by_key(|it| it.body.index());
        self.met
            .dedup_by(|a, b| a.body == b.body && a.normal.dot(b.normal) > 0.9);

        for (now, other, began) in [
            (&self.met, &self.touches, true),
            (&self.touches, &self.met, false),
        ] {
            for same in now.chunk_by(|a, b| a.body == b.body) {
                let Touch {
                    body,
                    point,
                    normal,
                    ..
                } = same[0];
                if let Some(theirs) = world.bodies.get(body.0)
                    && other.iter().all(|it| it.body != body)
                    && !is_told(body)
                {
                    contacts.push(Contact {
                        bodies: [self.body, body],
                        began,
                        trigger: false,
                        speed: (self.wish - ours(theirs.linvel())).length(),
                        point: began.then_some(point),
                        normal: began.then_some(normal),
                    });
                }
            }
        }
        std::mem::swap(&mut self.touches, &mut self.met);
        self.met.clear();
    }

    fn ride(&mut self, world: &mut PhysicsWorld) {
        self.turned = 0.0;
        let Some((ground, before)) = self.ground.as_mut().zip(self.underfoot) else {
            return;
        };
        let now = *world.bodies[ground.body.0].position();
        self.carried = Vec3::ZERO;
        if now == before {
            return;
        }
        let change = now * before.inverse();
        let at = ours(world.bodies[self.body.0].translation());
        let feet = at - Vec3::Y * self.capsule.lift;
        let shift = ours(change.transform_point(theirs(feet))) - feet;
        let facing = ours(change.rotation * theirs(Vec3::Z));
        self.turned = atan2(facing.x, facing.z);
        self.carried = shift / world.integration_parameters.dt;
        ground.point += shift;
        world.bodies[self.body.0].set_translation(theirs(at + shift), true);
        world
            .bodies
            .propagate_modified_body_positions_to_colliders(&mut world.colliders);
    }
}
