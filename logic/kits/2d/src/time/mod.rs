//! Things that unfold over ticks. Each is a plain value, so one kept in an actor or a state sleeps
//! and ends with its owner.

mod ease;
mod machine;
mod timer;
mod tween;

pub use ease::{Curve, Ease};
pub use machine::StateMachine;
pub use timer::Timer;
pub use tween::Tween;
