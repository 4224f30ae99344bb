//! One game, advanced a tick at a time: events in, a record out.

use std::mem::discriminant;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tickreel_protocol::event::Event;
use tickreel_protocol::frame::FramePool;
use tickreel_protocol::resource::Ledger;
use tickreel_protocol::{Tick, TickRecord};

use crate::diagnostics::{Overlay, Profiler, Usage};
use crate::draw::{DrawError, Frame};
use crate::input::Key;
use crate::{Config, Context, Error, Game, Result};

type Constructor<G> = Box<dyn FnOnce(&mut Context) -> Result<G>>;

/// Where a game's files come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journal {
    /// From its assets; each read is added to the tick's events.
    Write,
    /// From the events that it is given, and nowhere else.
    Follow,
}

/// How a game ended when it did not quit.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// It returned an error.
    #[error("tick {0}: {1}")]
    Error(Tick, Error),
    /// It panicked.
    #[error("tick {0}: the game panicked: {1}")]
    Panic(Tick, String),
}

/// A game with all that it can see.
pub struct Runtime<G> {
    constructor: Option<Constructor<G>>,
    game: Option<G>,
    cx: Context,
    frame: Frame,
    pool: FramePool,
    record: TickRecord,
    next: Tick,
    paused: bool,
    /// `None` if the game has turned it off.
    overlay: Option<Overlay>,
    /// Whether the host has been asked for statistics.
    measured: bool,
    logged: Vec<DrawError>,
}

impl<G: Game> Runtime<G> {
    /// A game that `constructor` will make in tick 0. Its readers hold at most `frames_held`
    /// frames between them.
    pub fn new(
        config: &Config,
        journal: Journal,
        frames_held: usize,
        constructor: impl FnOnce(&mut Context) -> Result<G> + 'static,
    ) -> Self {
        Self {
            constructor: Some(Box::new(constructor)),
            game: None,
            cx: Context::new(
                config,
                (journal == Journal::Write).then(|| config.asset_source()),
            ),
            frame: Frame::new(),
            pool: FramePool::new(frames_held + 2, config.frame_capacity),
            record: TickRecord {
                events: Vec::with_capacity(256),
                audio: Vec::with_capacity(256),
                requests: Vec::with_capacity(16),
                ..TickRecord::default()
            },
            next: Tick(0),
            paused: false,
            overlay: config.overlay.then(Overlay::new),
            measured: false,
            logged: Vec::new(),
        }
    }

    /// The tick that [`step`](Self::step) will run.
    pub fn next_tick(&self) -> Tick {
        self.next
    }

    /// The game, once tick 0 has made it.
    pub fn game(&self) -> Option<&G> {
        self.game.as_ref()
    }

    /// The game, for a test to change.
    pub fn game_mut(&mut self) -> Option<&mut G> {
        self.game.as_mut()
    }

    /// The last tick.
    pub fn record(&self) -> &TickRecord {
        &self.record
    }

    /// The resources as the last tick left them.
    pub fn ledger(&self) -> &Ledger {
        &self.cx.resources.ledger
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.cx.tick_rate()
    }

    /// Where the stage lies on the surface, in pixels, and its size in its own units.
    pub fn stage(&self) -> (tickreel_protocol::Rect, glam::Vec2) {
        let stage = self.cx.stage();
        (stage.place(self.cx.surface), stage.size)
    }

    /// Starts timing scopes.
    pub fn start_trace(&mut self) {
        self.cx.resources.profiler = Profiler::started();
    }

    /// Writes the scopes timed so far, in Chrome's trace format.
    pub fn write_trace(&self, out: impl std::io::Write) -> std::io::Result<()> {
        self.cx.resources.profiler.write(out)
    }

    /// Whether the game wants an `Event::Statistics` in its next tick.
    pub fn wants_statistics(&self) -> bool {
        self.measured
    }

    /// Adds an event for each background load that has ended; with `wait`, for all of them.
    pub fn collect_loads(&mut self, wait: bool, events: &mut Vec<Event>) {
        self.cx.loader.collect(wait, events);
    }

    /// Runs one tick on `events`, which it drains, and returns the first draw refused in it.
    ///
    /// After a failure the record holds the tick's events and requests with the previous frame,
    /// and the game must not be stepped again.
    pub fn step(&mut self, events: &mut Vec<Event>) -> Result<Option<DrawError>, Failure> {
        let tick = self.next;
        self.next = tick.next();
        self.record.tick = tick;
        self.record.events.clear();
        self.record.events.append(events);
        self.record.resources.clear();
        self.record.audio.clear();
        self.record.requests.clear();

        let outcome = catch_unwind(AssertUnwindSafe(|| self.run(tick)));
        self.cx.loader.end_tick(&mut self.record.events);
        self.record.requests.append(&mut self.cx.requests);
        match outcome {
            Ok(Ok(refused)) => Ok(refused),
            Ok(Err(error)) => Err(Failure::Error(tick, error)),
            Err(panic) => {
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                Err(Failure::Panic(
                    tick,
                    message.unwrap_or("with no message").to_owned(),
                ))
            }
        }
    }

    fn run(&mut self, tick: Tick) -> Result<Option<DrawError>> {
        let cx = &mut self.cx;
        cx.begin_tick(tick, &self.record.events);
        if let Some(constructor) = self.constructor.take() {
            self.game = Some(constructor(cx)?);
        }
        let game = self.game.as_mut().ok_or("the game failed to start")?;
        for event in &self.record.events {
            match (event, self.paused) {
                (Event::Paused, false) => game.pause(cx)?,
                (Event::Resumed, true) => game.resume(cx)?,
                _ => continue,
            }
            self.paused = !self.paused;
        }
        if !self.paused {
            let _scope = cx.scope("tick");
            game.tick(cx)?;
        }
        self.overlay
            .iter_mut()
            .for_each(|overlay| overlay.shown ^= cx.input().key(Key::F3).pressed());
        let mut overlay = self.overlay.as_mut().filter(|overlay| overlay.shown);
        overlay
            .iter_mut()
            .for_each(|overlay| overlay.add(cx.statistics));
        self.measured =
            !self.paused && (std::mem::take(&mut cx.wants_statistics) || overlay.is_some());

        let mut refused = None;
        if !self.paused || !self.record.events.is_empty() || !cx.resources.ops.is_empty() {
            let stage = (tick, cx.stage(), cx.pixel_scale());
            let _scope = cx.scope("draw");
            let usage = Usage {
                frame_bytes: self.record.frame.len(),
                frame_capacity: self.record.frame.capacity(),
                resource_bytes: cx.resources.ledger.byte_size(),
                voices: cx.desk.voices(),
                tick_length: cx.dt(),
            };
            let draw = |frame: &mut Frame| {
                game.draw(frame);
                overlay.inspect(|overlay| {
                    frame.label("diagnostics", |frame| overlay.draw(frame, usage))
                });
            };
            let frame = self.pool.fill(|buffer| {
                refused = self.frame.record(buffer, &mut cx.resources, stage, draw);
            });
            if let Some(error) = &refused {
                if !self.logged.iter().any(|logged| same_sort(logged, error)) {
                    log::error!("tick {tick}: a draw was left out: {error}");
                    self.logged.push(error.clone());
                }
                game.draw_refused(error)?;
            }
            self.record.frame = frame;
        }
        self.record.resources.append(&mut cx.resources.ops);
        cx.desk
            .end_tick(tick, cx.tick_rate(), self.paused, &mut self.record.audio);
        Ok(refused)
    }
}

fn same_sort(a: &DrawError, b: &DrawError) -> bool {
    match (a, b) {
        (DrawError::Invalid(a), DrawError::Invalid(b)) => discriminant(a) == discriminant(b),
        _ => discriminant(a) == discriminant(b),
    }
}
