//! Driving a game: what a program that hosts one needs, and a game itself does not.

mod runtime;
mod settings;
mod ticker;
mod watcher;

pub use runtime::{Failure, Journal, Runtime};
pub use settings::Settings;
pub use ticker::{Clock, SystemClock, Ticker};
pub use watcher::Watcher;
