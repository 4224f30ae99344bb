//! One run of a game on the logic thread: each tick's record goes to recorder, mixer and server.

use std::io::BufWriter;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use tickreel_backends::audio::AudioOut;
use tickreel_logic::host::{self, Runtime};
use tickreel_protocol::event::Event;
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::link::{self, Timing};
use tickreel_protocol::reel::{Journal, PendingFile, Recorder, RecorderOptions};
use tickreel_protocol::{Request, Tick};
use tickreel_server::{Client, Connection, Timings};

use super::{Flight, Live, Outlet, RunError, TickOutput, panics, progress_bar, resim};
use crate::flags::OutputFlags;
use crate::{Config, Context, Game, Result};

pub(super) type Constructor<G> = Box<dyn FnOnce(&mut Context) -> Result<G> + Send>;

/// Where a session's events come from.
pub(super) enum Input {
    Live(Box<Live>),
    Journal(Box<Journal>),
}

/// A session before it has reached its thread.
pub(super) struct Plan<G> {
    pub(super) config: Config,
    pub(super) constructor: Constructor<G>,
    pub(super) input: Input,
    pub(super) recorder: RecorderOptions,
    pub(super) flight: Flight,
    pub(super) output: OutputFlags,
    pub(super) tick_rate: u32,
    pub(super) ticks: Option<u64>,
    pub(super) trace: Option<PathBuf>,
}

pub(super) struct Ending {
    pub(super) ticks: u64,
    pub(super) tick_time: Timings,
    pub(super) outcome: Result<(), RunError>,
}

pub(super) struct Session<G> {
    pub(super) runtime: Runtime<G>,
    pub(super) connection: Box<dyn Outlet>,
    /// The events for the next tick.
    pub(super) events: Vec<Event>,
    pub(super) last_tick_time: Duration,
    recorder: Recorder,
    flight: Flight,
    audio: AudioOut,
    size: UVec2,
    follows_resizes: bool,
    limit: Option<u64>,
    tick_time: Timings,
    progress: Option<ProgressBar>,
    ended: bool,
}

impl<G: Game> Client for Plan<G> {
    type Output = Ending;

    fn run(self, connection: Connection) -> Ending {
        let ending = self.play(Box::new(connection));
        // There the server never returns, so this is the last chance to say what went wrong.
        if let (true, Err(error)) = (cfg!(target_os = "ios"), &ending.outcome) {
            error.report();
        }
        ending
    }
}

impl<G: Game> Plan<G> {
    pub(super) fn play(self, connection: Box<dyn Outlet>) -> Ending {
        let started = self
            .output
            .audio(self.tick_rate)
            .and_then(|audio| Ok((audio, self.recorder.start()?)));
        let (audio, recorder) = match started {
            Ok(started) => started,
            Err(error) => {
                return Ending {
                    ticks: 0,
                    tick_time: Timings::default(),
                    outcome: Err(error),
                };
            }
        };
        let (journal, length) = match &self.input {
            Input::Live(_) => (host::Journal::Write, self.ticks),
            Input::Journal(journal) => (
                host::Journal::Follow,
                self.ticks.or(Some(journal.reel().ticks().end)),
            ),
        };
        let mut session = Session {
            runtime: Runtime::new(
                &self.config,
                journal,
                link::FRAMES_HELD + Recorder::FRAMES_HELD,
                self.constructor,
            ),
            events: Vec::with_capacity(512),
            recorder,
            flight: self.flight,
            audio,
            size: connection.initial_size().0,
            follows_resizes: journal == host::Journal::Write || self.output.size().is_none(),
            limit: self.ticks,
            tick_time: Timings::default(),
            progress: length
                .filter(|_| !connection.has_window())
                .map(progress_bar)
                .filter(|bar| !bar.is_hidden()),
            ended: false,
            last_tick_time: Duration::ZERO,
            connection,
        };
        if self.trace.is_some() {
            session.runtime.start_trace();
        }
        let outcome = match self.input {
            Input::Live(live) => live.play(&mut session),
            Input::Journal(journal) => resim::follow(*journal, &mut session),
        };
        let traced = self.trace.map_or(Ok(()), |path| {
            let write = |file: PendingFile| {
                session
                    .runtime
                    .write_trace(BufWriter::new(file.handle()?))
                    .and_then(|()| file.commit())
            };
            PendingFile::create(&path)
                .and_then(write)
                .map_err(RunError::writing(&path))
        });
        session.finish(outcome.and(traced))
    }
}

impl<G: Game> Session<G> {
    /// Whether there is another tick to run.
    pub(super) fn goes_on(&self) -> bool {
        !self.ended
            && self
                .limit
                .is_none_or(|limit| self.runtime.next_tick().0 < limit)
    }

    /// Runs one tick on `self.events`, and passes on what it did.
    pub(super) fn step(&mut self, timing: Option<Timing>) -> Result<(), RunError> {
        let start = Instant::now();
        panics::check()?;
        self.recorder.begin(self.runtime.next_tick(), &self.events);
        let stepped = self.runtime.step(&mut self.events);
        let record = self.runtime.record();
        if let Err(failure) = stepped {
            self.recorder.fail(&record.events, &failure.to_string());
            return Err(failure.into());
        }
        self.recorder.end(record);
        self.last_tick_time = start.elapsed();
        self.tick_time.add(self.last_tick_time);

        for event in &record.events {
            match *event {
                Event::Resized { size, .. } if self.follows_resizes && size.min_element() > 0 => {
                    self.size = size
                }
                _ => {}
            }
        }
        let output = TickOutput {
            record,
            ledger: self.runtime.ledger(),
            audio: self.audio.state(),
            size: self.size,
        };
        let sent = self.connection.send(&output, timing);
        self.audio.feed(record);
        sent?;
        self.ended = self.connection.has_stopped() || record.requests.contains(&Request::Quit);
        self.flight.poll();
        self.progress.iter().for_each(|bar| bar.inc(1));
        Ok(())
    }

    pub(super) fn save_flight(&mut self) {
        if !self
            .flight
            .save(&mut self.recorder, self.runtime.record().tick)
        {
            log::warn!(
                "no reel was saved: the flight recorder is off, as it is when headless without --data-dir"
            );
        }
    }

    fn finish(mut self, outcome: Result<(), RunError>) -> Ending {
        drop(self.progress);
        let crashed = matches!(outcome, Err(RunError::Game(_) | RunError::Panic(..)))
            || self.connection.has_stopped();
        if crashed {
            self.flight
                .save(&mut self.recorder, self.runtime.record().tick);
        } else if !matches!(outcome, Err(RunError::Usage(_))) {
            let record = self.runtime.record();
            let ledger = self.runtime.ledger();
            self.connection.finish(&TickOutput {
                record,
                ledger,
                audio: self.audio.state(),
                size: self.size,
            });
        }
        drop(self.connection);
        self.flight.finish();
        let closed = self
            .recorder
            .finish()
            .map_err(RunError::from)
            .and(self.audio.finish().map_err(RunError::from));
        let Tick(ticks) = self.runtime.next_tick();
        Ending {
            ticks,
            tick_time: self.tick_time,
            outcome: outcome.and(panics::check()).and(closed),
        }
    }
}
