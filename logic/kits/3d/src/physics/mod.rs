//! Rigid bodies, joints, collision queries and a character, on Rapier.
//!
//! Units are metres, seconds and kilograms. The same calls give the same bits on every machine.
//!
//! ```
//! use tickreel_kit3d::physics::{Body, Collider, World};
//! use tickreel_logic::{Tick, math::*};
//!
//! let mut world = World::new();
//! world.add(Body::fixed(Collider::cuboid(vec3(9.0, 1.0, 9.0))))?;
//! let barrel = world.add(Body::dynamic(Collider::cylinder(0.4, 1.0), 20.0).at(Transform::at(Vec3::Y * 3.0)))?;
//! for tick in 0..120 {
//!     world.advance(Tick(tick), 1.0 / 60.0);
//! }
//! assert!(world.touches(barrel).all(|touch| touch.normal.y > 0.9));
//! # Ok::<(), tickreel_kit3d::physics::BodyError>(())
//! ```

mod body;
mod capsule;
mod character;
mod clearance;
mod collider;
mod contact;
mod convert;
mod error;
mod forces;
mod id;
mod joint;
mod query;
mod rider;
mod scenery;
mod world;

pub use body::Body;
pub use character::Character;
pub use collider::{Collider, Overlap};
pub use contact::{Contact, Touch};
pub use error::BodyError;
pub use id::BodyId;
pub use joint::{Joint, JointId};
pub use query::{Hit, Query};
pub use world::World;
