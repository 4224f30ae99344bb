//! Rigid bodies, collision queries and a character controller, on Rapier.
//!
//! Units are metres, seconds and kilograms. The same calls give the same bits on every machine.

mod body;
mod character;
mod contact;
mod convert;
mod id;
mod world;

pub use body::{Body, BodyError, Collider};
pub use character::Character;
pub use contact::Contact;
pub use id::BodyId;
pub use world::{Hit, World};
