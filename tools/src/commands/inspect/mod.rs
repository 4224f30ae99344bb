//! `tickreel inspect`: the visual debugger. It is a Tickreel game itself, whose interface is egui's.

mod app;
mod batches;
mod commands;
mod offscreen;
mod picking;
mod pictures;
mod plot;
mod resources;
mod scan;
mod sound;
mod state;
mod timeline;
mod view_mode;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use tickreel::internal::check_distinct;
use tickreel::internal::protocol::Tick;
use tickreel::{Config, Flags, Launcher};

use self::app::Inspector;
use self::sound::Sound;
use self::state::StatePanel;
use crate::egui_game::EguiGame;
use crate::files::open_reel;
use crate::game::{Program, States};

/// Look inside any frame of a reel
#[derive(clap::Args)]
pub(crate) struct Inspect {
    /// The reel
    reel: PathBuf,
    /// A second reel, to show beside it from their first difference
    other: Option<PathBuf>,
    /// The tick to start at
    #[arg(long, value_name = "T")]
    at: Option<u64>,
    #[command(flatten)]
    flags: Flags,
    /// The game and its own flags, to show its whole state at the chosen tick
    #[arg(last = true, value_name = "GAME")]
    game: Vec<OsString>,
}

impl Inspect {
    pub(crate) fn run(mut self) -> Result<ExitCode> {
        check_distinct(
            self.other.iter().chain([&self.reel]).map(PathBuf::as_path),
            self.flags.outputs(),
        )?;
        let mut reel = open_reel(&self.reel)?;
        let mut other = self.other.as_deref().map(open_reel).transpose()?;
        ensure!(
            !reel.ticks().is_empty(),
            "{}: the reel has no whole tick",
            self.reel.display()
        );
        let difference = other
            .as_mut()
            .map(|other| scan::first_output_difference(&mut reel, other))
            .transpose()?
            .flatten();
        let tick = self
            .at
            .map(Tick)
            .or(difference.as_ref().map(|difference| difference.tick))
            .unwrap_or(Tick(reel.ticks().start));
        reel.seek(tick)?;
        let sound = Sound::new(self.flags.take_audio(reel.header().tick_rate)?);
        let game = (!self.game.is_empty()).then(|| Program::game(self.game));
        let headless = self.flags.clone().into_ticks_and_output().1.is_headless();
        let state = StatePanel::new(States::new(&self.reel, game)?, headless);
        let config = Config::new()
            .title("Tickreel inspector")
            .size(1280, 800)
            .frame_capacity(32 << 20)
            .flight_recorder(0)
            .overlay(false);
        let launcher = Launcher::new(config).flags(self.flags.headless_ticks(8));
        Ok(launcher.run(move |_| {
            Ok(EguiGame::new(Inspector::new(
                reel, other, difference, tick, state, sound,
            )?))
        }))
    }
}
