//! Writing checked commands into a frame, and joining like draws into runs.

use bytemuck::Pod;
use tickreel_protocol::frame::{Checker, Command, FrameBuffer, FrameFault, FrameFull};
use tickreel_protocol::resource::Ledger;

use super::DrawError;

/// The largest list or baked drawing.
const MAX_RETAINED_BYTES: usize = 256 << 20;

#[derive(Debug, Default)]
pub(super) struct Pen {
    pub(super) buffer: FrameBuffer,
    pub(super) checker: Checker,
    /// The number of places in the last command, if it is a run that may be continued.
    pub(super) run: u32,
    /// Whether the buffer may be swapped for a larger one, as it may outside the frame pool.
    pub(super) grows: bool,
    /// Set while the commands of a refused view or target are being left out.
    pub(super) skipping: bool,
    pub(super) refused: Option<DrawError>,
}

impl Pen {
    /// Returns whether the command was written.
    #[inline]
    pub(super) fn write(&mut self, command: &Command<'_>, ledger: &Ledger) -> bool {
        self.run = 0;
        if self.skipping {
            return false;
        }
        let mut checker = self.checker;
        if let Err(fault) = checker.strict(command, ledger) {
            return self.refuse(fault);
        }
        while let Err(full) = self.buffer.push(command) {
            if !self.make_room(full) {
                return false;
            }
        }
        self.checker = checker;
        true
    }

    /// Adds a place to the open run.
    #[inline]
    pub(super) fn extend<T: Pod>(&mut self, place: &T, finite: bool) {
        if !finite {
            self.refuse(FrameFault::NotFinite);
            return;
        }
        while let Err(full) = self.buffer.extend_run(self.run, place) {
            if !self.make_room(full) {
                return;
            }
        }
        self.run += 1;
    }

    /// Keeps the first error, and returns false.
    #[cold]
    pub(super) fn refuse(&mut self, error: impl Into<DrawError>) -> bool {
        self.refused.get_or_insert(error.into());
        false
    }

    #[cold]
    fn make_room(&mut self, full: FrameFull) -> bool {
        if !self.grows || full.capacity >= MAX_RETAINED_BYTES {
            // Later, smaller commands could land in the wrong view or under the wrong state.
            (self.skipping, self.run) = (true, 0);
            return self.refuse(full);
        }
        let mut larger = FrameBuffer::with_capacity((full.capacity * 2).max(4096));
        larger.set(&self.buffer);
        self.buffer = larger;
        true
    }
}
