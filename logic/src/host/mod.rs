//! Driving a game: what a program that hosts one needs, and a game itself does not.

mod configured;
mod runtime;
mod ticker;
mod watcher;

pub use configured::Configured;
pub use runtime::{Failure, Journal, Runtime};
pub use ticker::{Clock, SystemClock, Ticker};
pub use watcher::Watcher;
