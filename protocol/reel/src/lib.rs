//! Reels: a game's every tick in one file, which plays without the game and resimulates with it.
//!
//! [`Recorder`] is what a running game feeds. [`ReelWriter`] and [`Reel`] write and read the
//! format, which `docs/reel-format.md` specifies. [`Journal`] reads a reel for resimulating,
//! [`first_difference`] compares two ticks, and [`text`] is the editable form.
//!
//! This is a part of the `tickreel` crate. What that does not re-export may change in any release.

#![forbid(unsafe_code)]

mod difference;
mod error;
mod format;
mod header;
mod journal;
pub mod journal_file;
mod reader;
mod record;
mod snapshot;
pub mod text;
mod writer;

pub use difference::{Difference, Stream, first_difference, value_difference, watch_difference};
pub use error::{Damage, ReelError, ReelFault};
pub use format::{ByteUse, MAGIC};
pub use header::{Header, JournalEntry, Unfinished};
pub use journal::{Journal, JournalTick};
pub use reader::Reel;
#[cfg(target_family = "wasm")]
pub use record::InlineRecorder;
pub use record::{FlightLimits, Recorder, RecorderOptions, Rescue, Saved, Saving};
pub use snapshot::Snapshot;
pub use writer::ReelWriter;

/// The format that is written. Every earlier one is read.
pub const VERSION: u32 = 2;
