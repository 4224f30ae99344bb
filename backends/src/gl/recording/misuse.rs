//! Everything that the recording GL rejects.

use crate::gl::ErrorCode;

/// A call that a strict driver would reject, or on which a lax one might misbehave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum Misuse {
    #[error("this API does not have the function")]
    WrongApi,
    #[error("the call needs an extension that the context lacks")]
    MissingExtension,
    #[error("this API does not accept the constant here")]
    BadConstant,
    #[error("a size, level, index or value is out of range")]
    OutOfRange,
    #[error("the size must be a power of two")]
    NotPowerOfTwo,
    #[error("the object belongs to another context, perhaps a lost one")]
    ForeignObject,
    #[error("the object has been deleted")]
    DeletedObject,
    #[error("the object is of the wrong kind")]
    WrongKind,
    #[error("no buffer, renderbuffer or framebuffer is bound")]
    NothingBound,
    #[error("no texture is bound")]
    NoTexture,
    #[error("the object has no storage yet")]
    NoStorage,
    #[error("the pixels do not match the size given")]
    WrongLength,
    #[error("the program already has a shader of this stage")]
    StageTaken,
    #[error("the program is not linked")]
    NotLinked,
    #[error("the uniform is not in the program in use")]
    ForeignUniform,
    #[error("the uniform has another type or fewer elements")]
    UniformMismatch,
    #[error("no program is in use")]
    NoProgram,
    #[error("an array in use has no buffer")]
    ArrayWithoutBuffer,
    #[error("an attribute is not aligned to its type")]
    Misaligned,
    #[error("the indices run past the end of their buffer")]
    IndicesOutsideBuffer,
    #[error("a vertex lies past the end of its buffer")]
    VertexOutsideBuffer,
    #[error("a sampled texture is incomplete, and would draw black")]
    IncompleteTexture,
    #[error("a mipmapped texture is sampled inside a branch, which GLSL ES leaves undefined")]
    MipmapInBranch,
    #[error("a texture is sampled while being drawn to")]
    FeedbackLoop,
    #[error("the framebuffer is incomplete")]
    IncompleteFramebuffer,
}

impl Misuse {
    /// The error that GL specifies, if it specifies one.
    pub fn code(self) -> Option<ErrorCode> {
        match self {
            Self::BadConstant => Some(ErrorCode::InvalidEnum),
            Self::OutOfRange => Some(ErrorCode::InvalidValue),
            Self::NothingBound
            | Self::NoStorage
            | Self::StageTaken
            | Self::NotLinked
            | Self::UniformMismatch => Some(ErrorCode::InvalidOperation),
            Self::IncompleteFramebuffer => Some(ErrorCode::InvalidFramebufferOperation),
            _ => None,
        }
    }
}

/// `Ok` if the condition holds.
pub(super) fn require(condition: bool, otherwise: Misuse) -> Result<(), Misuse> {
    if condition { Ok(()) } else { Err(otherwise) }
}
