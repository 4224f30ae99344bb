//! What a node of a graph shows.

use tickreel_logic::Smooth;
use tickreel_logic::draw::{Scene, Solid};
use tickreel_logic::math::Transform;

use crate::collision::{Aabb, Ray};
use crate::model::{Animator, Model};

/// What a node of a [`Graph`](super::Graph) shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Look {
    /// Nothing: the node groups others, or is a pivot.
    Nothing,
    /// A mesh, with the box that holds it. Picking finds the box.
    Solid(Solid, Aabb),
    /// A model at rest.
    Model(Model),
    /// A model in motion, which the game steers through [`animator_mut`](super::Graph::animator_mut).
    Animated(Box<Animator>),
}

impl Look {
    pub(super) fn bounds(&self) -> Aabb {
        match self {
            Self::Nothing => Aabb::EMPTY,
            Self::Solid(_, bounds) => *bounds,
            Self::Model(model) => model.bounds(),
            Self::Animated(animator) => animator.bounds(),
        }
    }

    #[inline]
    pub(super) fn draw(&self, scene: &mut Scene<'_>, place: Smooth<Transform>) {
        match self {
            Self::Nothing => {}
            Self::Solid(solid, _) => scene.mesh(*solid, place),
            Self::Model(model) => model.draw(scene, place),
            Self::Animated(animator) => animator.draw(scene, place),
        }
    }

    pub(super) fn hit(&self, ray: Ray, place: Transform) -> Option<f32> {
        match self {
            Self::Nothing => None,
            Self::Solid(_, bounds) => {
                let inverse = place.to_matrix().inverse();
                let direction = inverse.transform_vector3(ray.direction());
                let distance = Ray::new(inverse.transform_point3(ray.origin()), direction)
                    .hit_aabb(*bounds)?;
                Some(distance / direction.length()).filter(|distance| distance.is_finite())
            }
            Self::Model(model) => model.hit(ray, place),
            Self::Animated(animator) => animator.hit(ray, place),
        }
    }
}

impl From<Model> for Look {
    fn from(model: Model) -> Self {
        Self::Model(model)
    }
}

impl From<Animator> for Look {
    fn from(animator: Animator) -> Self {
        Self::Animated(Box::new(animator))
    }
}
