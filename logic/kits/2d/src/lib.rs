//! Tickreel's 2D kit: sprites, skeletons, cameras, tile maps, actors, timers and screens.
//!
//! It is built on the public API of `tickreel-logic`. Games use it through the `tickreel` crate.

#![forbid(unsafe_code)]

pub mod actor;
pub mod camera;
pub mod light;
pub mod screen;
pub mod skeleton;
pub mod sprite;
pub mod tiles;
pub mod time;
