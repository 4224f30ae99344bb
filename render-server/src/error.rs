//! Why a server stopped.

use std::io;

use tickreel_backends::audio::AudioError;
use tickreel_protocol::Tick;
use tickreel_protocol::panics::Panic;
use tickreel_protocol::resource::ResourceError;
use tickreel_reel::ReelError;

use crate::painter::PaintError;

/// Why a [`Server`](crate::Server) could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// There is no window system to talk to.
    #[error("cannot open a window ({0}); with no display, pass --headless")]
    Display(String),
    /// The driver failed.
    #[error(transparent)]
    Paint(#[from] PaintError),
    /// The client sent a frame that cannot be drawn.
    #[error("tick {0}: {1}")]
    Frame(Tick, PaintError),
    /// The client sent an operation that the ledger refuses.
    #[error("tick {0}: {1}")]
    Resource(Tick, ResourceError),
    /// The reel being replayed cannot be read.
    #[error(transparent)]
    Reel(#[from] ReelError),
    /// The sound cannot be written.
    #[error(transparent)]
    Audio(#[from] AudioError),
    /// A server in another process will take no more from this game.
    #[error("the server dropped this game: {0}")]
    Dropped(String),
    /// The system has no more threads to give.
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
    /// The client's or the server's own thread panicked.
    #[error("the {thread} thread panicked: {panic}")]
    Panic {
        /// Which of the two.
        thread: &'static str,
        /// What it said.
        panic: Panic,
    },
}

impl ServerError {
    pub(crate) fn never_opened() -> Self {
        Self::Display("the event loop ended first".into())
    }

    pub(crate) fn panic(thread: &'static str) -> impl FnOnce(Panic) -> Self {
        move |panic| Self::Panic { thread, panic }
    }
}
