//! Why a draw was left out.

use tickreel_protocol::frame::FrameFull;
use tickreel_protocol::resource::{FrameFault, ResourceError};

/// A refused draw. The rest of its frame is drawn as usual.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// There was no room for it.
    #[error(transparent)]
    Full(#[from] FrameFull),
    /// It broke a rule, as a stale handle or a NaN does.
    #[error(transparent)]
    Invalid(#[from] FrameFault),
}

impl From<ResourceError> for DrawError {
    fn from(error: ResourceError) -> Self {
        Self::Invalid(error.into())
    }
}
