//! A reel read for resimulating: every tick's events from tick 0, with the output where it has it.

use std::collections::VecDeque;
use std::path::Path;

use tickreel_protocol::event::Event;
use tickreel_protocol::{Request, Tick, TickRecord};

use super::journal_file::{self, ReadAsset};
use super::{JournalEntry, Reel, ReelError, ReelFault, Unfinished};

/// The input of a recorded game, tick by tick.
pub struct Journal {
    reel: Reel,
    next: Tick,
    next_chunk: Option<u64>,
    earlier: VecDeque<JournalEntry>,
    events: Vec<Event>,
    notes: Vec<Request>,
    unfinished: Option<Unfinished>,
    /// Where the ticks after the reel's last come from.
    sequel: Option<Box<Self>>,
}

/// One tick of a [`Journal`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct JournalTick<'a> {
    /// Which tick.
    pub tick: Tick,
    /// What the game was told.
    pub events: &'a [Event],
    /// What it did, unless the tick is from before the reel's first frame or never ended.
    pub recorded: Option<&'a TickRecord>,
    /// Its notes, among all of its requests if it was recorded.
    pub requests: &'a [Request],
    /// What is known of it, if the recording ended before it did.
    pub unfinished: Option<&'a Unfinished>,
}

impl Journal {
    /// Opens the reel at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReelError> {
        Self::open_with(path.as_ref(), None)
    }

    /// As [`open`](Self::open), with a way to find the assets that a journal file only names. A
    /// recording whose game was killed goes on in the journal file beside it.
    pub fn open_with(path: &Path, assets: Option<ReadAsset<'_>>) -> Result<Self, ReelError> {
        let mut journal = Self::new(Reel::open_with(path, assets)?)?;
        let beside = journal_file::beside(path);
        if journal.reel.incomplete().is_some() && beside.exists() {
            journal.sequel = Some(Box::new(Self::new(Reel::open_with(&beside, assets)?)?));
        }
        Ok(journal)
    }

    /// Reads `reel` from its start. It is an error if its journal does not go back to tick 0.
    pub fn new(mut reel: Reel) -> Result<Self, ReelError> {
        if !reel.has_journal() {
            return Err(ReelFault::NoJournal.in_file(reel.path()));
        }
        reel.seek(Tick(reel.ticks().start))?;
        let next_chunk = reel.first_journal_chunk();
        Ok(Self {
            reel,
            next: Tick(0),
            next_chunk,
            earlier: VecDeque::new(),
            events: Vec::new(),
            notes: Vec::new(),
            unfinished: None,
            sequel: None,
        })
    }

    /// The reel, for its header, its ticks and the names of its resources.
    pub fn reel(&self) -> &Reel {
        &self.reel
    }

    /// How many ticks the recorded game completed.
    pub fn ended_ticks(&self) -> u64 {
        let own = self.reel.ticks().end;
        own.max(self.sequel.as_ref().map_or(0, |it| it.ended_ticks()))
    }

    /// The tick after those, if it began.
    pub fn unfinished(&mut self) -> Result<Option<Unfinished>, ReelError> {
        match &mut self.sequel {
            Some(sequel) => sequel.unfinished(),
            None => self.reel.unfinished(),
        }
    }

    /// The next tick. If the game crashed or was killed, the last is the one that it was in.
    pub fn next_tick(&mut self) -> Result<Option<JournalTick<'_>>, ReelError> {
        let tick = self.next;
        let ticks = self.reel.ticks();
        self.next = tick.next();
        self.events.clear();
        self.notes.clear();
        if ticks.contains(&tick.0) {
            let recorded = self.reel.next_tick()?;
            return Ok(recorded.map(|record| JournalTick {
                tick,
                events: &record.events,
                recorded,
                requests: &record.requests,
                unfinished: None,
            }));
        } else if tick.0 < ticks.start {
            self.take_earlier(tick)?;
        } else if let Some(sequel) = &mut self.sequel {
            while sequel.next < tick {
                sequel.next_tick()?;
            }
            return sequel.next_tick();
        } else if tick.0 > ticks.end {
            return Ok(None);
        } else if let Some(unfinished) = self.reel.unfinished()? {
            self.events.clone_from(&unfinished.events);
            self.unfinished = Some(unfinished);
        } else if self.reel.incomplete().is_none() || ticks.is_empty() {
            // A tick with no events leaves no note that it began, so one is assumed after a kill.
            return Ok(None);
        }
        Ok(Some(JournalTick {
            tick,
            events: &self.events,
            recorded: None,
            requests: &self.notes,
            unfinished: self.unfinished.as_ref(),
        }))
    }

    fn take_earlier(&mut self, tick: Tick) -> Result<(), ReelError> {
        loop {
            while let Some(entry) = self.earlier.pop_front_if(|entry| entry.tick <= tick) {
                self.events.extend(entry.events);
                self.notes.extend(entry.notes);
            }
            let Some(offset) = self.next_chunk.filter(|_| self.earlier.is_empty()) else {
                return Ok(());
            };
            let (entries, next) = self.reel.journal_chunk(offset)?;
            self.earlier = entries.into();
            self.next_chunk = next;
        }
    }
}
