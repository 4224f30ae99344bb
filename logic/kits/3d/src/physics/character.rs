//! A capsule that walks, climbs steps, slides along walls and jumps.

use rapier3d::prelude::PhysicsWorld;
use tickreel_logic::math::{PI, Transform, Vec3, cos};
use tickreel_logic::{Mask, Smooth};

use super::capsule::{Capsule, Mover};
use super::convert::{groups, ours, theirs};
use super::rider::Rider;
use super::{Body, BodyError, BodyId, Collider, Touch, World};

/// The widest gap that is kept between the capsule and everything else.
const GAP: f32 = 0.02;
/// The hardest that it pushes a loose body, in newtons.
const STRENGTH: f32 = 1500.0;
/// The most pieces that one tick's walk is cut into.
const STRIDES: f32 = 32.0;

/// An upright capsule that the player steers. It climbs steps, slides off steep ground, rides on what
/// moves and pushes what is loose. Triggers notice it, and [`World::contacts`] tells what it meets.
///
/// ```
/// use tickreel_kit3d::physics::{Body, Character, Collider, World};
/// use tickreel_logic::{Tick, math::*};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Collider::cuboid(vec3(20.0, 1.0, 20.0))))?;
/// let mut hero = Character::new(&mut world, vec3(0.0, 0.5, 0.0), 0.4, 1.8)?;
/// for tick in 0..60 {
///     hero.walk(&mut world, Vec3::X * 3.0, 1.0 / 60.0);
///     world.advance(Tick(tick), 1.0 / 60.0);
/// }
/// assert!(hero.is_grounded() && hero.feet(&world).get().x > 2.9);
/// # Ok::<(), tickreel_kit3d::physics::BodyError>(())
/// ```
pub struct Character {
    body: BodyId,
    capsule: Capsule,
    rising: f32,
    ground: Option<Touch>,
}

tickreel_logic::brief_debug!(Character, |it|
    body: it.body,
    rising: it.rising,
    grounded: it.is_grounded(),
);

impl Character {
    /// Adds one that stands on `feet`. It climbs slopes up to 45° and steps up to a quarter of its height.
    pub fn new(world: &mut World, feet: Vec3, radius: f32, height: f32) -> Result<Self, BodyError> {
        let gap = GAP.min(radius / 10.0);
        let capsule = Capsule {
            radius,
            lift: (height / 2.0).max(radius) + gap,
            gap,
            step_height: height / 4.0,
            flattest: cos(PI / 4.0),
        };
        let middle = Transform::at(feet + Vec3::Y * capsule.lift);
        let body = world.add(Body::kinematic(Collider::capsule(radius, height)).at(middle))?;
        world.riders.push(Rider::new(body, capsule));
        Ok(Self {
            body,
            capsule,
            rising: 0.0,
            ground: None,
        })
    }

    /// Climbing steps up to another height.
    pub fn step_height(mut self, height: f32) -> Self {
        self.capsule.step_height = height.max(0.0);
        self
    }

    /// Climbing slopes up to another angle, in radians, and sliding down steeper ones.
    pub fn steepest(mut self, angle: f32) -> Self {
        self.capsule.flattest = cos(angle);
        self
    }

    /// Puts it on other layers, as [`Body::layers`] does.
    pub fn set_layers(&self, world: &mut World, own: Mask, meets: Mask) {
        for &collider in world
            .inner
            .bodies
            .get(self.body.0)
            .map_or(&[][..], |it| it.colliders())
        {
            world.inner.colliders[collider].set_collision_groups(groups([own, meets]));
        }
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
                place.map(|place| place.translation - Vec3::Y * self.capsule.lift)
            })
    }

    /// Whether it is standing on something that is not too steep.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// What it is standing on. [`World::touches`] has the walls too.
    pub fn ground(&self) -> Option<Touch> {
        self.ground
    }

    /// How far its ground turned it about y in the last step, in radians: add this to the way that it faces.
    pub fn ground_turn(&self, world: &World) -> f32 {
        let rider = world.riders.iter().find(|it| it.body == self.body);
        rider.map_or(0.0, |it| it.turned)
    }

    /// How fast it is going up. It is below 0 in a fall.
    pub fn vertical_speed(&self) -> f32 {
        self.rising
    }

    /// Changes that, on the ground or off it: for a double jump, a spring, or a jump that is cut short.
    pub fn set_vertical_speed(&mut self, speed: f32) {
        if speed.is_finite() {
            self.rising = speed;
        }
    }

    /// Leaves the ground at `speed`, if it is on it.
    pub fn jump(&mut self, speed: f32) {
        if self.is_grounded() {
            self.set_vertical_speed(speed);
        }
    }

    /// Stands it on `feet` at once, at rest.
    pub fn teleport(&mut self, world: &mut World, feet: Vec3) {
        world.teleport(self.body, Transform::at(feet + Vec3::Y * self.capsule.lift));
        self.rising = 0.0;
        self.ground = None;
    }

    /// Walks at `velocity` and falls, for `seconds`. Call it once before each [`World::advance`].
    pub fn walk(&mut self, world: &mut World, velocity: Vec3, seconds: f32) {
        let rider = world.riders.iter_mut().find(|it| it.body == self.body);
        let Some(rider) = rider.filter(|_| (velocity * seconds).is_finite() && seconds > 0.0)
        else {
            return;
        };
        let world = &mut world.inner;
        let gravity = world.gravity.y;
        if std::mem::take(&mut rider.teleported) {
            self.rising = 0.0;
        }
        // With no gravity, or lifted by the game, it is not held to the ground.
        if rider
            .ground
            .take_if(|_| self.rising + velocity.y > 0.0 || gravity >= 0.0)
            .is_some()
        {
            self.rising += rider.carried.y.max(0.0);
        }
        let mover = Mover::new(world, self.body, self.capsule);
        let mut at = mover.free(ours(world.bodies[self.body.0].translation()));
        let first = rider.met.len();
        let drift = if rider.ground.is_some() {
            Vec3::ZERO
        } else {
            rider.carried
        };
        let travel = (velocity + drift).with_y(0.0) * seconds;
        let strides = (travel.length() * 2.0 / self.capsule.radius)
            .ceil()
            .clamp(1.0, STRIDES);
        for _ in 0..strides as u32 {
            (at, rider.ground) = match rider.ground {
                Some(ground) => mover.walk(at, ground, travel / strides, &mut rider.met),
                None => (mover.slide(at, travel / strides, &mut rider.met), None),
            };
        }
        rider.wish = velocity + Vec3::Y * self.rising;
        let mut stopped = rider.ground.is_some();
        if !stopped {
            let height = (self.rising + velocity.y + gravity * seconds / 2.0) * seconds;
            self.rising += gravity * seconds;
            (at, rider.ground, stopped) = mover.fall(at, height, travel, &mut rider.met);
        }
        if stopped {
            self.rising = 0.0;
        }
        self.ground = rider.ground;
        rider.capsule = self.capsule;
        for touch in rider.met[first..].chunk_by(|a, b| a.body == b.body) {
            if self
                .ground
                .is_none_or(|ground| ground.body != touch[0].body)
            {
                shove(world, touch[0], velocity, seconds);
            }
        }
        world.bodies[self.body.0].set_next_kinematic_translation(theirs(at));
    }
}

/// Brings a loose body up to the pace of whoever is walking into it, strength allowing.
fn shove(world: &mut PhysicsWorld, touch: Touch, velocity: Vec3, seconds: f32) {
    if world.bodies[touch.body.0].is_dynamic() {
        let body = &mut world.bodies[touch.body.0];
        let way = -touch.normal.with_y(0.0).normalize_or_zero();
        let lag = (velocity - ours(body.linvel())).dot(way).max(0.0);
        body.apply_impulse(
            theirs(way * (lag * body.mass()).min(STRENGTH * seconds)),
            true,
        );
    }
}
