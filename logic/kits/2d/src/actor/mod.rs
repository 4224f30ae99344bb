//! The things that move about in a 2D game, and what they run into.

mod broad_phase;
mod changes;
mod collide;
mod id;
mod instance;
mod neighbours;
mod overlay;
mod set;

pub use changes::Changes;
pub use id::ActorId;
pub use instance::{Actor, Outside};
pub use neighbours::Neighbours;
pub use set::Actors;

#[cfg(test)]
mod tests;
