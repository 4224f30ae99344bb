//! What can go wrong while drawing.

use tickreel_protocol::resource::FrameError;
use tickreel_protocol::{Handle, Shader};

/// The most bytes of commands that a frame's lists may stand for, so that a short frame cannot ask
/// for any amount of memory.
pub(super) const MAX_LISTED_BYTES: usize = 256 << 20;

/// The most memory for targets and baked textures. Unlike images, they cost a stream only a few
/// bytes each, however large they are.
pub(super) const MAX_DRAWN_BYTES: u64 = 2 << 30;

/// Why a frame was not drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The frame breaks a rule. The renderer can go on to the next one.
    #[error(transparent)]
    Frame(FrameError),
    /// The frame's lists stand for too much drawing. The renderer can go on to the next one.
    #[error("the lists in one frame hold more than {} MiB of commands", MAX_LISTED_BYTES >> 20)]
    TooManyLists,
    /// Targets and baked textures take too much memory. Frames are drawn again once some are destroyed.
    #[error("render targets and baked textures take more than {} MiB together", MAX_DRAWN_BYTES >> 20)]
    TooManyTargets,
    /// A texture is a movie, and there is no decoder.
    #[error("a movie cannot be shown: this program was built without Tickreel's `movie` feature")]
    NoMovies,
    /// The driver refused one of the renderer's own shaders.
    #[error("a built-in shader failed: {0}")]
    Shader(String),
    /// The driver refused to draw to a texture.
    #[error("the driver cannot draw to a render target")]
    Target,
    /// The driver gave no new object.
    #[error("the driver is out of memory")]
    Exhausted,
    /// The context was lost while the renderer was starting. Later, ask `Gl::is_lost`.
    #[error("the context is lost")]
    Lost,
}

/// A custom shader that did not compile. Its fallback is drawn instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("shader {}{}: {message}", name.clone().unwrap_or_else(|| shader.id().to_string()), line.map_or(String::new(), |line| format!(", line {line}")))]
#[non_exhaustive]
pub struct ShaderError {
    /// Which shader.
    pub shader: Shader,
    /// The name that the game gave it.
    pub name: Option<String>,
    /// The line of its source, from 1, if the driver gave one.
    pub line: Option<usize>,
    /// What the driver said.
    pub message: String,
}
