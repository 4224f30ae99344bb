//! One game, advanced a tick at a time: events in, a record out.

use std::any::Any;
use std::fmt::Debug;
use std::mem::discriminant;
use std::time::Duration;

use tickreel_protocol::event::{Control, Event};
use tickreel_protocol::frame::FramePool;
use tickreel_protocol::panics::{self, Panic};
use tickreel_protocol::resource::Ledger;
use tickreel_protocol::{Rect, Request, Tick, TickRecord, Watches};

use super::{AnyGame, Constructor};
use crate::asset::journal_sink::JournalSink;
use crate::asset::loader::Executor;
use crate::context::TweakListener;
use crate::diagnostics::{Overlay, Profiler, Usage};
use crate::draw::{DrawError, Frame};
use crate::input::Key;
use crate::{Config, Context, Error, Game, Result};

/// Where a game's files come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journal {
    /// From its assets; each read is added to the tick's events.
    Write,
    /// From the events that it is given, and from its assets only if they lack one.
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
    Panic(Tick, Panic),
}

impl Failure {
    /// Where in the game's source it happened, if that is known.
    pub fn location(&self) -> Option<&str> {
        match self {
            Self::Error(..) => None,
            Self::Panic(_, panic) => panic.location.as_deref(),
        }
    }
}

/// A game with all that it can see. It starts no thread and reads no clock, so a window, a headless
/// run, a test and a resimulation differ only in who steps it and where its records go.
pub struct Session {
    constructor: Option<Constructor>,
    game: Option<Box<dyn AnyGame>>,
    cx: Context,
    frame: Frame,
    pool: FramePool,
    record: TickRecord,
    next: Tick,
    paused: bool,
    drawing: bool,
    /// Whether the journal says that these ticks are not drawn.
    catching_up: bool,
    /// `None` if the game has turned it off.
    overlay: Option<Overlay>,
    /// Whether the host has been asked for statistics.
    measured: bool,
    refused: Option<DrawError>,
    logged: Vec<DrawError>,
}

impl Session {
    /// A game that `constructor` will make in tick 0. `executor` runs its background loads, and
    /// its readers hold at most `frames_held` frames between them.
    pub fn new(
        config: &Config,
        journal: Journal,
        executor: Executor,
        frames_held: usize,
        constructor: Constructor,
    ) -> Self {
        Self {
            constructor: Some(constructor),
            game: None,
            cx: Context::new(config, (journal == Journal::Write).then_some(executor)),
            frame: Frame::new(),
            pool: FramePool::new(frames_held + 2, config.frame_capacity),
            record: TickRecord {
                events: Vec::with_capacity(256),
                audio: Vec::with_capacity(256),
                requests: Vec::with_capacity(64),
                ..TickRecord::default()
            },
            next: Tick(0),
            paused: false,
            drawing: true,
            catching_up: false,
            overlay: config.overlay.then(Overlay::new),
            measured: false,
            refused: None,
            logged: Vec::new(),
        }
    }

    /// The tick that [`step`](Self::step) will run.
    pub fn next_tick(&self) -> Tick {
        self.next
    }

    /// The game, once tick 0 has made it, if it is a `G`.
    pub fn game<G: Game>(&self) -> Option<&G> {
        let game: &dyn Any = self.game.as_deref()?;
        game.downcast_ref()
    }

    /// The game, for a test to change.
    pub fn game_mut<G: Game>(&mut self) -> Option<&mut G> {
        let game: &mut dyn Any = self.game.as_deref_mut()?;
        game.downcast_mut()
    }

    /// What the game shows tools of its state.
    pub fn inspect(&self) -> Option<&dyn Debug> {
        self.game.as_ref()?.inspect()
    }

    /// The watches as the last tick left them.
    pub fn watches(&self) -> &Watches {
        self.cx.watches()
    }

    /// Turns drawing off or on. A tick that is not drawn repeats the last frame.
    pub fn set_drawing(&mut self, on: bool) {
        self.drawing = on;
    }

    /// Changes from [`Journal::Follow`] to [`Journal::Write`].
    pub fn go_live(&mut self, executor: Executor) {
        self.cx.loader.go_live(executor);
    }

    /// Tells `listener` of each tweak, each time that the game reads it.
    pub fn listen_for_tweaks(&mut self, listener: TweakListener) {
        self.cx.tweaks.listener = Some(listener);
    }

    /// Before tick 0, numbers its resources far from any game's, so that both can share a ledger.
    pub fn keep_resources_apart(&mut self) {
        self.cx.resources.slots = 1 << 29;
    }

    /// Starts noting which controls the game reads.
    pub fn note_controls(&mut self) {
        self.cx.input_mut().start_noting();
    }

    /// The controls that the game has read since this was last called, with areas in pixels.
    pub fn take_controls(&self) -> Vec<Control> {
        let (pixels, units) = self.stage();
        let place = |point| pixels.min + point * (pixels.size() / units);
        let mut controls = self.cx.input().take_noted();
        for control in &mut controls {
            if let Control::Area { area } = control {
                area.min = place(area.min);
                area.max = place(area.max);
            }
        }
        controls
    }

    /// The last tick.
    pub fn record(&self) -> &TickRecord {
        &self.record
    }

    /// The first draw that was left out of the last tick.
    pub fn refused(&self) -> Option<&DrawError> {
        self.refused.as_ref()
    }

    /// The size of the surface in pixels, as the game was last told it.
    pub fn size(&self) -> glam::UVec2 {
        self.cx.surface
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
    pub fn stage(&self) -> (Rect, glam::Vec2) {
        let stage = self.cx.stage();
        (stage.place(self.cx.surface), stage.size)
    }

    /// Has each tick's input put in `sink` before the game sees it, or with `None`, stops that.
    pub fn set_sink(&mut self, sink: Option<Box<dyn JournalSink>>) {
        self.cx.loader.sink = sink;
    }

    /// Starts timing scopes, by a clock that gives the time since any fixed moment.
    pub fn start_trace(&mut self, clock: impl Fn() -> Duration + 'static) {
        self.cx.profiler = Profiler::started(Box::new(clock));
        let caches = &mut self.cx.resources.caches;
        caches.keep(Box::new(self.cx.profiler.clone()));
    }

    /// Writes the scopes timed so far, in Chrome's trace format.
    pub fn write_trace(&self, out: impl std::io::Write) -> std::io::Result<()> {
        self.cx.profiler.write(out)
    }

    /// Whether the game wants an `Event::Statistics` in its next tick.
    pub fn wants_statistics(&self) -> bool {
        self.measured
    }

    /// Adds an event for each background load that has ended; with `wait`, for all of them.
    pub fn collect_loads(&mut self, wait: bool, events: &mut Vec<Event>) {
        self.cx.loader.collect(wait, events);
    }

    /// Runs one tick on `events`, which it drains, and returns all that it did.
    ///
    /// After a failure the record holds the tick's events and requests with the previous frame,
    /// and the game must not be stepped again.
    pub fn step(&mut self, events: &mut Vec<Event>) -> Result<&TickRecord, Failure> {
        let tick = self.next;
        self.next = tick.next();
        self.record.tick = tick;
        self.record.events.clear();
        self.record.events.append(events);
        self.record.resources.clear();
        self.record.audio.clear();
        self.record.requests.clear();
        self.refused = None;

        if let Some(sink) = &mut self.cx.loader.sink {
            sink.begin(&self.record.events);
        }
        let outcome = panics::catch(|| self.run(tick));
        self.cx.loader.end_tick(&mut self.record.events);
        self.record.requests.append(&mut self.cx.requests);
        self.cx.notebook.end_tick(&mut self.record.requests);
        match outcome {
            Ok(Ok(())) => {
                if let Some(sink) = &mut self.cx.loader.sink {
                    sink.end(&self.record.requests);
                }
                Ok(&self.record)
            }
            Ok(Err(error)) => Err(Failure::Error(tick, error)),
            Err(panic) => Err(Failure::Panic(tick, panic)),
        }
    }

    /// Drops the game, which may itself panic. It must not be stepped again.
    pub fn end(&mut self) -> Result<(), Failure> {
        let game = self.game.take();
        panics::catch(|| drop(game)).map_err(|panic| Failure::Panic(self.record.tick, panic))
    }

    fn run(&mut self, tick: Tick) -> Result<()> {
        let cx = &mut self.cx;
        cx.begin_tick(tick, &self.record.events);
        if let Some(constructor) = self.constructor.take() {
            self.game = Some(constructor(cx)?);
        }
        let game = self.game.as_mut().ok_or("the game failed to start")?;
        for event in &self.record.events {
            if let Event::Drawing { on } = event {
                self.catching_up = !on;
            }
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
        let mut overlay = None;
        if let Some(it) = &mut self.overlay {
            it.shown ^= cx.input().key_unnoted(Key::F3).pressed();
            if it.shown {
                it.add(cx.statistics);
                overlay = Some(it);
            }
        }
        self.measured =
            !self.paused && (std::mem::take(&mut cx.wants_statistics) || overlay.is_some());

        let stirred = !self.record.events.is_empty() || !cx.resources.ops.is_empty();
        if self.drawing && !self.catching_up && (stirred || !self.paused) {
            let stage = (tick, cx.stage(), cx.pixel_scale());
            let _scope = cx.scope("draw");
            let usage = Usage {
                frame_bytes: self.record.frame.len(),
                frame_capacity: self.record.frame.capacity(),
                resource_bytes: cx.resources.ledger.byte_size(),
                voices: cx.playback.voices(),
                triangles: (overlay.is_some() && !cx.resources.as_first_release).then(|| {
                    crate::diagnostics::count_triangles(&self.record.frame, &cx.resources.ledger)
                }),
                tick_length: cx.dt(),
            };
            let draw = |frame: &mut Frame| {
                game.draw(frame);
                if let Some(overlay) = overlay {
                    frame.label("diagnostics", |frame| {
                        overlay.draw(frame, usage);
                        overlay.draw_watches(frame, cx.notebook.watches.all());
                    });
                }
            };
            let frame = self.pool.fill(|buffer| {
                self.refused = self.frame.record(buffer, &mut cx.resources, stage, draw);
            });
            if let Some(error) = &self.refused {
                if !self.logged.iter().any(|logged| same_sort(logged, error)) {
                    log::error!("tick {tick}: a draw was left out: {error}");
                    self.logged.push(error.clone());
                    let cause = error.to_string();
                    cx.requests.push(Request::Refused { cause });
                }
                game.draw_refused(error)?;
            }
            self.record.frame = frame;
        }
        self.record.resources.append(&mut cx.resources.ops);
        cx.playback
            .end_tick(tick, cx.tick_rate(), self.paused, &mut self.record.audio);
        Ok(())
    }
}

fn same_sort(a: &DrawError, b: &DrawError) -> bool {
    match (a, b) {
        (DrawError::Invalid(a), DrawError::Invalid(b)) => discriminant(a) == discriminant(b),
        _ => discriminant(a) == discriminant(b),
    }
}
