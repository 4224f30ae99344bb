//! The things that move about in a 2D game, and what they run into.
//!
//! ```
//! # use tickreel_kit2d::actor::*;
//! # use tickreel_logic::{Mask, draw::*, math::*};
//! let mut actors = Actors::with_capacity(100);
//! let bat = Actor::new((), Vec2::splat(8.0)).look(Sprite::solid(Color::WHITE));
//! actors.spawn(bat.at(vec2(40.0, 20.0)));
//! actors.end_tick();
//! assert_eq!(actors.count(Mask::ALL), 1);
//! ```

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
