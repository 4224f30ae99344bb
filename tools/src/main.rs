//! The `tickreel` program: starts projects, prepares their assets, and works on reels.

mod census;
mod commands;
#[cfg(feature = "inspect")]
mod egui_game;
mod excerpt;
mod faults;
mod files;
mod game;
mod groups;
mod journey;
mod kinds;
mod notes;
mod parallel;
mod pixels;
mod progress;
mod reel_painter;
mod span;
mod sweep;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use commands::Command;

/// Starts Tickreel games, prepares their assets, and plays, explains and edits their reels.
#[derive(Parser)]
#[command(
    name = "tickreel",
    version,
    after_help = "Exit status: 0 success, 1 a difference or failed check, 2 bad usage or input."
)]
struct Program {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    tickreel::internal::start_logging();
    match Program::parse().command.run() {
        Ok(status) => status,
        // Whoever was reading, such as `head`, has all that it wants.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
