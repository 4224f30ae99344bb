//! The game's side of Tickreel: ticks, input, drawing and assets.
//!
//! Everything here is a function of the events that a game is given. Games use it through the
//! `tickreel` crate.

#![forbid(unsafe_code)]

pub mod asset;
pub mod audio;
mod config;
mod context;
pub mod draw;
mod game;
pub mod host;
pub mod input;
pub mod math;
mod random;
pub mod resource;
pub mod screen;
mod smooth;

pub use config::Config;
pub use context::Context;
pub use game::{Error, Game, Result};
pub use random::Random;
pub use smooth::Smooth;
