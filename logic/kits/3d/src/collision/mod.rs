//! Rays, boxes and frustums: the geometric questions that need no physics world.
//!
//! ```
//! # use tickreel_kit3d::collision::*;
//! # use tickreel_logic::{math::*};
//! let target = Aabb::centered(vec3(0.0, 0.0, -5.0), Vec3::splat(2.0));
//! assert_eq!(Ray::new(Vec3::ZERO, Vec3::NEG_Z).hit_aabb(target), Some(4.0));
//! ```

mod aabb;
mod bvh;
mod frustum;
mod ray;

pub use aabb::Aabb;
pub(crate) use bvh::Bvh;
pub use frustum::Frustum;
pub use ray::Ray;
