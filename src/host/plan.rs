//! A run before it has reached the logic thread, and starting it there.

use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::time::Instant;

use tickreel_logic::host::{self, AnyGame, Configured, Session};
use tickreel_protocol::{PendingFile, link};
use tickreel_reel::{FlightLimits, Header, Recorder, RecorderOptions};
use tickreel_server::{ServerError, ServerLink};

use super::live::Live;
use super::resumed::Resumed;
use super::run::{Ending, Run};
use super::{load_threads, progress_bar};
use crate::death::{ReelFolder, Safety};
use crate::error::RunError;
use crate::flags::OutputFlags;
use crate::resim::Judge;
use crate::{Config, Context, Result};

/// Makes a game, once it has reached the logic thread.
pub(crate) type SendConstructor = Box<dyn FnOnce(&mut Context) -> Result<Box<dyn AnyGame>> + Send>;

/// Where a run's events come from.
pub(super) enum Input {
    Live(Box<Live>),
    Resumed(Box<Resumed>, Box<Live>),
    Journal(Box<Judge>),
}

/// A run before it has reached its thread.
pub(super) struct Plan {
    pub(super) config: Config,
    pub(super) constructor: SendConstructor,
    pub(super) input: Input,
    pub(super) header: Header,
    pub(super) record: Option<PathBuf>,
    /// `None` if the flight recorder is off.
    pub(super) folder: Option<ReelFolder>,
    pub(super) output: OutputFlags,
    pub(super) ticks: Option<u64>,
    pub(super) trace: Option<PathBuf>,
}

impl Plan {
    pub(super) fn play(self, connection: Box<dyn ServerLink>) -> Ending {
        self.try_to_play(connection).unwrap_or_else(|error| Ending {
            error: Some(error),
            ..Ending::default()
        })
    }

    fn try_to_play(self, connection: Box<dyn ServerLink>) -> Result<Ending, RunError> {
        let settings = Configured::from(&self.config);
        let windowed = connection.has_window();
        let audio = self.output.audio(self.header.tick_rate)?;
        let recorder = self.recorder(&settings).live(windowed).start()?;
        let (journal, length) = match &self.input {
            Input::Live(_) => (host::Journal::Write, self.ticks),
            Input::Resumed(..) => (host::Journal::Follow, self.ticks),
            Input::Journal(judge) => (
                host::Journal::Follow,
                self.ticks.or(Some(judge.follower.ticks())),
            ),
        };
        let recording = self.record.as_deref().zip(recorder.rescue());
        let (safety, sink) = Safety::start(
            &self.header,
            settings.assets,
            self.folder,
            recording,
            connection.watch(),
        )
        .map_err(ServerError::from)?;
        let frames_held = link::FRAMES_HELD + Recorder::FRAMES_HELD;
        let mut session = Session::new(
            &self.config,
            journal,
            load_threads::executor(),
            frames_held,
            self.constructor,
        );
        session.set_sink(sink);
        if self.trace.is_some() {
            let start = Instant::now();
            session.start_trace(move || start.elapsed());
        }

        let mut run = Run::new(session, connection, recorder, safety, audio);
        run.size = self
            .output
            .size()
            .filter(|_| matches!(self.input, Input::Journal(_)));
        run.limit = self.ticks;
        run.progress = length
            .filter(|_| !windowed)
            .map(progress_bar)
            .filter(|bar| !bar.is_hidden());
        let outcome = match self.input {
            Input::Live(live) => live.play(&mut run),
            Input::Resumed(resumed, live) => resumed.play(*live, &mut run),
            Input::Journal(judge) => run.follow(*judge),
        };
        let traced = self
            .trace
            .map_or(Ok(()), |path| write_trace(&run.session, &path));
        Ok(run.finish(outcome.and(traced)))
    }

    fn recorder(&self, settings: &Configured) -> RecorderOptions {
        let mut options = RecorderOptions::new(self.header.clone());
        if let Some(path) = &self.record {
            options = options.file(path);
        }
        if self.folder.is_some() {
            let mut limits = FlightLimits::default();
            limits.bytes = settings.flight_recorder;
            options = options.flight(limits);
        }
        options
    }
}

fn write_trace(session: &Session, path: &Path) -> Result<(), RunError> {
    let write = |file: PendingFile| {
        session.write_trace(BufWriter::new(file.handle()?))?;
        file.commit()
    };
    PendingFile::create(path)
        .and_then(write)
        .map_err(RunError::writing(path))
}
