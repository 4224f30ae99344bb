//! `tickreel serve`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tickreel::internal::server::serve::serve;
use tickreel::internal::server::{Timings, WindowSettings, socket};
use tickreel::internal::{OutputFlags, RunError, check_distinct};
use tickreel::math::uvec2;

/// Draw and play for games that run with --connect
#[derive(clap::Args)]
pub(crate) struct Serve {
    /// The socket to listen on
    path: PathBuf,
    #[command(flatten)]
    output: OutputFlags,
}

impl Serve {
    pub(crate) fn run(self) -> Result<()> {
        let Self { path, output } = self;
        check_distinct([path.as_path()], output.paths())?;
        let (server, outputs) = output.server(uvec2(800, 600), |size| {
            WindowSettings::new("Tickreel", size)
        })?;
        let (listener, _claim) = socket::listen(&path)
            .with_context(|| format!("cannot listen at {}", path.display()))?;
        let (ticks, report) = server
            .tolerant()
            .run(move |connection| {
                serve(connection, listener, output.size(), &|rate| {
                    output.audio(rate)
                })
            })
            .map_err(RunError::from)?;
        Ok(outputs.finish(&report, ticks?, &Timings::default())?)
    }
}
