//! `tickreel dump`

use std::io::{BufWriter, stdout};
use std::path::PathBuf;

use anyhow::Result;
use tickreel::internal::reel::text::{DumpError, dump};

use crate::files::open_reel;
use crate::span::Span;

/// Print a reel as text that `pack` turns back into one
#[derive(clap::Args)]
pub(crate) struct Dump {
    /// The reel
    reel: PathBuf,
    #[command(flatten)]
    span: Span,
}

impl Dump {
    pub(crate) fn run(self) -> Result<()> {
        let mut reel = open_reel(&self.reel)?;
        let ticks = self.span.within(&reel)?;
        dump(
            &mut reel,
            ticks,
            BufWriter::with_capacity(1 << 16, stdout().lock()),
        )
        .map_err(|error| match error {
            DumpError::Reel(error) => error.into(),
            DumpError::Output(error) => error.into(),
        })
    }
}
