//! The ways in which a reel can fail to be read or written.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::VERSION;

/// A reel that cannot be used, and why.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct ReelError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong.
    pub fault: ReelFault,
}

/// The cause of a [`ReelError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReelFault {
    /// The system could not read or write it.
    #[error("{0}")]
    Io(io::Error),
    /// It has no bytes at all.
    #[error("at byte 0: the file is empty, not a reel")]
    Empty,
    /// It is some other kind of file.
    #[error("at byte 0: not a reel: it lacks a reel's signature")]
    Foreign,
    /// A later Tickreel wrote it.
    #[error(
        "at byte 8: the reel has format version {0}, newer than the {VERSION} that this program reads: update Tickreel"
    )]
    Newer(u32),
    /// Its bytes are not what was written.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// A tick was asked for that it does not hold.
    #[error("there is no tick {tick}: {}", describe(ticks))]
    NoSuchTick {
        /// The tick asked for.
        tick: u64,
        /// The ticks held.
        ticks: Range<u64>,
    },
    /// Its journal does not go back to tick 0.
    #[error(
        "the reel cannot be resimulated, because it does not hold the game's input from tick 0"
    )]
    NoJournal,
}

/// A place where a reel stops making sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset}: {cause}")]
pub struct Damage {
    /// Where the chunk at fault starts in the file.
    pub offset: u64,
    /// What is wrong with it.
    pub cause: String,
}

impl From<io::Error> for ReelFault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl ReelFault {
    pub(super) fn damage(offset: u64, cause: impl ToString) -> Self {
        Self::Damaged(Damage {
            offset,
            cause: cause.to_string(),
        })
    }

    /// Names the file.
    pub fn in_file(self, path: &Path) -> ReelError {
        ReelError {
            path: path.into(),
            fault: self,
        }
    }
}

fn describe(ticks: &Range<u64>) -> String {
    match ticks.clone().last() {
        Some(last) => format!("the reel holds ticks {} to {last}", ticks.start),
        None => "the reel holds no ticks".into(),
    }
}
