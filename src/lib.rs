//! A game runtime for modest hardware, in which every play-through can be recorded and replayed.
//!
//! Implement [`Game`] and pass it to [`run`], as below. The [`guide`] teaches the rest.
//!
//! ```no_run
//! use tickreel::prelude::*;
//!
//! struct Dot(Smooth<Vec2>);
//!
//! impl Game for Dot {
//!     fn new(cx: &mut Context) -> Result<Self> {
//!         Ok(Self(Smooth::new(cx.size() / 2.0)))
//!     }
//!
//!     fn tick(&mut self, cx: &mut Context) -> Result<()> {
//!         self.0.set(cx.tick(), self.0.get() + cx.input().drag());
//!         Ok(())
//!     }
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.canvas().circle(self.0, 40.0, Color::hex(0xffb703));
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     tickreel::run::<Dot>()
//! }
//! ```

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod channel;
#[cfg(not(target_family = "wasm"))]
mod connect;
#[cfg(not(target_family = "wasm"))]
mod death;
mod entry;
#[cfg(not(target_family = "wasm"))]
mod error;
mod flags;
#[cfg(any(doc, doctest))]
pub mod guide;
#[cfg(not(target_family = "wasm"))]
mod host;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod internal;
mod launcher;
pub mod prelude;
mod privacy;
mod resim;
#[cfg(not(target_family = "wasm"))]
mod resume;
#[cfg(not(target_family = "wasm"))]
mod script;
#[cfg(not(target_family = "wasm"))]
mod services;
#[cfg(not(target_family = "wasm"))]
mod state;
#[cfg(not(target_family = "wasm"))]
pub mod testing;
#[cfg(not(target_family = "wasm"))]
mod verify;

#[cfg(all(feature = "_tools", target_family = "wasm"))]
#[doc(hidden)]
pub use browser::play_reels;
pub use flags::Flags;
pub use launcher::{Launcher, arguments, run};
pub use tickreel_kit2d::{actor, camera, light, screen, skeleton, sprite, tiles, time};
#[cfg(feature = "bake")]
pub use tickreel_kit3d::bake;
#[cfg(feature = "physics")]
pub use tickreel_kit3d::physics;
pub use tickreel_kit3d::{collision, cutscene, level, model, scene};
#[cfg(feature = "locale")]
pub use tickreel_kitui::locale;
pub use tickreel_kitui::{arcade, ui};
#[cfg(feature = "movie")]
pub use tickreel_logic::movie;
pub use tickreel_logic::{
    Config, Context, Error, Game, Mask, Pending, Properties, Property, Random, Result, Smooth,
    TouchControls, Tweakable,
};
pub use tickreel_logic::{
    asset, audio, diagnostics, draw, http, input, math, resource, storage, text,
};
pub use tickreel_protocol::{Cursor, Tick, WatchValue};

/// Compiles the first game.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
