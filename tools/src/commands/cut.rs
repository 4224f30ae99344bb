//! `tickreel cut`

use std::path::PathBuf;

use anyhow::Result;

use crate::excerpt::Excerpt;
use crate::files::{keep_apart, open_reel, write_file};
use crate::span::Span;

/// Copy some ticks into a reel that stands alone; they keep their numbers
#[derive(clap::Args)]
pub(crate) struct Cut {
    /// The reel
    reel: PathBuf,
    #[command(flatten)]
    span: Span,
    /// Leave out the input of earlier ticks, without which the result plays but does not resimulate
    #[arg(long)]
    no_journal: bool,
    /// The reel to write
    #[arg(short, long, value_name = "REEL")]
    output: PathBuf,
}

impl Cut {
    pub(crate) fn run(self) -> Result<()> {
        keep_apart(&self.reel, &self.output)?;
        let mut reel = open_reel(&self.reel)?;
        let excerpt = Excerpt {
            ticks: self.span.within(&reel)?,
            journal: !self.no_journal,
        };
        write_file(&self.output, |out| excerpt.copy(&mut reel, out))
    }
}
