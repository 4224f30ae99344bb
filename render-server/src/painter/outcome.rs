//! What a painter reports: errors, notices and totals.

use glam::UVec2;
use tickreel_backends::gl::Api;
use tickreel_backends::{RenderError, ShaderError};
use tickreel_protocol::resource::MAX_TEXTURE_SIDE;

use super::ATTEMPTS;

/// Why a painter could not do as asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PaintError {
    /// The frame breaks a rule, and none of it was drawn. The next may still be.
    #[error("the frame was refused: {0}")]
    Refused(RenderError),
    /// This build lacks a feature that the frame needs.
    #[error(transparent)]
    Unsupported(RenderError),
    /// No surface can be this large.
    #[error("a picture of {}x{} is too large: each side can be up to {MAX_TEXTURE_SIDE}", .0.x, .0.y)]
    TooLarge(UVec2),
    /// There is no display, window or off-screen surface to draw on.
    #[error("nothing to draw on: {0}")]
    Surface(String),
    /// The renderer cannot run on this driver.
    #[error("the {api} renderer cannot run: {cause}")]
    Start {
        /// The last renderer tried.
        api: Api,
        /// What the driver said.
        cause: String,
    },
    /// Each new context was lost in its turn.
    #[error("the GL context was lost {ATTEMPTS} times in a row")]
    KeepsLosingContext,
    /// There is no picture to read.
    #[error("no frame has been drawn on this surface yet")]
    NothingDrawn,
    /// The GL log is incomplete.
    #[error("cannot write the GL log: {0}")]
    Log(#[source] std::io::Error),
}

/// Something that the game runs on through, but that its maker should hear of.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Notice {
    /// A custom shader did not compile.
    #[error(transparent)]
    Shader(ShaderError),
    /// ES2 failed for this reason, and ES1 has taken over.
    #[error("moving to the ES1 renderer: {0}")]
    MovedToEs1(String),
}

/// A painter's figures so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The renderer in use. It displays as `es1` or `es2`.
    pub backend: Api,
    /// The context's `GL_VERSION`.
    pub gl_version: String,
    /// Draw calls in the last frame.
    pub draw_calls: u32,
    /// Contexts lost, whether by accident or on request.
    pub context_losses: u64,
    /// Errors from `glGetError`. Where the recording GL runs, every call that it rejects.
    pub gl_errors: u64,
}
