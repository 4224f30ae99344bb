//! Tickreel's commands turned into GL calls and sound.
//!
//! This is a part of the `tickreel` crate. What that does not re-export may change in any release.

pub mod audio;
pub mod gl;
mod render;
#[cfg(feature = "movie")]
mod video;

pub use render::{FrameStats, RenderError, Renderer, ShaderError};
