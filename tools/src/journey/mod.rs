//! A reel's input alone, in a form that can be edited, tried on a game and made smaller.

mod edits;
mod shrink;

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use tempfile::NamedTempFile;
use tickreel::internal::protocol::event::Event;
use tickreel::internal::protocol::{Request, Tick};
use tickreel::internal::reel::{Header, Journal, JournalEntry, ReelWriter, Snapshot, Unfinished};

use crate::game::Outcome;
pub(crate) use shrink::shrink;

#[derive(Clone)]
pub(crate) struct Journey {
    pub(crate) header: Header,
    /// Each with its tick, in order.
    pub(crate) events: Vec<(u64, Event)>,
    pub(crate) ticks: u64,
    /// Set if the last tick never ends. Its own events are not used.
    pub(crate) ending: Option<Unfinished>,
    /// What the game noted when it was last run on exactly this input.
    notes: Vec<(u64, Request)>,
}

impl Journey {
    pub(crate) fn new(header: Header, events: Vec<(u64, Event)>, ticks: u64) -> Self {
        Self {
            header,
            events,
            ticks,
            ending: None,
            notes: Vec::new(),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let mut journal = Journal::open(path)?;
        let mut journey = Self::new(journal.reel().header().clone(), Vec::new(), 0);
        while let Some(next) = journal.next_tick()? {
            // Whoever tries the input decides which ticks are drawn.
            let input = next
                .events
                .iter()
                .filter(|event| !matches!(event, Event::Drawing { .. }));
            let events = input.map(|event| (next.tick.0, event.clone()));
            journey.events.extend(events);
            journey.ending = next.unfinished.cloned();
            journey.ticks += 1;
        }
        Ok(journey)
    }

    /// Its first `ticks` ticks, with no claim about what happens in them.
    pub(crate) fn first(&self, ticks: u64) -> Self {
        let kept = self.events.partition_point(|(tick, _)| *tick < ticks);
        Self::new(self.header.clone(), self.events[..kept].to_vec(), ticks)
    }

    /// Takes a run's notes and ending, and drops what comes after the failure in tick `last`.
    pub(crate) fn settle(&mut self, outcome: &Outcome, last: Option<u64>) {
        if !outcome.connected {
            return;
        }
        let ran = outcome.ticks.unwrap_or(self.ticks);
        *self = self.first(last.map_or(ran, |last| last + 1).min(self.ticks));
        let death = outcome.death().filter(|_| outcome.ticks.is_none());
        if let Some((tick, death)) = last.zip(death).filter(|(tick, it)| it.tick == Some(*tick)) {
            let described = || (format!("tick {tick}: {}", death.text), None);
            let (failure, location) = outcome.message.clone().unwrap_or_else(described);
            self.ending = Some(Unfinished {
                events: Vec::new(),
                failure: Some(failure),
                location,
            });
        }
        self.notes.clone_from(&outcome.notes);
    }

    /// Writes a reel that holds no frames.
    pub(crate) fn write(&self, out: impl Write) -> Result<()> {
        let mut start = Snapshot::default();
        start.tick = Tick(self.ticks.saturating_sub(self.ending.is_some().into()));
        let mut entries = std::collections::BTreeMap::from([(0, JournalEntry::default())]);
        for (tick, event) in &self.events {
            start.resize(std::slice::from_ref(event));
            entries.entry(*tick).or_default().events.push(event.clone());
        }
        for (tick, note) in &self.notes {
            entries.entry(*tick).or_default().notes.push(note.clone());
        }
        let last = entries.split_off(&start.tick.0).pop_first();
        let mut writer = ReelWriter::new(out, &self.header, start)?;
        for (tick, mut entry) in entries {
            entry.tick = Tick(tick);
            writer.journal(&entry)?;
        }
        let ending = self.ending.clone().map(|ending| Unfinished {
            events: last.unwrap_or_default().1.events,
            ..ending
        });
        writer.finish_with(ending.as_ref())?.flush()?;
        Ok(())
    }

    /// Writes it where a game can read it.
    pub(crate) fn to_file(&self) -> Result<NamedTempFile> {
        let file = NamedTempFile::with_suffix(".reel")?;
        self.write(BufWriter::new(&file))?;
        Ok(file)
    }
}
