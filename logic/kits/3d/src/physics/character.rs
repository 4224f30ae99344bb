//! A capsule that walks, climbs steps, slides along walls and jumps.

use rapier3d::control::{
    CharacterAutostep, CharacterCollision, CharacterLength, KinematicCharacterController,
};
use rapier3d::prelude::SharedShape;
use tickreel_logic::Smooth;
use tickreel_logic::math::{Transform, Vec3};

use super::convert::{ours, theirs};
use super::world::solids;
use super::{Body, BodyError, BodyId, Collider, World};

/// The gap that is kept between the capsule and everything else.
const SKIN: f32 = 0.02;
/// Its mass, for pushing loose bodies aside.
const MASS: f32 = 70.0;

/// An upright capsule that the player steers. Triggers notice it.
pub struct Character {
    body: BodyId,
    shape: SharedShape,
    controller: KinematicCharacterController,
    /// From its feet to its middle.
    lift: Vec3,
    rising: f32,
    grounded: bool,
    collisions: Vec<CharacterCollision>,
}

tickreel_logic::brief_debug!(Character, |it|
    body: it.body,
    rising: it.rising,
    grounded: it.grounded,
);

impl Character {
    /// Adds one that stands on `feet`. It climbs slopes up to 45° and steps up to a quarter of its height.
    pub fn new(world: &mut World, feet: Vec3, radius: f32, height: f32) -> Result<Self, BodyError> {
        let collider = Collider::capsule(radius, height);
        let lift = Vec3::Y * ((height / 2.0).max(radius) + SKIN);
        let body = world.add(Body::kinematic(collider.clone()).at(Transform::at(feet + lift)))?;
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            ..Default::default()
        };
        let character = Self {
            body,
            shape: collider.0?,
            controller,
            lift,
            rising: 0.0,
            grounded: false,
            collisions: Vec::with_capacity(8),
        };
        Ok(character.step_height(height / 4.0))
    }

    /// Climbing steps up to another height.
    pub fn step_height(mut self, height: f32) -> Self {
        self.controller.autostep = Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(height),
            min_width: CharacterLength::Relative(0.25),
            include_dynamic_bodies: false,
        });
        self
    }

    /// Climbing slopes up to another angle, in radians, and sliding down steeper ones.
    pub fn steepest(mut self, angle: f32) -> Self {
        self.controller.max_slope_climb_angle = angle;
        self.controller.min_slope_slide_angle = angle;
        self
    }

    /// Its body, to recognise in contacts or to remove.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Where it stands, or the origin once its body is removed.
    pub fn feet(&self, world: &World) -> Smooth<Vec3> {
        world
            .transform(self.body)
            .map_or(Smooth::new(Vec3::ZERO), |place| {
                place.map(|place| place.translation - self.lift)
            })
    }

    /// Whether it is standing on something.
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    /// Leaves the ground at `speed`, if it is on it.
    pub fn jump(&mut self, speed: f32) {
        if self.grounded && speed.is_finite() {
            self.rising = speed;
        }
    }

    /// Walks at `velocity` and falls, for `seconds`. Call it once before each [`World::advance`].
    pub fn walk(&mut self, world: &mut World, velocity: Vec3, seconds: f32) {
        let world = &mut world.inner;
        let Some(&pose) = world
            .bodies
            .get(self.body.0)
            .filter(|_| (velocity * seconds).is_finite())
            .map(|body| body.position())
        else {
            return;
        };
        self.rising += world.gravity.y * seconds;
        self.collisions.clear();
        let wanted = (velocity + Vec3::Y * self.rising) * seconds;
        let filter = solids(Some(self.body));
        let moved = self.controller.move_shape(
            seconds,
            &world.query_pipeline_with_filter(filter),
            &*self.shape,
            &pose,
            theirs(wanted),
            |collision| self.collisions.push(collision),
        );
        self.grounded = moved.grounded && self.rising <= 0.0;
        if self.grounded || ours(moved.translation).y < wanted.y / 2.0 && self.rising > 0.0 {
            self.rising = 0.0;
        }
        let mut queries = world.broad_phase.as_query_pipeline_mut(
            world.narrow_phase.query_dispatcher(),
            &mut world.bodies,
            &mut world.colliders,
            filter,
        );
        self.controller.solve_character_collision_impulses(
            seconds,
            &mut queries,
            &*self.shape,
            MASS,
            &self.collisions,
        );
        world.bodies[self.body.0]
            .set_next_kinematic_translation(pose.translation + moved.translation);
    }
}
