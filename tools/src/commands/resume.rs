//! `tickreel resume`

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use tickreel::internal::Wish;
use tickreel::internal::channel::Order;
use tickreel::internal::reel::Journal;

use crate::game::{GameWords, Limits, Run};

/// Run a game up to a tick of a reel, and play on from there
///
/// The game's flags apply as usual, counting from tick 0. It plays on a copy of the saves.
#[derive(clap::Args)]
pub(crate) struct Resume {
    /// The reel
    reel: PathBuf,
    /// The first tick to play [default: the one after the last that the reel's game completed]
    #[arg(long, value_name = "T")]
    at: Option<u64>,
    #[command(flatten)]
    game: GameWords,
}

impl Resume {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let at = self.at.unwrap_or(Journal::open(&self.reel)?.ended_ticks());
        let program = self.game.program()?;
        // An older game would take the reel as one to check, and succeed without playing on.
        let greeting = Order {
            end: Some(0),
            ..Order::default()
        };
        Run::start(&program, &self.reel, &greeting, Limits::PATIENT)?.finish()?;

        let mut command = program.bare_command();
        Wish { at, hosted: false }.put_to(&mut command, &self.reel);
        become_game(command).with_context(|| format!("cannot run {}", program.name()))
    }
}

/// The terminal, signals and exit status are then the game's own.
#[cfg(unix)]
fn become_game(mut command: Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(&mut command))
}

#[cfg(not(unix))]
fn become_game(mut command: Command) -> std::io::Result<ExitCode> {
    let code = command
        .status()?
        .code()
        .and_then(|code| code.try_into().ok());
    Ok(ExitCode::from(code.unwrap_or(2_u8)))
}
