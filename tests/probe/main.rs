//! Small games that the end-to-end tests run as processes of their own.

mod allocator;
mod corridor;
mod counted;
mod errands;
mod faulty;
mod handheld;
mod mortal;
mod witness;

use clap::{Parser, Subcommand};
use tickreel::asset::Folder;
use tickreel::prelude::*;
use tickreel::{Flags, Launcher};

#[global_allocator]
static ALLOCATOR: allocator::Counting = allocator::Counting;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    probe: Probe,
}

#[derive(Subcommand)]
enum Probe {
    /// Plays `cubes`, and prints what all threads allocate between two ticks
    Counted {
        from: u64,
        to: u64,
        #[command(flatten)]
        flags: Flags,
    },
    /// Prints what it is told, and keeps its resources changing
    Witness {
        /// Draw one thing differently from this tick on
        #[arg(long)]
        stray_at: Option<u64>,
        /// Turn the flight recorder off, so that memory is flat from the start
        #[arg(long)]
        no_flight: bool,
        #[command(flatten)]
        flags: Flags,
    },
    /// Makes one HTTP request
    Fetch {
        #[command(flatten)]
        errand: errands::Errand,
        #[command(flatten)]
        flags: Flags,
    },
    /// Checks its save, then saves in every tick
    Saver(Flags),
    /// Prints a phone's controls and a captured mouse, and saves when paused
    Handheld(Flags),
    /// Dies at the second Space
    Mortal {
        death: mortal::Death,
        #[command(flatten)]
        flags: Flags,
    },
    /// Shows tools its state
    Corridor {
        quirk: corridor::Quirk,
        #[command(flatten)]
        flags: Flags,
    },
    /// Goes wrong at tick 5
    Faulty {
        fault: faulty::Fault,
        #[command(flatten)]
        flags: Flags,
    },
}

fn main() -> ExitCode {
    allocator::WINDOWED.store(
        std::env::var_os("DISPLAY").is_some(),
        std::sync::atomic::Ordering::Relaxed,
    );
    let config = Config::new()
        .title("Probe")
        .size(160, 120)
        .assets(Folder::new("."))
        .hot_reload(true);
    let launch = |config, flags| Launcher::new(config).flags(flags);
    match Arguments::parse().probe {
        Probe::Counted { from, to, flags } => {
            launch(config, flags).run(move |cx| counted::Counted::between(cx, from, to))
        }
        Probe::Witness {
            stray_at,
            no_flight,
            flags,
        } => launch(
            if no_flight {
                config.flight_recorder(0)
            } else {
                config
            },
            flags,
        )
        .run(move |cx| witness::Witness::straying(cx, stray_at)),
        Probe::Fetch { errand, flags } => {
            launch(config, flags).run(move |cx| errands::Fetcher::start(cx, errand))
        }
        Probe::Saver(flags) => launch(config, flags).run(errands::Saver::new),
        Probe::Handheld(flags) => launch(config, flags).run(handheld::Handheld::new),
        Probe::Mortal { death, flags } => {
            launch(config, flags).run(move |cx| mortal::Mortal::with(cx, death))
        }
        Probe::Corridor { quirk, flags } => {
            launch(config, flags).run(move |_| Ok(corridor::Corridor::with(quirk)))
        }
        Probe::Faulty { fault, flags } => launch(config.frame_capacity(4096), flags)
            .run(move |cx| faulty::Faulty::with(cx, fault)),
    }
}
