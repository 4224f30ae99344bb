//! Feeding a reel's journal to a game, and comparing what it does with what the reel holds.

use tickreel_logic::host::{Configured, Session};
use tickreel_protocol::event::Event;
use tickreel_protocol::{Request, Tick, TickRecord, WindowRequest};
use tickreel_reel::{
    Difference, Journal, Reel, ReelError, Unfinished, first_difference, watch_difference,
};

use super::files::SpareFiles;
use super::loads::Loads;
use super::options::Options;
use crate::Config;

/// What the reel says of the tick that is running.
#[derive(Default)]
pub(crate) struct Expected {
    pub(crate) tick: Tick,
    /// Its markers and failed checks.
    pub(crate) notes: Vec<Request>,
    /// Whether the reel holds its output.
    pub(crate) recorded: bool,
    /// What is known of it, if the recording ended before it did.
    pub(crate) unfinished: Option<Unfinished>,
}

/// How much has been found to be the same.
#[derive(Clone, Copy, Default)]
pub(crate) struct Compared {
    /// Ticks of which the reel holds the output.
    pub(crate) ticks: u64,
    pub(crate) markers: u64,
    /// The most watches that both had at once.
    pub(crate) watches: usize,
}

pub(crate) struct Follower {
    pub(crate) options: Options,
    pub(crate) expected: Expected,
    pub(crate) compared: Compared,
    journal: Journal,
    /// The tick that never ended, if there is one.
    last: Option<Unfinished>,
    files: SpareFiles,
    /// `None` if something else answers the loads that the reel does not.
    loads: Option<Loads>,
}

impl Follower {
    /// Also gives the configuration to run the game with, whose assets make up for missing files.
    pub(crate) fn new(
        mut journal: Journal,
        options: Options,
        config: Config,
    ) -> Result<(Self, Config), ReelError> {
        let files = SpareFiles::new(Configured::from(&config).assets);
        let config = config.drawing_as(&journal.reel().header().runtime);
        let follower = Self {
            options,
            expected: Expected::default(),
            compared: Compared::default(),
            last: journal.unfinished()?,
            journal,
            files: files.clone(),
            loads: Some(Loads::default()),
        };
        Ok((follower, config.assets(files)))
    }

    pub(crate) fn leave_loads_alone(&mut self) {
        self.loads = None;
    }

    pub(crate) fn reel(&self) -> &Reel {
        self.journal.reel()
    }

    /// How the recorded game failed, if it did.
    pub(crate) fn reel_failure(&self) -> Option<&str> {
        self.last.as_ref()?.failure.as_deref()
    }

    /// Whether the reel has a tick after the one that is running.
    pub(crate) fn goes_on(&self) -> bool {
        self.expected.tick.0 + 1 < self.ticks()
    }

    /// What to say if the game has just quit and the recorded one did not.
    pub(crate) fn early_end(&self, record: &TickRecord) -> Option<String> {
        (self.goes_on() && record.requests.contains(&Request::Quit)).then(|| {
            let last = self.ticks() - 1;
            format!(
                "tick {}: the game quit, but the reel goes on to tick {last}",
                record.tick
            )
        })
    }

    /// How many ticks the journal has.
    pub(crate) fn ticks(&self) -> u64 {
        self.journal.ended_ticks() + u64::from(self.last.is_some())
    }

    /// Adds the next tick's events, if there is such a tick.
    pub(crate) fn next(&mut self, events: &mut Vec<Event>) -> Result<bool, ReelError> {
        let Some(next) = self.journal.next_tick()? else {
            return Ok(false);
        };
        self.expected = Expected {
            tick: next.tick,
            notes: next
                .requests
                .iter()
                .filter(|note| note.is_note())
                .cloned()
                .collect(),
            recorded: next.recorded.is_some(),
            unfinished: next.unfinished.cloned(),
        };
        let todays = self.options.todays_assets;
        for event in next.events {
            match event {
                Event::Read { .. } | Event::FileChanged { .. } if todays => continue,
                &Event::Loaded { load, .. } if todays => {
                    let files = Vec::new();
                    events.push(Event::Loaded { load, files });
                    continue;
                }
                Event::Read { file } | Event::FileChanged { file } => self.files.hold(file),
                Event::Loaded { files, .. } => {
                    for file in files {
                        self.files.hold(file);
                    }
                }
                _ => {}
            }
            events.push(event.clone());
        }
        if let Some(loads) = &mut self.loads {
            loads.answer(events);
        }
        Ok(true)
    }

    /// Call it after each tick. It gives what a user should be told, such as of missing files.
    pub(crate) fn after(&mut self, record: &TickRecord) -> Result<Vec<String>, ReelError> {
        let reel = self.journal.reel();
        if let Some(loads) = &mut self.loads {
            let recorded = self.expected.recorded.then(|| &reel.record().requests[..]);
            loads.start(reel.path(), record.tick.0, &record.requests, recorded)?;
        }
        let tick = record.tick;
        let mut remarks = Vec::new();
        for path in self.files.take_borrowed() {
            if !self.options.todays_assets {
                remarks.push(format!(
                    "tick {tick}: the reel lacks {path:?}, so it comes from the assets"
                ));
            }
        }
        for note in &self.expected.notes {
            if let Request::Warning { text } = note {
                remarks.push(format!(
                    "tick {tick}: the reel says: {}",
                    text.escape_debug()
                ));
            }
        }
        Ok(remarks)
    }

    /// How the last tick differs from the reel's. Watches that only one of them has do not count.
    pub(crate) fn compare(&mut self, session: &Session) -> Option<Difference> {
        let ours = session.record();
        let markers = self
            .expected
            .notes
            .iter()
            .filter(|note| is_marker(note))
            .count() as u64;
        if self.expected.recorded {
            let reel = self.journal.reel();
            let watches = &reel.state().watches;
            let [left, right] = [reel.record(), ours].map(|record| self.compared_part(record));
            let found = watch_difference(ours.tick, watches, session.watches())
                .or_else(|| first_difference(&left, &right, Some(session.ledger())));
            if found.is_some() {
                return found;
            }
            let ours = session.watches();
            let shared = watches
                .all()
                .iter()
                .filter(|watch| ours.get(&watch.name).is_some());
            self.compared.watches = self.compared.watches.max(shared.count());
            self.compared.ticks += 1;
        } else if ours.tick.0 < self.reel().ticks().start && self.compared.markers + markers > 0 {
            // An older reel keeps no markers from before its first frame, so they count only from
            // the first that it has.
            let [left, right] = [&self.expected.notes, &ours.requests]
                .map(|requests| requests.iter().filter(|request| is_marker(request)));
            if !left.clone().eq(right.clone()) {
                let [left, right] = [left, right].map(|markers| TickRecord {
                    tick: ours.tick,
                    requests: markers.cloned().collect(),
                    ..TickRecord::default()
                });
                return first_difference(&left, &right, None);
            }
        }
        self.compared.markers += markers;
        None
    }

    /// Events are left out, since they are what the reel gave, with any files that it lacked.
    fn compared_part(&self, record: &TickRecord) -> TickRecord {
        let counts = |request: &&Request| match request {
            Request::CheckFailed { .. } | Request::Value { .. } => false,
            Request::Load { .. }
            | Request::Watch { .. }
            | Request::Window {
                request:
                    WindowRequest::Title { .. }
                    | WindowRequest::Icon { .. }
                    | WindowRequest::TextInput { .. },
            } => !self.options.logic_only,
            _ => true,
        };
        let mut part = TickRecord {
            tick: record.tick,
            events: Vec::new(),
            resources: Vec::new(),
            audio: Vec::new(),
            requests: record.requests.iter().filter(counts).cloned().collect(),
            frame: record.frame.clone(),
        };
        if self.options.logic_only {
            part.frame = self.reel().record().frame.clone();
        } else {
            part.resources.clone_from(&record.resources);
            part.audio.clone_from(&record.audio);
        }
        part
    }
}

fn is_marker(request: &Request) -> bool {
    matches!(request, Request::Marker { .. })
}
