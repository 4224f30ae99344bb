//! `tickreel dev`
//!
//! This process keeps the window, the sound and the run's journal. Each build of the game is a
//! process of its own, which catches up on that journal and is then stepped from here.

mod bar;
mod build;
mod changes;
mod departure;
mod director;
mod history;
mod hosted;
mod player;
mod saver;
mod screen;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use tickreel::internal::server::WindowSettings;
use tickreel::internal::{OutputFlags, SignalListener, stop_signal};
use tickreel::math::uvec2;

use self::build::Target;
use self::changes::Changes;
use self::director::Director;
use self::history::History;
use self::player::Player;
use self::screen::Screen;

/// Where the journal and the reels that are saved go, in the project's folder.
const FOLDER: &str = "reels";

/// Play the project in this folder, and follow its edits
///
/// After each change the new build runs the input so far, and takes over the window at the same moment.
#[derive(clap::Args)]
#[command(after_help = bar::HELP)]
pub(crate) struct Dev {
    /// Start at the end of this reel or journal
    #[arg(long, value_name = "REEL")]
    from: Option<PathBuf>,
    /// Also follow this file or folder, besides the source and `assets`
    #[arg(long, value_name = "PATH")]
    watch: Vec<PathBuf>,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: OutputFlags,
    /// The game's own flags
    #[arg(last = true, value_name = "FLAGS")]
    flags: Vec<OsString>,
}

impl Dev {
    pub(crate) fn run(self) -> Result<ExitCode> {
        ensure!(
            Path::new("Cargo.toml").is_file(),
            "there is no Cargo.toml here: run this in a game's folder, which `tickreel new` makes"
        );
        ensure!(
            !self.output.is_headless(),
            "`dev` needs a window; `tickreel resume` can run without one"
        );
        for path in &self.watch {
            ensure!(
                path.exists(),
                "--watch {}: there is no such file or folder",
                path.display()
            );
        }
        let (server, outputs) = self.output.server(uvec2(800, 600), |size| {
            WindowSettings::new("Tickreel", size)
        })?;
        let (ending, report) = server.run(move |connection| {
            let _signals = SignalListener::start();
            let history = History::start(Path::new(FOLDER), self.from.as_deref())?;
            let player = Player::new(history, self.flags);
            let screen = Screen::new(connection, self.output);
            Director::new(self.target, Changes::start(self.watch)?, player, screen).run()
        })?;
        outputs.finish(&report, ending?, &Default::default())?;
        Ok(ExitCode::from(
            stop_signal().map_or(0, |signal| 128 + signal),
        ))
    }
}
