//! Asking what lies along a ray, in the way of a shape, or inside one.

use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::QueryFilter;
use tickreel_logic::Mask;
use tickreel_logic::math::{Transform, Vec3};

use super::convert::{groups, ours, theirs};
use super::{BodyId, Collider, World};
use crate::collision::Ray;

/// What a ray or a moving shape met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body.
    pub body: BodyId,
    /// How far it had gone.
    pub distance: f32,
    /// Where.
    pub point: Vec3,
    /// The way that the surface faces there.
    pub normal: Vec3,
}

/// A question about a world's solid bodies, as they were after the last step.
#[derive(Clone, Copy)]
#[must_use]
pub struct Query<'a> {
    world: &'a World,
    filter: QueryFilter<'static>,
}

impl std::fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Query").finish_non_exhaustive()
    }
}

impl<'a> Query<'a> {
    /// Leaving out one body.
    pub fn ignoring(mut self, body: impl Into<Option<BodyId>>) -> Self {
        self.filter.exclude_rigid_body = body.into().map(|body| body.0);
        self
    }

    /// Only about bodies on these layers.
    pub fn layers(mut self, layers: Mask) -> Self {
        self.filter.groups = Some(groups([Mask::ALL, layers]));
        self
    }

    /// The first body within `range` along `ray`.
    pub fn cast_ray(self, ray: Ray, range: f32) -> Option<Hit> {
        let cast = rapier3d::prelude::Ray::new(theirs(ray.origin()), theirs(ray.direction()));
        let (collider, hit) =
            self.world
                .inner
                .cast_ray_and_get_normal(&cast, range, true, self.filter)?;
        Some(Hit {
            body: self.world.owner(collider)?,
            distance: hit.time_of_impact,
            point: ray.at(hit.time_of_impact),
            normal: ours(hit.normal),
        })
    }

    /// The first body that `collider` would meet, going by `travel` from `place`.
    pub fn cast_shape(self, collider: &Collider, place: Transform, travel: Vec3) -> Option<Hit> {
        let (shape, pose) = collider.placed(place)?;
        let options = ShapeCastOptions::with_max_time_of_impact(travel.length());
        let direction = theirs(travel.try_normalize()?);
        let (collider, hit) =
            self.world
                .inner
                .cast_shape(&pose, direction, &**shape, options, self.filter)?;
        Some(Hit {
            body: self.world.owner(collider)?,
            distance: hit.time_of_impact,
            point: ours(hit.witness1),
            normal: ours(hit.normal1),
        })
    }

    /// The bodies that `collider` would overlap at `place`.
    pub fn overlapping(
        self,
        collider: &'a Collider,
        place: Transform,
    ) -> impl Iterator<Item = BodyId> {
        let found = collider
            .placed(place)
            .into_iter()
            .flat_map(move |(shape, pose)| {
                self.world
                    .inner
                    .intersect_shape(pose, &**shape, self.filter)
            });
        found.filter_map(move |(collider, _)| self.world.owner(collider))
    }
}

impl World {
    /// Starts a question about all the solid bodies.
    pub fn query(&self) -> Query<'_> {
        Query {
            world: self,
            filter: QueryFilter::new().exclude_sensors(),
        }
    }

    /// Short for [`Query::cast_ray`], leaving out `ignored`.
    pub fn cast_ray(&self, ray: Ray, range: f32, ignored: Option<BodyId>) -> Option<Hit> {
        self.query().ignoring(ignored).cast_ray(ray, range)
    }

    /// Short for [`Query::overlapping`].
    pub fn overlapping<'a>(
        &'a self,
        collider: &'a Collider,
        place: Transform,
    ) -> impl Iterator<Item = BodyId> {
        self.query().overlapping(collider, place)
    }
}
