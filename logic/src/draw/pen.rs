//! Writing checked commands into a frame, and joining like draws into runs.

use bytemuck::Pod;
use glam::vec2;
use tickreel_protocol::frame::{Command, FrameBuffer, FrameFull, SpriteLook, SpritePlace};
use tickreel_protocol::resource::{Checker, FrameFault, Ledger};
use tickreel_protocol::wire::Items;

use super::DrawError;
use super::batch::Batch;
use super::finite::all_finite;
use super::looks::Looks;

/// The largest list or baked drawing.
const MAX_RETAINED_BYTES: usize = 256 << 20;

#[derive(Debug, Default)]
pub(super) struct Pen {
    pub(super) buffer: FrameBuffer,
    pub(super) checker: Checker,
    /// The number of places in the last command, if it is a run that may be continued.
    pub(super) run: u32,
    pub(super) looks: Looks,
    pub(super) batch: Batch,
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
        self.close_batch();
        if !matches!(command, Command::Layer { .. } | Command::Depth { .. }) {
            self.batch.lone = 0;
        }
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

    /// Ends the batch of sprites, if one is open, so that another command can follow.
    #[inline]
    pub(super) fn close_batch(&mut self) {
        if self.batch.is_open()
            && let Some(order) = self.batch.close()
            && let Err(full) = self.buffer.push(&Command::Layer { order })
        {
            self.make_room(full);
        }
    }

    /// Starts a run of sprites, whose texture must be alive, and returns whether it was written.
    #[inline(always)]
    pub(super) fn start_sprites(
        &mut self,
        look: &SpriteLook,
        place: &SpritePlace,
        ledger: &Ledger,
    ) -> bool {
        let SpriteLook {
            uv, quad, angle, ..
        } = *look;
        let numbers = [
            uv.min,
            uv.max,
            quad.min,
            quad.max,
            place.before,
            place.now,
            vec2(angle.before, angle.now),
        ];
        let usual =
            !self.skipping && self.checker.accepts_sprites(look.texture) && all_finite(&numbers);
        let written = (usual && self.buffer.try_push_sprite(look, place))
            || self.write_sprite(*look, *place, ledger);
        self.run = written.into();
        written
    }

    /// Starts a run with the look of an earlier command in this view, if nothing is amiss.
    #[inline(always)]
    pub(super) fn repeat_sprites(&mut self, earlier: usize, place: &SpritePlace) -> bool {
        let written = !self.skipping
            && all_finite(&[place.before, place.now])
            && self.buffer.try_repeat_sprite(earlier, place);
        self.run = written.into();
        written
    }

    /// The long way round, which finds out what is wrong or makes room.
    #[cold]
    fn write_sprite(&mut self, look: SpriteLook, place: SpritePlace, ledger: &Ledger) -> bool {
        self.write(
            &Command::Sprites {
                look,
                places: Items::new(&[place]),
            },
            ledger,
        )
    }

    /// Adds a place to the open run.
    #[inline(always)]
    pub(super) fn extend<T: Pod>(&mut self, place: &T, finite: bool) {
        let count = self.run;
        if finite && self.buffer.extend_run(count, place).is_ok() {
            self.run = count + 1;
        } else {
            self.extend_or_refuse(*place, finite);
        }
    }

    #[cold]
    fn extend_or_refuse<T: Pod>(&mut self, place: T, finite: bool) {
        if !finite {
            self.refuse(FrameFault::NotFinite);
            return;
        }
        while let Err(full) = self.buffer.extend_run(self.run, &place) {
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
            self.skipping = true;
            self.run = 0;
            return self.refuse(full);
        }
        let mut larger = FrameBuffer::with_capacity((full.capacity * 2).max(4096));
        larger.set(&self.buffer);
        self.buffer = larger;
        true
    }
}
