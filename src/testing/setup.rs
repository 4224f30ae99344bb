//! How a harness starts.

use std::fmt;
use std::path::PathBuf;

use tickreel_logic::host::{Configured, Journal, Session};

use super::harness::Observer;
use super::{Backend, Event, Harness};
use crate::math::{UVec2, uvec2};
use crate::resim::Options;
use crate::services::Services;
use crate::{Config, Context, Game, Result};

type Constructor<G> = Box<dyn FnOnce(&mut Context) -> Result<G>>;

/// The choices that are made before tick 0. [`Harness::setup`] gives the defaults.
#[must_use]
pub struct Setup<G> {
    pub(super) config: Config,
    constructor: Constructor<G>,
    size: Option<UVec2>,
    seed: u64,
    backend: Backend,
    log_gl: bool,
    data_dir: Option<PathBuf>,
    pub(super) options: Options,
    pub(super) drawing: bool,
    pub(super) observer: Option<Observer>,
}

impl<G> fmt::Debug for Setup<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup")
            .field("config", &self.config)
            .finish_non_exhaustive()
    }
}

impl<G: Game> Harness<G> {
    /// Makes the game with its own configuration and seed 0, and runs tick 0.
    #[track_caller]
    #[allow(
        clippy::new_without_default,
        reason = "it runs the game, which a default should not"
    )]
    pub fn new() -> Self {
        Self::setup().start()
    }

    /// Begins a harness that differs from the default.
    pub fn setup() -> Setup<G> {
        Setup::new()
    }
}

impl<G: Game> Setup<G> {
    fn new() -> Self {
        Self {
            config: G::config(),
            constructor: Box::new(G::new),
            size: None,
            seed: 0,
            backend: Backend::Es2,
            log_gl: false,
            data_dir: None,
            options: Options::default(),
            drawing: true,
            observer: None,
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

    /// Leaves looks and sound out of a reel's [difference](Harness::difference), which then covers
    /// watches, markers and the game's other requests.
    pub fn logic_only(mut self) -> Self {
        self.options.logic_only = true;
        self
    }

    /// Reads every file from the game's assets, and not from the reel.
    pub fn todays_assets(mut self) -> Self {
        self.options.todays_assets = true;
        self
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
        harness.events.extend(first);
        harness.step(1);
        harness
    }

    #[track_caller]
    pub(super) fn harness(self, journal: Journal) -> Harness<G> {
        let new = self.constructor;
        let mut session = Session::new(
            &self.config,
            journal,
            Box::new(|load| load()),
            0,
            Box::new(|cx| Ok(Box::new(new(cx)?))),
        );
        session.set_drawing(self.drawing);
        let mut harness = Harness::assemble(session, self.backend, self.log_gl);
        harness.observer = self.observer;
        harness
    }
}
