//! What a game wrote in its reel about itself, and how much it was told, from tick 0 on.

use std::collections::BTreeMap;

use anyhow::Result;
use tickreel::WatchValue;
use tickreel::internal::protocol::{Request, Tick, TickRecord};
use tickreel::internal::reel::Reel;

/// No list grows past this many rows, so memory does not follow a reel's length.
const MAX_ROWS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) events: u64,
    pub(crate) markers: Vec<(Tick, String)>,
    pub(crate) failed_checks: Vec<(Tick, String)>,
    pub(crate) refused_draws: Vec<(Tick, String)>,
    /// The host's remarks about the reel itself.
    pub(crate) warnings: Vec<(Tick, String)>,
    /// Each one's last value, and how often it was set to another.
    pub(crate) watches: BTreeMap<String, (WatchValue, u64)>,
}

impl Notes {
    /// Those from outside the ticks that have frames. The reel must be at its start.
    pub(crate) fn around(reel: &mut Reel) -> Result<Self> {
        let mut notes = Self::default();
        reel.earlier_journal(|entry| {
            notes.events += entry.events.len() as u64;
            notes.note(entry.tick, &entry.notes);
            anyhow::Ok(())
        })?;
        notes.events += reel
            .unfinished()?
            .map_or(0, |last| last.events.len() as u64);
        for watch in reel.state().watches.all() {
            notes
                .watches
                .insert(watch.name.to_string(), (watch.value, 0));
        }
        Ok(notes)
    }

    pub(crate) fn add(&mut self, record: &TickRecord) {
        self.events += record.events.len() as u64;
        self.note(record.tick, &record.requests);
    }

    fn note(&mut self, tick: Tick, requests: &[Request]) {
        for request in requests {
            let (list, text) = match request {
                Request::Marker { text } => (&mut self.markers, text),
                Request::CheckFailed { name } => (&mut self.failed_checks, name),
                Request::Refused { cause } => (&mut self.refused_draws, cause),
                Request::Warning { text } => (&mut self.warnings, text),
                Request::Value { name, value } if self.watches.len() < MAX_ROWS => {
                    let known = self.watches.entry(name.to_string());
                    known
                        .and_modify(|it| *it = (*value, it.1 + 1))
                        .or_insert((*value, 0));
                    continue;
                }
                _ => continue,
            };
            if list.len() < MAX_ROWS {
                list.push((tick, text.clone()));
            }
        }
    }
}
