//! Running ticks as they fall due.

use std::cell::RefCell;
use std::collections::VecDeque;

use tickreel_logic::host::{Configured, Constructor, Failure, Journal, JournalSink, Session};
use tickreel_protocol::Request;
use tickreel_protocol::event::{Event, FileRead, Statistics};
use tickreel_protocol::frame::SharedFrame;
use tickreel_protocol::schedule::{Clock, Moment, Ticker, between};
use tickreel_reel::Header;
use tickreel_server::browser::bridge::{Arguments, BrowserClock, Receiver, Value, call};
use tickreel_server::browser::{Line, Report, Sound};

use super::input::Translator;
use super::{services, window};
use crate::privacy::Privacy;
use crate::{Config, Flags};

thread_local! {
    static TO_PAGE: RefCell<Line> = RefCell::default();
}

fn tell_page(report: Report, frame: &[u8]) {
    TO_PAGE.with_borrow_mut(|line| line.report(&report, frame));
}

/// The page outlives the Worker, so it is given all input before the game is.
struct PageJournal;

impl JournalSink for PageJournal {
    fn begin(&mut self, events: &[Event]) {
        tell_page(
            Report::Began {
                events: events.to_vec(),
            },
            &[],
        );
    }

    fn read(&mut self, file: &FileRead) {
        let event = Event::Read { file: file.clone() };
        tell_page(Report::Given { event }, &[]);
    }

    fn end(&mut self, _: &[Request]) {}
}

pub(super) struct Worker {
    session: Session,
    ticker: Ticker<BrowserClock>,
    events: Vec<Event>,
    translator: Translator,
    privacy: Privacy,
    services: services::Services,
    /// The background loads that have been asked for. One is carried out in each tick.
    loads: VecDeque<u32>,
    statistics: Statistics,
    to_mixer: Line,
    last_frame: Option<SharedFrame>,
    limit: Option<u64>,
    paused: bool,
    /// Whether the script will wake it.
    timed: bool,
    ended: bool,
}

impl Worker {
    pub(super) fn new(
        config: &Config,
        flags: &Flags,
        noted: Vec<String>,
        constructor: Constructor,
    ) -> Self {
        let settings = Configured::from(config);
        let tick_rate = settings.tick_rate;
        let header = Header::new(&settings.title, tick_rate).with_arguments(noted);
        tell_page(
            Report::Hello {
                header,
                flight_bytes: settings.flight_recorder as u64,
            },
            &[],
        );
        window::open(&settings);

        // With no other thread, a load is decoded in the tick that is told of it, as when resimulating.
        let mut session = Session::new(config, Journal::Follow, Box::new(drop), 1, constructor);
        session.set_sink(Some(Box::new(PageJournal)));
        let seed = flags.seed.unwrap_or(BrowserClock.now().as_nanos() as u64);
        Self {
            session,
            ticker: Ticker::new(BrowserClock, tick_rate, settings.catch_up),
            events: vec![Event::Started { seed, tick_rate }],
            translator: Translator::default(),
            privacy: Privacy::new(),
            services: services::Services::default(),
            loads: VecDeque::new(),
            statistics: Statistics::default(),
            to_mixer: Line::default(),
            last_frame: None,
            limit: flags.ticks,
            paused: false,
            timed: false,
            ended: false,
        }
    }

    fn wake(&mut self) {
        self.timed = false;
        let wait = match self.ticker.poll() {
            Ok(due) => {
                self.tick(due);
                between(BrowserClock.now(), due + self.ticker.period())
            }
            Err(wait) => wait,
        };
        // A paused game sleeps until there is something to tell it.
        if !self.ended && (!self.paused || !self.events.is_empty()) {
            self.timed = true;
            call("wake", &[Value::Number(wait.as_secs_f64() * 1000.0)]);
        }
    }

    fn tick(&mut self, due: Moment) {
        let start = BrowserClock.now();
        if let Some(load) = self.loads.pop_front() {
            self.events.push(Event::Loaded {
                load,
                files: Vec::new(),
            });
        }
        let statistics = std::mem::take(&mut self.statistics);
        let measured = self.session.wants_statistics();
        self.events
            .extend(measured.then_some(Event::Statistics { statistics }));
        self.privacy.filter(&mut self.events);
        if let Err(failure) = self.session.step(&mut self.events) {
            self.ended = true;
            // A panic does not return here.
            if let Failure::Error(_, error) = failure {
                call("died", &[Value::Text(&error.to_string())]);
            }
            return;
        }
        self.deliver(due);
        self.carry_out();
        if measured != self.session.wants_statistics() {
            call("measure", &[Value::of(!measured)]);
        }
        self.statistics.tick_time = between(start, BrowserClock.now()).as_secs_f32();
        self.statistics.memory = (std::arch::wasm32::memory_size::<0>() as u64) << 16;
    }

    fn deliver(&mut self, due: Moment) {
        let record = self.session.record();
        self.to_mixer.sound(&Sound::Play {
            tick: record.tick,
            tick_rate: self.session.tick_rate(),
            commands: record.audio.clone(),
        });
        let last = self.last_frame.replace(record.frame.clone());
        let repeats = last.is_some_and(|last| last == record.frame);
        let ended = Report::Ended {
            due: due.as_micros() as u64,
            period: self.ticker.period().as_micros() as u64,
            repeats,
            resources: record.resources.clone(),
            audio: record.audio.clone(),
            requests: record.requests.clone(),
        };
        tell_page(ended, if repeats { &[] } else { &record.frame });
    }

    fn carry_out(&mut self) {
        let record = self.session.record();
        for event in &record.events {
            if matches!(event, Event::Paused | Event::Resumed) {
                self.paused = *event == Event::Paused;
                call("paused", &[Value::of(self.paused)]);
            }
        }
        for request in &record.requests {
            match request {
                Request::Quit => self.ended = true,
                Request::Window { request } => window::change(request),
                Request::Speed { speed } => self.ticker.set_speed(*speed),
                Request::Load { load, .. } => self.loads.push_back(*load),
                Request::PrivateText { on } => self.privacy.on = *on,
                &Request::Rumble {
                    pad,
                    strength,
                    seconds,
                } => {
                    call(
                        "rumble",
                        &[pad.map_or(-1.0, f32::from), strength, seconds].map(Value::of),
                    );
                }
                Request::SaveReel => call("saveReel", &[]),
                Request::CheckFailed { name } => call("checkFailed", &[Value::Text(name)]),
                _ => self.services.start(request, &mut self.events),
            }
        }
        self.ended |= self
            .limit
            .is_some_and(|limit| self.session.next_tick().0 >= limit);
        if self.ended {
            call("ended", &[]);
        }
    }
}

impl Receiver for Worker {
    fn receive(&mut self, name: &str, mut arguments: Arguments) {
        match name {
            _ if self.ended => return,
            "wake" => return self.wake(),
            "drawn" => {
                let seconds = arguments.number() as f32;
                self.statistics.frames += 1;
                self.statistics.frame_time += seconds;
                self.statistics.longest_frame = self.statistics.longest_frame.max(seconds);
                self.statistics.draw_calls = arguments.number() as u32;
            }
            "stored" | "fetching" | "fetched" => {
                self.events.push(self.services.answer(name, arguments))
            }
            _ => self.translator.translate(name, arguments, &mut self.events),
        }
        // The page's first message is its size, which tick 0 needs.
        if !self.timed {
            self.ticker.restart();
            self.wake();
        }
    }
}
