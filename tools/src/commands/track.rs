//! `tickreel track`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::files::{keep_apart, write_file};
use crate::kinds::Subject;

/// Bake camera keys, each `time eye target [fov] [cut]`, into a pose for every tick
#[derive(clap::Args)]
pub(crate) struct Track {
    #[command(flatten)]
    keys: Subject,
    /// The CAM1 file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Track {
    pub(crate) fn run(self) -> Result<()> {
        keep_apart(&self.keys.file, &self.output)?;
        let track: tickreel::cutscene::Track = self.keys.load()?;
        write_file(&self.output, |out| Ok(out.write_all(&track.encode())?))
    }
}
