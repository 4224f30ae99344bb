//! Games and scenes made with Tickreel's public API. Their art and sound are made in code.

pub mod cubes;
pub mod field;
pub mod lantern;
#[cfg(feature = "menus")]
pub mod menus;
#[cfg(feature = "physics")]
pub mod physics;
pub mod platformer;
mod props;
pub mod scenes;
#[cfg(feature = "services")]
pub mod services;
pub mod shooter;
pub mod snake;
pub mod sprites;
pub mod synth;
#[cfg(feature = "village")]
pub mod village;
