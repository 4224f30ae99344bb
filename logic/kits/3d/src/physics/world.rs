//! The simulation, and the questions that it answers.

use std::fmt;

use rapier3d::math::Pose;
use rapier3d::prelude::{ColliderHandle, PhysicsWorld};
use tickreel_logic::math::{Transform, Vec3};
use tickreel_logic::{Smooth, Tick};

use super::contact::Collector;
use super::convert::{ours, theirs, to_place, to_pose};
use super::rider::Rider;
use super::{Body, BodyError, BodyId, Contact, Touch};
use crate::scene::NodeId;

/// The widest gap between bodies that still touch.
const NEAR: f32 = 0.005;

/// Bodies that fall and collide. Fast ones are swept, so they do not pass through thin walls.
///
/// ```
/// # use tickreel_kit3d::{collision::Ray, physics::*};
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let mut world = World::new();
/// let floor = world.add(Body::fixed(Collider::cuboid(vec3(9.0, 1.0, 9.0))))?;
///
/// world.advance(cx.tick(), cx.dt()); // In each tick
/// let under = world.query().cast_ray(Ray::new(Vec3::Y * 5.0, Vec3::NEG_Y), 10.0);
/// assert_eq!(under.map(|hit| hit.body), Some(floor));
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
pub struct World {
    pub(super) inner: PhysicsWorld,
    /// By each body's index.
    pub(super) places: Vec<Smooth<Transform>>,
    pub(super) contacts: Vec<Contact>,
    pub(super) riders: Vec<Rider>,
    /// The bodies that forces act on in the next step.
    pub(super) forced: Vec<BodyId>,
    /// The triggers that have moved since the last.
    moved: Vec<BodyId>,
    pub(super) driven: Vec<(BodyId, NodeId)>,
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bodies = self.inner.bodies.iter().map(|(handle, body)| {
            let print = move |f: &mut fmt::Formatter<'_>| {
                f.debug_struct("Body")
                    .field("position", &ours(body.translation()))
                    .field("rotation", &to_place(body.position()).rotation)
                    .field("velocity", &ours(body.linvel()))
                    .finish()
            };
            (handle.into_raw_parts().0, fmt::from_fn(print))
        });
        f.write_str("World(")?;
        f.debug_map().entries(bodies).finish()?;
        f.write_str(")")
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// An empty world with the Earth's gravity.
    pub fn new() -> Self {
        Self {
            inner: PhysicsWorld::new(),
            places: Vec::new(),
            contacts: Vec::new(),
            riders: Vec::new(),
            forced: Vec::new(),
            moved: Vec::new(),
            driven: Vec::new(),
        }
    }

    /// The acceleration of a falling body.
    pub fn gravity(&self) -> Vec3 {
        ours(self.inner.gravity)
    }

    /// Changes gravity, and wakes every body.
    pub fn set_gravity(&mut self, gravity: Vec3) {
        if gravity.is_finite() {
            self.inner.gravity = theirs(gravity);
            self.inner.wake_up_all(true);
        }
    }

    /// Adds a [`Body`] or a level's [`Block`](crate::level::Block). Queries find it from the next step.
    pub fn add(&mut self, body: impl Into<Body>) -> Result<BodyId, BodyError> {
        let (body, collider) = body.into().build()?;
        let id = BodyId(self.inner.insert(body, collider).0);
        let place = Smooth::new(to_place(self.inner.bodies[id.0].position()));
        self.places
            .resize(self.places.len().max(id.index() + 1), place);
        self.places[id.index()] = place;
        Ok(id)
    }

    /// Takes a body away.
    pub fn remove(&mut self, body: BodyId) {
        self.inner.remove_body(body.0);
        self.riders.retain(|it| it.body != body);
        self.driven.retain(|it| it.0 != body);
    }

    /// Simulates one tick: `world.advance(cx.tick(), cx.dt())`.
    pub fn advance(&mut self, tick: Tick, seconds: f32) {
        self.contacts.clear();
        if seconds > 0.0 && seconds.is_finite() {
            self.inner.integration_parameters.dt = seconds;
            for rider in &mut self.riders {
                rider.before_step(&self.inner);
            }
            self.inner
                .step_with_events(&(), &Collector((&mut self.contacts).into()));
            for (handle, body) in self.inner.active_bodies() {
                self.places[BodyId(handle).index()].set(tick, to_place(body.position()));
            }
            for id in self.moved.drain(..) {
                if let Some(body) = self.inner.bodies.get(id.0) {
                    self.places[id.index()].set(tick, to_place(body.position()));
                }
            }
            for id in self.forced.drain(..) {
                if let Some(body) = self.inner.bodies.get_mut(id.0) {
                    body.reset_forces(false);
                    body.reset_torques(false);
                }
            }
            // Rapier sees only the loose bodies that come within a character's gap, so its word is not wanted.
            let is_rider = |body: &BodyId| self.riders.iter().any(|it| it.body == *body);
            self.contacts
                .retain(|it| it.trigger || !it.bodies.iter().any(is_rider));
            for index in 0..self.riders.len() {
                let (earlier, later) = self.riders.split_at_mut(index);
                let rider = &mut later[0];
                let is_told = |body| earlier.iter().any(|it| it.body == body);
                rider.after_step(&mut self.inner, &mut self.contacts, is_told);
                let pose = self.inner.bodies[rider.body.0].position();
                self.places[rider.body.index()].set(tick, to_place(pose));
            }
        }
    }

    /// What began or ceased to touch in the last step.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Where a body is, ready to draw.
    pub fn transform(&self, body: BodyId) -> Option<Smooth<Transform>> {
        self.inner
            .bodies
            .contains(body.0)
            .then(|| self.places[body.index()])
    }

    /// Has a kinematic body or a trigger reach `place` in the next step. A kinematic one pushes what
    /// is in its way, and carries what is on it. Any other body needs [`teleport`](Self::teleport).
    pub fn move_to(&mut self, id: BodyId, place: Transform) {
        let Some(body) = self
            .inner
            .bodies
            .get_mut(id.0)
            .filter(|_| place.to_matrix().is_finite())
        else {
            return;
        };
        if body.is_kinematic() {
            body.set_next_kinematic_position(to_pose(place));
        } else if body
            .colliders()
            .iter()
            .all(|&it| self.inner.colliders[it].is_sensor())
        {
            body.set_position(to_pose(place), true);
            self.moved.push(id);
        } else {
            log::warn!("`move_to` cannot move {id:?}, which is neither kinematic nor a trigger");
        }
    }

    /// Puts a body somewhere else at once. A character's body stops falling, and is lifted out of
    /// any ground that its middle is put on.
    pub fn teleport(&mut self, id: BodyId, place: Transform) {
        if let Some(body) = self
            .inner
            .bodies
            .get_mut(id.0)
            .filter(|_| place.to_matrix().is_finite())
        {
            body.set_position(to_pose(place), true);
            if let Some(rider) = self.riders.iter_mut().find(|it| it.body == id) {
                rider.arrive(&mut self.inner);
            }
            self.places[id.index()].teleport(to_place(self.inner.bodies[id.0].position()));
        }
    }

    /// Every place where a body is touching a solid one, as of the last step.
    pub fn touches(&self, body: BodyId) -> impl Iterator<Item = Touch> {
        let rider = self.riders.iter().find(|it| it.body == body);
        let own = self
            .inner
            .bodies
            .get(body.0)
            .filter(|_| rider.is_none())
            .and_then(|it| it.colliders().first());
        let pairs = own.into_iter().flat_map(|&own| {
            self.inner
                .contact_pairs_with(own)
                .map(move |pair| (own, pair))
        });
        let solved = pairs.flat_map(move |(own, pair)| {
            let (other, side) = if pair.collider1 == own {
                (pair.collider2, -1.0)
            } else {
                (pair.collider1, 1.0)
            };
            pair.manifolds().iter().flat_map(move |manifold| {
                let placed = move |collider: ColliderHandle, part: Option<&Pose>, local| {
                    let local = part.map_or(local, |it| it.transform_point(local));
                    ours(
                        self.inner.colliders[collider]
                            .position()
                            .transform_point(local),
                    )
                };
                // Rapier keeps a contact's own distance for as long as the two hardly move.
                manifold.points.iter().filter_map(move |it| {
                    let first = placed(pair.collider1, manifold.subshape_pos1(), it.local_p1);
                    let second = placed(pair.collider2, manifold.subshape_pos2(), it.local_p2);
                    let normal = ours(manifold.data.normal);
                    let touch = Touch {
                        body: self.owner(other)?,
                        point: first.midpoint(second),
                        normal: normal * side,
                        depth: (first - second).dot(normal),
                    };
                    (touch.depth > -NEAR).then_some(touch)
                })
            })
        });
        solved.chain(rider.into_iter().flat_map(|it| it.touches.iter().copied()))
    }

    pub(super) fn owner(&self, collider: ColliderHandle) -> Option<BodyId> {
        self.inner.colliders.get(collider)?.parent().map(BodyId)
    }
}
