//! Playing a reel without its game: the server's client that reads ticks from a file.

mod controls;
mod player;
mod span;
mod timeline;

use std::path::PathBuf;

pub use span::Span;
use tickreel_protocol::Tick;
use tickreel_protocol::reel::{Reel, ReelError};
use tickreel_server::WindowSettings;

use self::player::Player;
use crate::flags::{OutputFlags, check_distinct};
use crate::host::RunError;

/// Play a reel, without the game or its assets
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = controls::HELP)]
pub struct Replay {
    /// The reel
    reel: PathBuf,
    #[command(flatten)]
    span: Span,
    /// In a window, start paused
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    output: OutputFlags,
}

impl Replay {
    /// Plays the ticks of `reel` before `end`.
    pub(crate) fn of(reel: PathBuf, end: Option<u64>, output: OutputFlags) -> Self {
        Self {
            reel,
            span: Span::before(end),
            paused: false,
            output,
        }
    }

    /// Plays to the end and writes the outputs. With a window, call this on the main thread.
    pub fn run(self) -> Result<(), RunError> {
        check_distinct([self.reel.as_path()], self.output.paths())?;
        let mut reel = open_reel(&self.reel)?;
        let ticks = self.span.within(&reel)?;
        // The first tick may itself say what size the window is.
        reel.seek(Tick(ticks.end.min(ticks.start + 1)))?;
        let header = reel.header();
        let size = reel.state().size;
        let (server, outputs) = self.output.server(size, |size| {
            WindowSettings::new(controls::title(&header.game), size)
        })?;
        let audio = self.output.audio(header.tick_rate)?;
        let player = Player::new(reel, ticks, self.output.size(), self.paused, audio);
        let (ending, report) = server.run(player)?;
        let (played, tick_time) = ending?;
        outputs.finish(&report, played, &tick_time)
    }
}

/// Opens a reel, and logs a warning if it is incomplete.
pub fn open_reel(path: &std::path::Path) -> Result<Reel, ReelError> {
    let reel = Reel::open(path)?;
    if let Some(damage) = reel.incomplete() {
        log::warn!(
            "{} is incomplete, with {} whole ticks: {damage}",
            path.display(),
            reel.ticks().count()
        );
    }
    Ok(reel)
}
