//! Rays, boxes and frustums: the geometric questions that need no physics world.

mod aabb;
mod bvh;
mod frustum;
mod ray;

pub use aabb::Aabb;
pub(crate) use bvh::Bvh;
pub use frustum::Frustum;
pub use ray::Ray;
