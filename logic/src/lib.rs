//! The game's side of Tickreel: ticks, input, drawing and assets.
//!
//! Everything here is a function of the events that a game is given. Games use it through the
//! `tickreel` crate.

#![forbid(unsafe_code)]

pub mod asset;
pub mod audio;
mod config;
mod context;
pub mod diagnostics;
pub mod draw;
mod game;
pub mod host;
pub mod http;
pub mod input;
pub mod kit;
mod mask;
pub mod math;
#[cfg(feature = "movie")]
pub mod movie;
mod pending;
mod properties;
mod random;
pub mod resource;
mod smooth;
pub mod storage;
pub mod text;
mod touch;

pub use config::Config;
pub use context::{Context, Orientation, Tweakable};
pub use game::{Error, Game, Result};
pub use mask::Mask;
pub use pending::Pending;
pub use properties::{Properties, Property};
pub use random::Random;
pub use smooth::Smooth;
pub use tickreel_protocol::{Cursor, Tick, WatchValue};
pub use touch::TouchControls;
