//! What every viewer is started with.

use std::process::ExitCode;

use tickreel::{Config, Context, Flags, Game, Launcher};

use super::Subject;
use super::viewpoint::Viewpoint;

/// Show or play any file that Tickreel reads
#[derive(clap::Args)]
pub(crate) struct View {
    #[command(flatten)]
    pub(crate) subject: Subject,
    /// Show a map, sheet or image at one pixel a texel, at its own size, on a transparent background
    #[arg(long, conflicts_with = "size")]
    pub(crate) native: bool,
    /// Leave out a map's object and image layers
    #[arg(long)]
    pub(crate) tiles_only: bool,
    #[command(flatten)]
    pub(super) viewpoint: Viewpoint,
    #[command(flatten)]
    pub(crate) flags: Flags,
}

impl View {
    /// Runs a viewer. Headless and without `--ticks`, it runs for `ticks`.
    pub(crate) fn launch<G: Game>(
        self,
        config: Config,
        ticks: u64,
        new: impl FnOnce(&mut Context) -> tickreel::Result<G> + Send + 'static,
    ) -> ExitCode {
        let title = self
            .subject
            .file
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Launcher::new(config.title(title).flight_recorder(0))
            .flags(self.flags.headless_ticks(ticks))
            .run(new)
    }
}
