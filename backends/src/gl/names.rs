//! Names of GL objects. Each remembers its kind and its context, so that a mix-up can be caught.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

/// Tells one context from every other in this process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContextId(u32);

impl ContextId {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The kinds of GL object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "these are GL's own terms")]
pub enum ObjectKind {
    Texture,
    Buffer,
    Framebuffer,
    Renderbuffer,
    VertexShader,
    FragmentShader,
    Program,
}

impl ObjectKind {
    /// The GL functions that create and delete an object of this kind.
    pub(super) fn functions(self) -> (&'static str, &'static str) {
        match self {
            Self::Texture => ("glGenTextures", "glDeleteTextures"),
            Self::Buffer => ("glGenBuffers", "glDeleteBuffers"),
            Self::Framebuffer => ("glGenFramebuffers", "glDeleteFramebuffers"),
            Self::Renderbuffer => ("glGenRenderbuffers", "glDeleteRenderbuffers"),
            Self::VertexShader | Self::FragmentShader => ("glCreateShader", "glDeleteShader"),
            Self::Program => ("glCreateProgram", "glDeleteProgram"),
        }
    }
}

/// One GL object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub(super) number: NonZeroU32,
    pub(super) context: ContextId,
    pub(super) kind: ObjectKind,
}

/// Where a uniform is in one program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub(super) program: Name,
    pub(super) index: u32,
}
