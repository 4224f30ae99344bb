//! One run of a game on the logic thread: each tick's record goes to recorder, mixer and server.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use tickreel_backends::audio::AudioOut;
use tickreel_logic::host::Session;
use tickreel_protocol::audio::AudioState;
use tickreel_protocol::event::Event;
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::link::Timing;
use tickreel_protocol::{Request, Tick, panics};
use tickreel_reel::{Recorder, Unfinished};
use tickreel_server::{ServerLink, TickOutput, Timings};

use super::flight::FlightSaves;
use crate::death::{Cause, Safety, stop_signal};
use crate::error::RunError;
use crate::resim::Judge;

#[derive(Default)]
pub(super) struct Ending {
    pub(super) ticks: u64,
    pub(super) tick_time: Timings,
    pub(super) error: Option<RunError>,
}

pub(super) struct Run {
    pub(super) session: Session,
    pub(super) connection: Box<dyn ServerLink>,
    /// The events for the next tick.
    pub(super) events: Vec<Event>,
    pub(super) last_tick_time: Duration,
    recorder: Recorder,
    safety: Safety,
    saves: FlightSaves,
    pub(super) audio: AudioOut,
    /// A size to draw at in place of the game's.
    pub(super) size: Option<UVec2>,
    pub(super) limit: Option<u64>,
    tick_time: Timings,
    pub(super) progress: Option<ProgressBar>,
    ended: bool,
}

impl Run {
    pub(super) fn new(
        session: Session,
        connection: Box<dyn ServerLink>,
        recorder: Recorder,
        safety: Safety,
        audio: AudioOut,
    ) -> Self {
        Self {
            session,
            connection,
            events: Vec::with_capacity(512),
            last_tick_time: Duration::ZERO,
            recorder,
            safety,
            saves: FlightSaves::default(),
            audio,
            size: None,
            limit: None,
            tick_time: Timings::default(),
            progress: None,
            ended: false,
        }
    }

    /// Whether there is another tick to run.
    pub(super) fn goes_on(&self) -> bool {
        !self.ended
            && self
                .limit
                .is_none_or(|limit| self.session.next_tick().0 < limit)
    }

    /// Steps the game through a reel's journal, for as long as the judge allows.
    pub(super) fn follow(&mut self, mut judge: Judge) -> Result<(), RunError> {
        while self.goes_on() && judge.next(&mut self.events)? {
            let stepped = self.step(None);
            judge.judge(&self.session, stepped)?;
            self.interruption()?;
        }
        judge.conclude(&self.session);
        Ok(())
    }

    /// Runs one tick on `self.events`, and passes on what it did.
    pub(super) fn step(&mut self, timing: Option<Timing>) -> Result<(), RunError> {
        self.advance()?;
        self.deliver(timing)?;
        self.ended = self.session.record().requests.contains(&Request::Quit);
        Ok(())
    }

    /// Runs one tick on `self.events`, and only records it.
    pub(super) fn advance(&mut self) -> Result<(), RunError> {
        let start = Instant::now();
        check_threads()?;
        let tick = self.session.next_tick();
        let stepped = self
            .safety
            .watch(tick, || self.session.step(&mut self.events).map(drop));
        let record = self.session.record();
        if let Err(failure) = stepped {
            self.recorder.fail(Unfinished {
                events: record.events.clone(),
                failure: Some(failure.to_string()),
                location: failure.location().map(str::to_owned),
            });
            return Err(failure.into());
        }
        self.recorder.end(record);
        self.last_tick_time = start.elapsed();
        self.tick_time.add(self.last_tick_time);
        self.saves.poll();
        if let Some(bar) = &self.progress {
            bar.inc(1);
        }
        Ok(())
    }

    /// Gives the last tick to the server and the mixer.
    pub(super) fn deliver(&mut self, timing: Option<Timing>) -> Result<(), RunError> {
        let output = output(&self.session, self.audio.state(), self.size);
        let sent = self.connection.send(&output, timing);
        self.audio.feed(self.session.record());
        Ok(sent?)
    }

    /// Gives the last tick to a server that has had none before it. `audio` was then playing.
    pub(super) fn show_afresh(&mut self, audio: &AudioState) -> Result<(), RunError> {
        self.connection.resync();
        Ok(self
            .connection
            .send(&output(&self.session, audio, self.size), None)?)
    }

    /// Fails once a signal or the server has ended the run.
    pub(super) fn interruption(&self) -> Result<(), RunError> {
        match stop_signal() {
            Some(signal) => Err(RunError::Stopped(signal)),
            None if self.connection.has_lost_display() => Err(RunError::DisplayLost),
            None if self.connection.has_stopped() => Err(RunError::ServerStopped),
            None => Ok(()),
        }
    }

    /// Starts saving the flight recorder's reel, and returns whether that is on.
    pub(super) fn save_flight(&mut self, cause: Option<Cause>) -> bool {
        let Some(folder) = self.safety.folder() else {
            return false;
        };
        let path = folder.new_reel(self.session.record().tick, cause);
        self.saves.start(&mut self.recorder, path);
        true
    }

    pub(super) fn finish(mut self, outcome: Result<(), RunError>) -> Ending {
        self.progress = None;
        let Tick(ticks) = self.session.next_tick();
        let dropped = self.safety.watch(Tick(ticks), || self.session.end());
        let outcome = outcome
            .and(dropped.map_err(RunError::from))
            .and(check_threads());
        let cause = match &outcome {
            Err(RunError::Game(_) | RunError::Panic(..) | RunError::ServerStopped) => {
                Some(Cause::Crash)
            }
            Err(RunError::Stopped(_) | RunError::DisplayLost) => Some(Cause::Stop),
            _ => None,
        };
        if cause.is_some() {
            self.save_flight(cause);
        }
        if cause != Some(Cause::Crash) && !matches!(outcome, Err(RunError::Server(_))) {
            self.connection
                .finish(&output(&self.session, self.audio.state(), self.size));
        }
        drop(self.connection);
        let saved = self.saves.finish();
        let recorded = self.recorder.finish().map_err(RunError::from);
        let heard = self.audio.finish().map_err(RunError::from);
        self.session.set_sink(None);
        self.safety.finish(cause.is_none() || saved);
        Ending {
            ticks,
            tick_time: self.tick_time,
            error: outcome.and(check_threads()).and(recorded).and(heard).err(),
        }
    }
}

fn output<'a>(session: &'a Session, audio: &'a AudioState, size: Option<UVec2>) -> TickOutput<'a> {
    TickOutput {
        record: session.record(),
        ledger: session.ledger(),
        audio,
        size: size.unwrap_or(session.size()),
    }
}

/// Fails once a thread that nothing joins has panicked: the mixer's or the recorder's, say.
fn check_threads() -> Result<(), RunError> {
    match panics::stray() {
        Some((thread, panic)) => Err(RunError::Panic(thread.clone(), panic.clone())),
        None => Ok(()),
    }
}
