//! A game whose window, sound and journal a tool keeps, so that they outlast each build.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, unbounded};
use tickreel_logic::host::{Configured, JournalSink, Session};
use tickreel_protocol::event::{Event, FileRead};
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::link::Timing;
use tickreel_protocol::resource::Ledger;
use tickreel_protocol::wire::Wire;
use tickreel_protocol::{Request, WindowRequest};
use tickreel_server::{ServerError, ServerLink, TickOutput};

use crate::channel::{Cue, News, Output, Reply, notes_among, read_frame, write_frame};
use crate::error::RunError;

/// How often the tool hears of a game that is catching up.
const REPORT_EVERY: Duration = Duration::from_millis(50);

/// The tool, in the place of a server.
pub(super) struct Host {
    pub(super) cues: Receiver<Cue>,
    size: UVec2,
    /// What is left of the events of the tick that is being gathered.
    events: Option<std::vec::IntoIter<Event>>,
    afresh: bool,
}

impl Host {
    pub(super) fn greet(settings: &Configured, window: Vec<WindowRequest>) -> io::Result<Self> {
        tell(&Reply::hello());
        tell(&News::Settings {
            title: settings.title.clone(),
            tick_rate: settings.tick_rate,
            size: settings.size,
            window,
        });
        let (sender, cues) = unbounded();
        std::thread::Builder::new().spawn(move || {
            while let Ok(Some(cue)) = read_frame(&mut io::stdin().lock()) {
                _ = sender.send(cue);
            }
            // However the tool has ended, not even a game that hangs outlives it.
            std::process::exit(0)
        })?;
        Ok(Self {
            cues,
            size: settings.size,
            events: None,
            afresh: false,
        })
    }
}

impl ServerLink for Host {
    fn initial_size(&self) -> (UVec2, f32) {
        (self.size, 1.0)
    }

    fn has_window(&self) -> bool {
        true
    }

    /// The first call for each tick waits until the tool wants one.
    fn next_event(&mut self) -> Option<(Event, Instant)> {
        let mut events = self.events.take().or_else(|| match self.cues.recv() {
            Ok(Cue::Play { events }) => Some(events.into_iter()),
            _ => None,
        })?;
        let event = events.next()?;
        self.events = Some(events);
        Some((event, Instant::now()))
    }

    fn is_closing(&self) -> bool {
        false
    }

    /// The tool finds these among each tick's requests.
    fn request(&self, _: WindowRequest) {}

    fn is_paced(&self) -> bool {
        false
    }

    fn resync(&mut self) {
        self.afresh = true;
    }

    fn send(&mut self, tick: &TickOutput<'_>, _: Option<Timing>) -> Result<(), ServerError> {
        let mut output = Output::of(tick.record);
        if std::mem::take(&mut self.afresh) {
            output.resources = tick.ledger.to_ops();
        }
        tell(&News::Ticked { output });
        Ok(())
    }

    fn idle(&mut self, _: &Ledger, _: Duration) {}

    fn finish(&mut self, _: &TickOutput<'_>) {}
}

/// Tells the tool the markers and watches of the ticks that are caught up on, many at a time.
pub(super) struct Progress {
    notes: Vec<Vec<Request>>,
    told_at: Instant,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self {
            notes: Vec::new(),
            told_at: Instant::now(),
        }
    }

    pub(super) fn add(&mut self, requests: &[Request]) {
        self.notes.push(notes_among(requests));
        if self.told_at.elapsed() > REPORT_EVERY {
            self.tell();
        }
    }

    pub(super) fn tell(&mut self) {
        let notes = std::mem::replace(self, Self::new()).notes;
        tell(&News::Passed { notes });
    }
}

/// Gives the tool each live tick's input, before the game can die of it.
pub(super) struct Echo;

impl JournalSink for Echo {
    fn begin(&mut self, events: &[Event]) {
        let events = events.to_vec();
        tell(&News::Told { events });
    }

    /// Each build reads the files as they then are.
    fn read(&mut self, _: &FileRead) {}

    fn end(&mut self, _: &[Request]) {}
}

pub(super) fn offer_tweaks(session: &mut Session) {
    let offered = RefCell::new(HashSet::<String>::new());
    session.listen_for_tweaks(Box::new(move |name, default| {
        if !offered.borrow().contains(name) {
            offered.borrow_mut().insert(name.into());
            let name = name.into();
            tell(&News::Offered { name, default });
        }
    }));
}

/// The tool prints it, and shows it in the window.
pub(super) fn tell_failure(error: &RunError) {
    let (mut message, location) = error.as_recorded();
    message.extend(location.map(|location| format!("\n  at {location}")));
    tell(&News::Failed { message });
}

/// A tool that has stopped listening also closes the game's input, so errors mean nothing.
pub(super) fn tell<'a>(message: &impl Wire<'a>) {
    let mut bytes = Vec::new();
    write_frame(message, &mut bytes);
    let mut out = io::stdout().lock();
    _ = out.write_all(&bytes).and_then(|()| out.flush());
}
