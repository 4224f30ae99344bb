//! Where a game's input is put before the game sees it.

use tickreel_protocol::Request;
use tickreel_protocol::event::{Event, FileRead};

/// Keeps input safe from the death of the process.
pub trait JournalSink: Send + Sync {
    /// A tick is about to run on `events`.
    fn begin(&mut self, events: &[Event]);

    /// The running tick is about to be given a file.
    fn read(&mut self, file: &FileRead);

    /// The tick has ended, having asked for `requests`.
    fn end(&mut self, requests: &[Request]);
}

impl std::fmt::Debug for dyn JournalSink {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("JournalSink")
    }
}
