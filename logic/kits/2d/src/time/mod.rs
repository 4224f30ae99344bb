//! Things that unfold over ticks. Each is a plain value, so one kept in an actor or a state sleeps
//! and ends with its owner.
//!
//! ```
//! # use tickreel_kit2d::time::*;
//! let mut spawn = Timer::every(60);
//! assert_eq!((0..180).filter(|_| spawn.tick()).count(), 3);
//! ```

mod ease;
mod machine;
mod timer;
mod tween;

pub use ease::{Curve, Ease};
pub use machine::StateMachine;
pub use timer::Timer;
pub use tween::Tween;
