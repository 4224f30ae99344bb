//! The game's end of the channel.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tickreel_logic::host::{Configured, Session};
use tickreel_protocol::Request;
use tickreel_protocol::event::{Control, Event};

use super::frames::{read_frame, write_frame};
use super::messages::{LEASE, ORDER, Order, REPLIES, Reply, Seen, VARIABLE, VERSION};

/// Replies wait at most this long, or until there are this many bytes of them.
const DELAY: Duration = Duration::from_millis(20);
const BATCH: usize = 32 << 10;

pub(crate) struct GameEnd {
    pub(crate) order: Order,
    /// `None` for standard output.
    file: Option<File>,
    waiting: Vec<u8>,
    sent_at: Instant,
    controls: Vec<Control>,
    /// How many of the tick's events have been echoed.
    echoed: usize,
}

impl GameEnd {
    /// Greets the tool that started this process to follow `reel`, if one did.
    pub(crate) fn open(reel: &Path, settings: &Configured) -> io::Result<Option<Self>> {
        let Some(folder) = std::env::var_os(VARIABLE).map(PathBuf::from) else {
            return Ok(None);
        };
        let mut order = BufReader::new(File::open(folder.join(ORDER))?);
        let version: Option<u32> = read_frame(&mut order)?;
        // A test program may follow other reels than the tool's.
        let meant: Option<String> = read_frame(&mut order)?;
        if meant.is_none_or(|meant| reel.file_name() != Some(meant.as_ref())) {
            return Ok(None);
        }
        let mut end = Self {
            order: Order::default(),
            file: File::options().append(true).open(folder.join(REPLIES)).ok(),
            waiting: Vec::new(),
            sent_at: Instant::now(),
            controls: Vec::new(),
            echoed: 0,
        };
        end.send(Reply::hello());
        if version != Some(VERSION) {
            return Ok(None);
        }
        end.order = read_frame(&mut order)?.unwrap_or_default();
        end.send(Reply::Settings {
            title: settings.title.clone(),
            tick_rate: settings.tick_rate,
            size: settings.size,
        });
        end.flush();
        let lease = File::open(folder.join(LEASE))?;
        std::thread::Builder::new().spawn(move || {
            if lease.lock_shared().is_ok() {
                std::process::exit(2);
            }
        })?;
        Ok(Some(end))
    }

    /// Call it before each tick, with that tick's events.
    pub(crate) fn begin(&mut self, tick: u64, events: &[Event]) {
        if self.order.echo {
            self.echoed = 0;
            self.echo(tick, events);
        }
        // A tool is patient until it hears that tick 0 is over.
        let urgent = self.order.prompt || tick == 1;
        if urgent || self.waiting.len() > BATCH || self.sent_at.elapsed() > DELAY {
            self.send(Reply::Reached { tick });
            self.flush();
        }
    }

    /// Call it after each tick, with the message and place of its failure if it failed.
    pub(crate) fn end(&mut self, session: &Session, failure: Option<(String, Option<String>)>) {
        let record = session.record();
        let tick = record.tick.0;
        self.echo(tick, &record.events);
        let is_the_games =
            |request: &&Request| request.is_note() && !matches!(request, Request::Warning { .. });
        for note in record.requests.iter().filter(is_the_games) {
            let note = note.clone();
            self.send(Reply::Noted { tick, note });
        }
        if let Some((message, location)) = failure {
            self.send(Reply::Failed {
                tick,
                message,
                location,
            });
            return self.flush();
        }
        if let Some(from) = self.order.play_from.filter(|from| tick >= *from) {
            self.report_play(session, tick == from);
        }
        if self.order.play_from.is_some_and(|from| tick + 1 == from) {
            session.take_controls();
        }
        if self.order.states_from.is_some_and(|from| tick >= from) {
            let seen = Seen::of(session, self.order.outputs);
            self.send(seen.map_or(Reply::TooLarge, |seen| Reply::Seen { seen }));
        }
    }

    pub(crate) fn send(&mut self, reply: Reply) {
        write_frame(&reply, &mut self.waiting);
    }

    fn report_play(&mut self, session: &Session, first: bool) {
        let tick = session.record().tick.0;
        let changed = if first {
            session.watches().all().to_vec()
        } else {
            session
                .record()
                .requests
                .iter()
                .filter_map(Request::watch)
                .collect()
        };
        let controls = session.take_controls();
        if controls != self.controls {
            self.controls.clone_from(&controls);
            self.send(Reply::Controls { tick, controls });
        }
        if !changed.is_empty() {
            self.send(Reply::Watches { tick, changed });
        }
    }

    /// Sends those of a tick's events that have not been sent.
    fn echo(&mut self, tick: u64, events: &[Event]) {
        if self.order.echo && self.echoed < events.len() {
            let events = events[std::mem::replace(&mut self.echoed, events.len())..].to_vec();
            self.send(Reply::Told { tick, events });
        }
    }

    /// A tool that has stopped listening ends the game through its lease, so errors mean nothing.
    fn flush(&mut self) {
        _ = match &mut self.file {
            Some(file) => file.write_all(&self.waiting),
            None => {
                let mut out = io::stdout().lock();
                out.write_all(&self.waiting).and_then(|()| out.flush())
            }
        };
        self.waiting.clear();
        self.sent_at = Instant::now();
    }
}

impl Drop for GameEnd {
    fn drop(&mut self) {
        self.flush();
    }
}
