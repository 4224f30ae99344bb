//! Tickreel's commands turned into GL calls and sound.

pub mod audio;
mod es1;
mod es2;
pub mod gl;
mod render;

pub use render::{FrameStats, RenderError, Renderer, ShaderError};
mod video;
