//! One run of a game on the logic thread: each tick's record goes to recorder, mixer and server.

use std::io::BufWriter;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use tickreel_backends::audio::AudioOut;
use tickreel_logic::host;
use tickreel_logic::host::{AnyGame, Session};
use tickreel_protocol::event::Event;
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::link::Timing;
use tickreel_protocol::{PendingFile, Request, Tick, link, panics};
use tickreel_reel::{Journal, Recorder, RecorderOptions};
use tickreel_server::{ServerLink, TickOutput, Timings};

use super::{Live, ReelFolder, load_threads, progress_bar, resim};
use crate::error::RunError;
use crate::flags::OutputFlags;
use crate::{Config, Context, Result};

/// Makes a game, once it has reached the logic thread.
pub(crate) type SendConstructor = Box<dyn FnOnce(&mut Context) -> Result<Box<dyn AnyGame>> + Send>;

/// Where a run's events come from.
pub(super) enum Input {
    Live(Box<Live>),
    Journal(Box<Journal>),
}

/// A run before it has reached its thread.
pub(super) struct Plan {
    pub(super) config: Config,
    pub(super) constructor: SendConstructor,
    pub(super) input: Input,
    pub(super) recorder: RecorderOptions,
    pub(super) flight: ReelFolder,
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

pub(super) struct Run {
    pub(super) session: Session,
    pub(super) connection: Box<dyn ServerLink>,
    /// The events for the next tick.
    pub(super) events: Vec<Event>,
    pub(super) last_tick_time: Duration,
    recorder: Recorder,
    flight: ReelFolder,
    audio: AudioOut,
    /// A size to draw at in place of the game's.
    size: Option<UVec2>,
    limit: Option<u64>,
    tick_time: Timings,
    progress: Option<ProgressBar>,
    ended: bool,
}

impl Plan {
    pub(super) fn play(self, connection: Box<dyn ServerLink>) -> Ending {
        let started = self
            .output
            .audio(self.tick_rate)
            .map_err(RunError::from)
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
        let mut run = Run {
            session: Session::new(
                &self.config,
                journal,
                load_threads::executor(),
                link::FRAMES_HELD + Recorder::FRAMES_HELD,
                self.constructor,
            ),
            events: Vec::with_capacity(512),
            recorder,
            flight: self.flight,
            audio,
            size: self
                .output
                .size()
                .filter(|_| journal == host::Journal::Follow),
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
            let start = Instant::now();
            run.session.start_trace(move || start.elapsed());
        }
        let outcome = match self.input {
            Input::Live(live) => live.play(&mut run),
            Input::Journal(journal) => resim::follow(*journal, &mut run),
        };
        let traced = self.trace.map_or(Ok(()), |path| {
            let write = |file: PendingFile| {
                run.session
                    .write_trace(BufWriter::new(file.handle()?))
                    .and_then(|()| file.commit())
            };
            PendingFile::create(&path)
                .and_then(write)
                .map_err(RunError::writing(&path))
        });
        run.finish(outcome.and(traced))
    }
}

impl Run {
    /// Whether there is another tick to run.
    pub(super) fn goes_on(&self) -> bool {
        !self.ended
            && self
                .limit
                .is_none_or(|limit| self.session.next_tick().0 < limit)
    }

    /// Runs one tick on `self.events`, and passes on what it did.
    pub(super) fn step(&mut self, timing: Option<Timing>) -> Result<(), RunError> {
        let start = Instant::now();
        check_threads()?;
        self.recorder.begin(self.session.next_tick(), &self.events);
        let stepped = self.session.step(&mut self.events).map(drop);
        let record = self.session.record();
        if let Err(failure) = stepped {
            self.recorder.fail(&record.events, &failure.to_string());
            return Err(failure.into());
        }
        self.recorder.end(record);
        self.last_tick_time = start.elapsed();
        self.tick_time.add(self.last_tick_time);

        let output = TickOutput {
            record,
            ledger: self.session.ledger(),
            audio: self.audio.state(),
            size: self.size.unwrap_or(self.session.size()),
        };
        let sent = self.connection.send(&output, timing);
        self.audio.feed(record);
        sent?;
        self.ended = self.connection.has_stopped() || record.requests.contains(&Request::Quit);
        self.flight.poll();
        if let Some(bar) = &self.progress {
            bar.inc(1);
        }
        Ok(())
    }

    pub(super) fn save_flight(&mut self) {
        if !self
            .flight
            .save(&mut self.recorder, self.session.record().tick)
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
                .save(&mut self.recorder, self.session.record().tick);
        } else if !matches!(outcome, Err(RunError::Usage(_))) {
            let record = self.session.record();
            let ledger = self.session.ledger();
            self.connection.finish(&TickOutput {
                record,
                ledger,
                audio: self.audio.state(),
                size: self.size.unwrap_or(self.session.size()),
            });
        }
        drop(self.connection);
        self.flight.finish();
        let closed = self
            .recorder
            .finish()
            .map_err(RunError::from)
            .and(self.audio.finish().map_err(RunError::from));
        let Tick(ticks) = self.session.next_tick();
        Ending {
            ticks,
            tick_time: self.tick_time,
            outcome: outcome.and(check_threads()).and(closed),
        }
    }
}

/// Fails once a thread that nothing joins has panicked: the mixer's, the recorder's or a game's own.
fn check_threads() -> Result<(), RunError> {
    match panics::stray() {
        Some((thread, panic)) => Err(RunError::Panic(thread.clone(), panic.clone())),
        None => Ok(()),
    }
}
