//! Driving a game: what a program that hosts one needs, and a game itself does not.

mod any_game;
mod configured;
mod session;
mod watcher;

pub use any_game::{AnyGame, Constructor};
pub use configured::Configured;
pub use session::{Failure, Journal, Session};
pub use watcher::Watcher;

pub use crate::asset::journal_sink::JournalSink;
pub use crate::asset::loader::{Executor, Job};
pub use crate::context::TweakListener;
