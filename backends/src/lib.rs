//! Tickreel's commands turned into GL calls and sound.
//!
//! This is a part of the `tickreel` crate. What that does not re-export may change in any release.

pub mod audio;
mod es1;
mod es2;
pub mod gl;
mod render;

pub use render::{FrameStats, RenderError, Renderer, ShaderError};
mod video;
