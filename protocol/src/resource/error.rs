//! The ways in which a resource can be misused.

use glam::UVec2;

use super::MAX_TEXTURE_SIDE;
use crate::frame::{MAX_POINT_LIGHTS, MAX_SHEETS};
use crate::wire::WireError;
use crate::{Id, Kind};

/// Why a resource operation or a handle is refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ResourceError {
    #[error("stale handle: {kind} {id} was destroyed or never made")]
    Stale { kind: Kind, id: Id },
    #[error("stale handle: resource {0} was destroyed or never made")]
    Unknown(Id),
    #[error("resource {0} is created in a slot that is in use")]
    Occupied(Id),
    #[error("resource {0} is used by a list or baked texture: destroy that first")]
    InUse(Id),
    #[error(
        "only images can be written to, and only images, targets, meshes, shaders and sounds replaced, each by its own sort"
    )]
    Unchangeable,
    #[error("a texture of {}x{} is not allowed: each side must be from 1 to {MAX_TEXTURE_SIDE}", .0.x, .0.y)]
    TextureSize(UVec2),
    #[error("{bytes} bytes are not {}x{} RGBA pixels", .size.x, .size.y)]
    PixelCount { size: UVec2, bytes: usize },
    #[error("a region of {size} at {origin} is not inside a texture of {texture}")]
    RegionOutside {
        origin: UVec2,
        size: UVec2,
        texture: UVec2,
    },
    #[error("{count} indices do not make whole groups of {group}")]
    IndexCount { count: usize, group: usize },
    #[error("index {index} is past the last of {vertices} vertices")]
    IndexOutside { index: u32, vertices: usize },
    #[error("a vertex or sample is NaN or infinite")]
    NotFinite,
    #[error("a sound needs 1 or 2 whole channels at up to 768,000 Hz")]
    SoundFormat,
    #[error("in a list or baked texture, {0}")]
    #[doc(hidden)]
    Commands(Box<FrameError>),
    #[error(
        "a list holds only draws, effects and labels, and neither it nor a baked texture can use a stage or render target"
    )]
    NotRetainable,
    #[error(
        "a skin needs 1 to 65,535 vertices, an influence and whole morph targets for each, and a pose with all its joints"
    )]
    #[doc(hidden)]
    SkinFormat,
}

/// Why a command is refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FrameFault {
    /// The bytes are not a command.
    #[error(transparent)]
    #[doc(hidden)]
    Malformed(#[from] WireError),
    /// A handle names nothing.
    #[error(transparent)]
    Resource(#[from] ResourceError),
    /// A NaN or an infinity.
    #[error("a position, transform or other number is NaN or infinite")]
    NotFinite,
    /// The command is outside the view that it needs.
    #[error("this command belongs {0}")]
    Misplaced(&'static str),
    /// A lens that shows nothing.
    #[error(
        "a camera needs near < far, and for perspective near > 0 and a field of view between 0 and pi"
    )]
    BadCamera,
    /// One point light too many.
    #[error("a scene has at most {MAX_POINT_LIGHTS} point lights")]
    TooManyLights,
    /// A path or polygon has more points than this.
    #[error("a path or polygon can have at most {0} points")]
    TooManyPoints(usize),
    /// A texture that cannot be drawn to.
    #[error("texture {0} is not a render target")]
    NotATarget(Id),
    /// A target used as its own input.
    #[error("texture {0} is drawn while it is the render target: use a second target")]
    Feedback(Id),
    /// A batch with no sheet, or too many.
    #[error("a batch of sprites has 1 to {MAX_SHEETS} sheets")]
    #[doc(hidden)]
    SheetCount,
}

/// A refused command and its position in the frame.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("command {index}: {fault}")]
pub struct FrameError {
    /// The number of commands before it.
    pub index: usize,
    /// What is wrong with it.
    pub fault: FrameFault,
}
