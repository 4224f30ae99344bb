//! The ways in which a run can fail.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use tickreel_backends::audio::AudioError;
use tickreel_logic::host::Failure;
use tickreel_protocol::panics::Panic;
use tickreel_reel::{Difference, ReelError};
use tickreel_server::ServerError;

use crate::asset::AssetError;

/// Why a run failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum RunError {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Input(#[from] AssetError),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Reel(#[from] ReelError),
    #[error(transparent)]
    Audio(#[from] AudioError),
    #[error(transparent)]
    Server(#[from] ServerError),
    #[error(transparent)]
    Game(#[from] Failure),
    #[error("the {0} thread panicked: {1}")]
    Panic(String, Panic),
    #[error("stopped by signal {0}")]
    Stopped(u8),
    #[error("the connection to the display was lost")]
    DisplayLost,
    #[error("the renderer has stopped")]
    ServerStopped,
    #[error("the reel and the game differ, in that order, at {0}")]
    Differs(Box<Difference>),
    /// A resimulated game failed a check, or ended before its reel.
    #[error("{0}")]
    Verdict(String),
}

impl RunError {
    /// Prints it, and returns the status that the process should end with.
    pub fn report(&self) -> ExitCode {
        if let Self::Stopped(signal) = self {
            eprintln!("{self}");
            return ExitCode::from(128 + signal);
        }
        eprintln!("error: {self}");
        ExitCode::from(match self {
            Self::Differs(_) | Self::Verdict(_) => 1,
            Self::Panic(..)
            | Self::Game(Failure::Panic(..))
            | Self::Server(ServerError::Panic { .. }) => 101,
            _ => 2,
        })
    }

    /// Its message and where it panicked, as a reel holds them.
    pub(crate) fn as_recorded(&self) -> (String, Option<String>) {
        let location = match self {
            Self::Game(Failure::Panic(_, panic)) | Self::Panic(_, panic) => panic.location.clone(),
            _ => None,
        };
        (self.to_string(), location)
    }

    /// Names `path` in an error from writing it.
    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write {
            path: path.to_owned(),
            cause,
        }
    }
}
