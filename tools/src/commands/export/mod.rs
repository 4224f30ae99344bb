//! `tickreel export`. Each kind of output has a module.

mod chart;
mod gif;
mod html;
mod mp4;
mod png;
mod selection;
mod wav;

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use selection::{PictureFlags, Selection};

use crate::files::{keep_apart, open_reel, without_frames};
use crate::span::Span;

/// Turn a reel into pictures, a film, its sound or a report
#[derive(clap::Args)]
pub(crate) struct Export {
    /// The reel
    reel: PathBuf,
    /// A .gif, .mp4, .wav or .html file, a .png of the last tick, or a folder for a PNG of each
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    span: Span,
    #[command(flatten)]
    flags: PictureFlags,
    /// Show only every Nth tick [default: 1, or for a GIF what keeps it within 50 a second]
    #[arg(long, value_name = "N")]
    every: Option<NonZeroU32>,
}

impl Export {
    pub(crate) fn run(self) -> Result<()> {
        keep_apart(&self.reel, &self.output)?;
        let reel = open_reel(&self.reel)?;
        ensure!(!reel.ticks().is_empty(), without_frames(&self.reel));
        let ticks = self.span.within(&reel)?;
        ensure!(
            !ticks.is_empty(),
            "{}: there are no ticks to export",
            self.reel.display()
        );
        let out = &self.output;
        let selection = Selection {
            reel,
            ticks,
            flags: self.flags,
            every: self.every,
        };
        let is_folder = out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator);
        let extension = out
            .extension()
            .filter(|_| !is_folder)
            .map(|extension| extension.to_string_lossy().to_lowercase());
        match extension.as_deref() {
            None => png::folder(selection, out),
            Some("png") => png::last(selection, out),
            Some("gif") => gif::write(selection, out),
            Some("mp4") => mp4::write(selection, out),
            Some("wav") => wav::write(&mut { selection }, out),
            Some("html" | "htm") => html::write(selection, out),
            Some(other) => bail!(
                "{}: cannot export to .{other}: use .gif, .mp4, .wav, .html, .png or a folder",
                out.display()
            ),
        }
    }
}
