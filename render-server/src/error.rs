//! Why a server stopped.

use std::any::Any;
use std::io;

use tickreel_protocol::Tick;
use tickreel_protocol::resource::ResourceError;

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
    /// The system has no more threads to give.
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
    /// The client's or the server's own thread panicked.
    #[error("the {thread} thread panicked: {message}")]
    Panic {
        /// Which of the two.
        thread: &'static str,
        /// What it said.
        message: String,
    },
}

impl ServerError {
    pub(crate) fn never_opened() -> Self {
        Self::Display("the event loop ended first".into())
    }

    pub(crate) fn panic(thread: &'static str, payload: Box<dyn Any + Send>) -> Self {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Self::Panic {
            thread,
            message: message.unwrap_or("with no message").to_owned(),
        }
    }
}
