//! `tickreel replay`.

use std::path::PathBuf;

use tickreel::Tick;
use tickreel::internal::server::WindowSettings;
use tickreel::internal::server::replay::{HELP, Player, title};
use tickreel::internal::{OutputFlags, RunError, check_distinct, progress_bar};

use crate::files::{open_reel, without_frames};
use crate::span::Span;

/// Play a reel, without the game or its assets
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Replay {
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
    /// The replay of `reel` that a game's flags mean.
    pub(crate) fn of(reel: PathBuf, flags: tickreel::Flags) -> Self {
        let (end, output) = flags.into_ticks_and_output();
        Self {
            reel,
            span: Span::before(end),
            paused: false,
            output,
        }
    }

    pub(crate) fn run(self) -> Result<(), RunError> {
        check_distinct([self.reel.as_path()], self.output.paths())?;
        let mut reel = open_reel(&self.reel)?;
        if reel.ticks().is_empty() {
            log::warn!("{}", without_frames(&self.reel));
        }
        let ticks = self.span.within(&reel)?;
        let length = ticks.end - ticks.start;
        // The first tick may itself say what size the window is.
        reel.seek(Tick(ticks.end.min(ticks.start + 1)))?;
        let header = reel.header();
        let (server, outputs) = self.output.server(reel.state().size, |size| {
            WindowSettings::new(title(&header.game), size)
        })?;
        let audio = self.output.audio(header.tick_rate)?;
        let player = Player::new(reel, ticks, self.output.size(), self.paused, audio);
        let (ending, report) = server.run(move |connection| {
            let progress = progress_bar(length);
            player.play(connection, &|| progress.inc(1))
        })?;
        let (played, tick_time) = ending?;
        outputs.finish(&report, played, &tick_time)
    }
}
