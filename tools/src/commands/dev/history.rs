//! The run so far: each tick's input, in memory and in a journal file that is always up to date.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tickreel::internal::channel::notes_among;
use tickreel::internal::protocol::Request;
use tickreel::internal::protocol::event::{Event, Tweak};
use tickreel::internal::reel::journal_file::JournalEncoder;
use tickreel::internal::reel::{Header, Journal};

use super::departure::Departure;
use crate::files::write_file;

const JOURNAL: &str = "dev.journal";
/// What becomes of the journal when another run starts.
const EARLIER: &str = "dev-before.journal";

struct Moment {
    events: Vec<Event>,
    /// Its markers and watches, as of the last time that it was run.
    notes: Vec<Request>,
}

pub(super) struct History {
    header: Header,
    moments: Vec<Moment>,
    /// Whether the last tick has begun and not ended.
    unfinished: bool,
    path: PathBuf,
    /// The journal file, and what makes the records that may be added to it.
    tail: Option<(File, JournalEncoder)>,
    _lock: File,
}

impl History {
    /// Starts a journal in `folder`, with the input of the reel `from` if there is one.
    pub(super) fn start(folder: &Path, from: Option<&Path>) -> Result<Self> {
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".lock")));
        let lock = lock.with_context(|| format!("cannot write in {}", folder.display()))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another `tickreel dev` is playing this project");
        }
        let mut history = Self {
            header: Header::new("", 60),
            moments: Vec::new(),
            unfinished: false,
            path: folder.join(JOURNAL),
            tail: None,
            _lock: lock,
        };
        if let Some(reel) = from {
            let mut journal = Journal::open(reel)?;
            let header = journal.reel().header();
            history.header = Header::new(&header.game, header.tick_rate);
            while let Some(next) = journal.next_tick()? {
                history.unfinished = next.unfinished.is_some();
                history.moments.push(Moment {
                    events: without_files(next.events),
                    notes: notes_among(next.requests),
                });
            }
        }
        history.set_aside()?;
        Ok(history)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// How many ticks have begun.
    pub(super) fn len(&self) -> u64 {
        self.moments.len() as u64
    }

    /// How many have ended.
    pub(super) fn ended(&self) -> u64 {
        self.len() - u64::from(self.unfinished)
    }

    /// Says what game this is, which counts only before tick 0.
    pub(super) fn describe(&mut self, title: &str, tick_rate: u32) {
        if self.moments.is_empty() {
            self.header = Header::new(title, tick_rate);
        }
    }

    /// Adds a tick that is about to run.
    pub(super) fn begin(&mut self, events: &[Event]) -> Result<()> {
        let events = without_files(events);
        self.append(|encoder| encoder.begin(&events))?;
        let notes = Vec::new();
        self.moments.push(Moment { events, notes });
        self.unfinished = true;
        Ok(())
    }

    /// Notes that `tick` has run, for the first time or again.
    pub(super) fn end(&mut self, tick: u64, requests: &[Request]) -> Result<()> {
        let notes = notes_among(requests);
        if self.unfinished && tick + 1 == self.len() {
            self.unfinished = false;
            self.append(|encoder| encoder.end(&notes))?;
        }
        if let Some(moment) = self.moments.get_mut(tick as usize) {
            moment.notes = notes;
        }
        Ok(())
    }

    /// Takes the notes of a game that has caught up, and says where they first differ from the last.
    pub(super) fn retrace(&mut self, notes: Vec<Vec<Request>>) -> Option<Departure> {
        let ticks = self.moments.iter().zip(&notes);
        let departure = Departure::find(ticks.map(|(old, new)| [&old.notes[..], new]));
        for (moment, notes) in self.moments.iter_mut().zip(notes) {
            moment.notes = notes;
        }
        departure
    }

    /// Forgets `tick` and all after it.
    pub(super) fn cut_at(&mut self, tick: u64) -> Result<()> {
        self.unfinished &= tick >= self.len();
        self.moments.truncate(tick as usize);
        self.rewrite()
    }

    /// Forgets every tick, but for a copy of the journal.
    pub(super) fn restart(&mut self) -> Result<()> {
        (self.moments, self.unfinished) = (Vec::new(), false);
        self.set_aside()
    }

    /// Every change to a tweak, in order.
    pub(super) fn tweaks(&self) -> impl Iterator<Item = &Tweak> {
        let events = self.moments.iter().flat_map(|moment| &moment.events);
        events.filter_map(|event| match event {
            Event::Tweak { tweak } => Some(tweak),
            _ => None,
        })
    }

    /// Gives the tweaks these values from `tick` on.
    pub(super) fn retune(&mut self, tick: u64, tweaks: &[Tweak]) -> Result<()> {
        let mut changes = tweaks.iter().cloned().map(|tweak| Event::Tweak { tweak });
        for moment in self.moments.iter_mut().skip(tick as usize) {
            moment
                .events
                .retain(|event| !matches!(event, Event::Tweak { .. }));
            moment.events.extend(&mut changes);
        }
        self.rewrite()
    }

    fn set_aside(&mut self) -> Result<()> {
        self.tail = None;
        // A run that never played is not worth the place of one that did.
        if Journal::open(&self.path).is_ok_and(|journal| journal.ended_ticks() > 0) {
            fs::rename(&self.path, self.path.with_file_name(EARLIER))
                .context(self.cannot_write())?;
        }
        self.rewrite()
    }

    fn rewrite(&mut self) -> Result<()> {
        let mut encoder = JournalEncoder::new(&self.header);
        for (moment, tick) in self.moments.iter().zip(0..) {
            encoder.begin(&moment.events);
            if tick < self.ended() {
                encoder.end(&moment.notes);
            }
        }
        self.tail = None;
        write_file(&self.path, |out| Ok(out.write_all(&encoder.bytes)?))?;
        let file = File::options().append(true).open(&self.path);
        self.tail = Some((file.context(self.cannot_write())?, encoder));
        Ok(())
    }

    fn append(&mut self, encode: impl FnOnce(&mut JournalEncoder)) -> Result<()> {
        let written = self.tail.as_mut().map_or(Ok(()), |(file, encoder)| {
            encoder.bytes.clear();
            encode(encoder);
            file.write_all(&encoder.bytes)
        });
        written.with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

/// Each build reads the files as they then are, and draws the ticks that it is told to.
fn without_files(events: &[Event]) -> Vec<Event> {
    let keep = |event: &Event| match *event {
        Event::Read { .. } | Event::FileChanged { .. } | Event::Drawing { .. } => None,
        Event::Loaded { load, .. } => Some(Event::Loaded {
            load,
            files: Vec::new(),
        }),
        _ => Some(event.clone()),
    };
    events.iter().filter_map(keep).collect()
}
