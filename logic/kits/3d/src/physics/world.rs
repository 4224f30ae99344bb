//! The simulation, and the questions that it answers.

use std::fmt;

use rapier3d::prelude::{ColliderHandle, PhysicsWorld, QueryFilter};
use tickreel_logic::math::{Transform, Vec3};
use tickreel_logic::{Smooth, Tick};

use super::BodyId;
use super::contact::Collector;
use super::convert::{ours, theirs, to_place, to_pose};
use super::{Body, BodyError, Collider, Contact};
use crate::collision::Ray;

/// What a ray met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body.
    pub body: BodyId,
    /// How far along the ray.
    pub distance: f32,
    /// Where.
    pub point: Vec3,
    /// The way that the surface faces there.
    pub normal: Vec3,
}

/// Bodies that fall and collide. Fast ones are swept, so they do not pass through thin walls.
pub struct World {
    pub(super) inner: PhysicsWorld,
    /// By each body's index.
    places: Vec<Smooth<Transform>>,
    contacts: Vec<Contact>,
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
    }

    /// Simulates one tick: `world.step(cx.tick(), cx.dt())`.
    pub fn advance(&mut self, tick: Tick, seconds: f32) {
        self.contacts.clear();
        if seconds > 0.0 && seconds.is_finite() {
            self.inner.integration_parameters.dt = seconds;
            self.inner
                .step_with_events(&(), &Collector((&mut self.contacts).into()));
            for (handle, body) in self.inner.active_bodies() {
                self.places[BodyId(handle).index()].set(tick, to_place(body.position()));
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

    /// How fast a body is moving.
    pub fn velocity(&self, body: BodyId) -> Option<Vec3> {
        self.inner
            .bodies
            .get(body.0)
            .map(|body| ours(body.linvel()))
    }

    /// Changes how fast a body is moving.
    pub fn set_velocity(&mut self, body: BodyId, velocity: Vec3) {
        if let Some(body) = self
            .inner
            .bodies
            .get_mut(body.0)
            .filter(|_| velocity.is_finite())
        {
            body.set_linvel(theirs(velocity), true);
        }
    }

    /// Strikes a body at a point in the world, with an impulse in newton seconds.
    pub fn push(&mut self, body: BodyId, impulse: Vec3, point: Vec3) {
        if let Some(body) = self
            .inner
            .bodies
            .get_mut(body.0)
            .filter(|_| (impulse + point).is_finite())
        {
            body.apply_impulse_at_point(theirs(impulse), theirs(point), true);
        }
    }

    /// Has a kinematic body reach `place` in the next step, pushing what is in its way.
    pub fn move_to(&mut self, body: BodyId, place: Transform) {
        if let Some(body) = self
            .inner
            .bodies
            .get_mut(body.0)
            .filter(|_| place.to_matrix().is_finite())
        {
            body.set_next_kinematic_position(to_pose(place));
        }
    }

    /// Puts a body somewhere else at once.
    pub fn teleport(&mut self, id: BodyId, place: Transform) {
        if let Some(body) = self
            .inner
            .bodies
            .get_mut(id.0)
            .filter(|_| place.to_matrix().is_finite())
        {
            body.set_position(to_pose(place), true);
            self.places[id.index()].teleport(to_place(body.position()));
        }
    }

    /// The first solid body within `range` along `ray`, other than `ignored`.
    pub fn cast_ray(&self, ray: Ray, range: f32, ignored: Option<BodyId>) -> Option<Hit> {
        let cast = rapier3d::prelude::Ray::new(theirs(ray.origin()), theirs(ray.direction()));
        let (collider, hit) =
            self.inner
                .cast_ray_and_get_normal(&cast, range, true, solids(ignored))?;
        Some(Hit {
            body: self.owner(collider)?,
            distance: hit.time_of_impact,
            point: ray.at(hit.time_of_impact),
            normal: ours(hit.normal),
        })
    }

    /// The solid bodies that `collider` would overlap at `place`.
    pub fn overlapping<'a>(
        &'a self,
        collider: &'a Collider,
        place: Transform,
    ) -> impl Iterator<Item = BodyId> {
        let found = collider.0.iter().flat_map(move |shape| {
            self.inner
                .intersect_shape(to_pose(place), &**shape, solids(None))
        });
        found.filter_map(|(collider, _)| self.owner(collider))
    }

    fn owner(&self, collider: ColliderHandle) -> Option<BodyId> {
        self.inner.colliders.get(collider)?.parent().map(BodyId)
    }
}

pub(super) fn solids(ignored: Option<BodyId>) -> QueryFilter<'static> {
    QueryFilter {
        exclude_rigid_body: ignored.map(|body| body.0),
        ..QueryFilter::new().exclude_sensors()
    }
}
