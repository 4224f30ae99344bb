//! Why a server sends a game away.

use std::io;

use glam::UVec2;
use tickreel_protocol::Tick;
use tickreel_protocol::link::Disconnected;
use tickreel_protocol::remote::{RemoteError, ServerMessage};
use tickreel_protocol::resource::{FrameError, ResourceError};

use super::limits::{
    MAX_AUDIO_COMMANDS, MAX_MESSAGES, MAX_NAME_BYTES, MAX_RESOURCE_BYTES, MAX_SIDE,
};
use crate::socket::timed::Stalled;

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error(transparent)]
    Connection(#[from] RemoteError),
    #[error(
        "the first message must be a Hello, with 1 to 1000 ticks a second and 1 to {MAX_SIDE} pixels a side"
    )]
    NoHello,
    #[error("it said hello twice")]
    SecondHello,
    #[error("it sent over {MAX_MESSAGES} messages in a second")]
    Flood,
    #[error("a size of {}x{} is outside 1 to {MAX_SIDE} a side", .0.x, .0.y)]
    Size(UVec2),
    #[error("it has over {MAX_AUDIO_COMMANDS} audio commands")]
    AudioCommands,
    #[error("a resource's name is over the limit of {MAX_NAME_BYTES} bytes")]
    LongName,
    #[error("its resources are over the limit of {} MiB", MAX_RESOURCE_BYTES >> 20)]
    ResourceBytes,
    #[error(transparent)]
    Resource(#[from] ResourceError),
    #[error(transparent)]
    Frame(#[from] FrameError),
    #[error("the renderer has stopped")]
    RendererStopped,
    #[error("tick {0}: {1}")]
    InTick(Tick, Box<Self>),
}

impl Refusal {
    /// What the game is told. One that was only slow, as under a debugger, is welcome back.
    pub(super) fn message(&self) -> ServerMessage {
        let stalled = matches!(self, Self::Connection(RemoteError::Io(error))
            if error.get_ref().is_some_and(|cause| cause.is::<Stalled>()));
        ServerMessage::Dropped {
            reason: self.to_string(),
            final_word: !stalled,
        }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Connection(error.into())
    }
}

impl From<Disconnected> for Refusal {
    fn from(_: Disconnected) -> Self {
        Self::RendererStopped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_game_that_stalled_is_welcome_back() {
        let is_final = |refusal: Refusal| matches!(refusal.message(), ServerMessage::Dropped { final_word, .. } if final_word);
        assert!(!is_final(io::Error::other(Stalled).into()));
        assert!(is_final(io::Error::other(Stalled.to_string()).into()));
        assert!(is_final(Refusal::Flood));
    }
}
