//! How a harness starts.

use std::fmt;
use std::path::{Path, PathBuf};

use tickreel_logic::host::{Configured, Journal, Session};
use tickreel_reel as reel;

use super::{Backend, Event, Harness};
use crate::math::{UVec2, uvec2};
use crate::services::Services;
use crate::{Config, Context, Game, Result};

type Constructor<G> = Box<dyn FnOnce(&mut Context) -> Result<G>>;

/// The choices that are made before tick 0. [`Harness::setup`] gives the defaults.
#[must_use]
pub struct Setup<G> {
    config: Config,
    constructor: Constructor<G>,
    size: Option<UVec2>,
    seed: u64,
    backend: Backend,
    log_gl: bool,
    data_dir: Option<PathBuf>,
}

impl<G> fmt::Debug for Setup<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup")
            .field("config", &self.config)
            .finish_non_exhaustive()
    }
}

impl<G: Game> Setup<G> {
    pub(super) fn new() -> Self {
        Self {
            config: G::config(),
            constructor: Box::new(G::new),
            size: None,
            seed: 0,
            backend: Backend::Es2,
            log_gl: false,
            data_dir: None,
        }
    }

    /// Uses `config` in place of the game's own.
    pub fn config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    /// Makes the game with `new` in place of [`Game::new`].
    pub fn constructor(self, new: impl FnOnce(&mut Context) -> Result<G> + 'static) -> Self {
        Self {
            constructor: Box::new(new),
            ..self
        }
    }

    /// The picture's size, if not the configured one.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self {
            size: Some(uvec2(width, height)),
            ..self
        }
    }

    /// The seed, if not 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The renderer, if not ES2.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Keeps saves and settings in `folder`, rather than in memory.
    pub fn data_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            data_dir: Some(folder.into()),
            ..self
        }
    }

    /// Keeps the calls for [`Harness::gl_calls`].
    pub fn log_gl(self) -> Self {
        Self {
            log_gl: true,
            ..self
        }
    }

    /// Makes the game and runs tick 0.
    #[track_caller]
    pub fn start(self) -> Harness<G> {
        let settings = Configured::from(&self.config);
        let first = [
            Event::Started {
                seed: self.seed,
                tick_rate: settings.tick_rate,
            },
            Event::Resized {
                size: self.size.unwrap_or(settings.size),
                scale: 1.0,
            },
        ];
        let services = Services::new(self.data_dir.clone());
        let mut harness = self.harness(Journal::Write);
        harness.services = Some(services);
        first.into_iter().for_each(|event| _ = harness.send(event));
        harness.step(1);
        harness
    }

    /// Plays the whole journal of a reel, which is how a player's report becomes a test. It goes on
    /// past any [difference](Harness::difference), since a fix is meant to make one.
    #[track_caller]
    pub fn resim(self, reel: impl AsRef<Path>) -> Harness<G> {
        let mut journal = super::harness::expect(reel::Journal::open(reel));
        let mut harness = self.harness(Journal::Follow);
        while let Some(tick) = super::harness::expect(journal.next_tick()) {
            tick.events
                .iter()
                .for_each(|event| _ = harness.send(event.clone()));
            harness.step(1);
            tick.recorded.inspect(|recorded| harness.compare(recorded));
        }
        harness.services = Some(Services::new(None));
        harness
    }

    #[track_caller]
    fn harness(self, journal: Journal) -> Harness<G> {
        let new = self.constructor;
        Harness::assemble(
            Session::new(
                &self.config,
                journal,
                Box::new(|load| load()),
                0,
                Box::new(|cx| Ok(Box::new(new(cx)?))),
            ),
            self.backend,
            self.log_gl,
        )
    }
}
