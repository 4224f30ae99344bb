//! Copying part of a reel into one that stands alone, with changes on the way if wanted.

use std::io::Write;
use std::ops::Range;

use anyhow::Result;
use tickreel::internal::protocol::event::Event;
use tickreel::internal::protocol::{Tick, TickRecord};
use tickreel::internal::reel::{JournalEntry, Reel, ReelWriter, Snapshot, Unfinished};

use crate::progress::each_tick;

/// What of a reel is copied.
#[derive(Clone)]
pub(crate) struct Excerpt {
    pub(crate) ticks: Range<u64>,
    /// Whether the input and notes of earlier ticks, and of a last one that never ended, comes along.
    pub(crate) journal: bool,
}

impl Excerpt {
    /// Writes the excerpt unchanged.
    pub(crate) fn copy(&self, reel: &mut Reel, out: impl Write) -> Result<()> {
        reel.seek(Tick(self.ticks.start))?;
        self.write(reel.state().clone(), reel, out, |_| ())
    }

    /// Writes the excerpt from the state `start`, letting `edit` change each tick. Ticks of which
    /// only the input is kept come to it with nothing but their events.
    pub(crate) fn write(
        &self,
        start: Snapshot,
        reel: &mut Reel,
        out: impl Write,
        mut edit: impl FnMut(&mut TickRecord),
    ) -> Result<()> {
        let mut writer = ReelWriter::new(out, reel.header(), start)?;
        if self.journal && reel.has_journal() {
            let mut note = |mut entry: JournalEntry| {
                entry.events = edited_events(entry.tick, entry.events, &mut edit);
                if entry.is_needed() {
                    writer.journal(&entry)?;
                }
                Ok(())
            };
            reel.earlier_journal(&mut note)?;
            each_tick(reel, reel.ticks().start..self.ticks.start, |record, _| {
                note(JournalEntry::of(record))
            })?;
        }
        each_tick(reel, self.ticks.clone(), |record, _| {
            let mut record = record.clone();
            edit(&mut record);
            Ok(writer.tick(&record)?)
        })?;
        let reaches_end = self.journal && self.ticks.end == reel.ticks().end;
        let unfinished = reel
            .unfinished()?
            .filter(|_| reaches_end)
            .map(|last| Unfinished {
                events: edited_events(Tick(self.ticks.end), last.events, &mut edit),
                ..last
            });
        writer.finish_with(unfinished.as_ref())?;
        Ok(())
    }
}

fn edited_events(
    tick: Tick,
    events: Vec<Event>,
    edit: &mut impl FnMut(&mut TickRecord),
) -> Vec<Event> {
    let mut record = TickRecord {
        tick,
        events,
        ..TickRecord::default()
    };
    edit(&mut record);
    record.events
}
