//! Tickreel's 3D kit: models, scenes, levels, cutscenes, physics and baked light.
//!
//! It is built on the same public API as any game. Games use it through the `tickreel` crate.

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

#[cfg(feature = "bake")]
pub mod bake;
pub mod collision;
pub mod cutscene;
pub mod level;
mod lines;
pub mod model;
#[cfg(feature = "physics")]
pub mod physics;
pub mod scene;
