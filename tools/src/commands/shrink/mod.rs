//! `tickreel shrink`

mod oracle;
mod removal;
mod search;

use std::ffi::OsString;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use oracle::Oracle;
use removal::Part;
use search::Search;

use crate::files::{copy_file, keep_apart, open_reel};

/// Find a minimal reel on which a command still fails
///
/// Ticks go first, then commands, then resources. A smaller reel is kept only if COMMAND ends
/// with the same exit status as on the original, and if it breaks no rule that the original kept.
#[derive(clap::Args)]
pub(crate) struct Shrink {
    /// The reel
    reel: PathBuf,
    /// The reel to write
    #[arg(short, long, value_name = "REEL")]
    output: PathBuf,
    /// Stop each run of COMMAND after this long, which is then a way of failing of its own
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u32>,
    /// The program and its arguments, in which `{}` stands for the reel to try
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Shrink {
    pub(crate) fn run(self) -> Result<()> {
        keep_apart(&self.reel, &self.output)?;
        // Better to learn now than after the search that there is nowhere to write.
        crate::files::probe(&self.output)?;
        let mut search = Search::new(
            open_reel(&self.reel)?,
            Oracle::new(self.command, self.timeout)?,
        )?;
        let before = search.summary()?;
        search.trim_ticks()?;
        search.drop_journal()?;
        // Taking out one thing can free another that was tried before it.
        while Part::ALL.into_iter().try_fold(false, |any, part| {
            search.thin(part).map(|removed| any | removed)
        })? {}
        copy_file(&search.best(), &self.output)?;
        writeln!(
            stdout(),
            "from {before}\n  to {}\nin {} runs: {}",
            search.summary()?,
            search.runs(),
            self.output.display()
        )?;
        Ok(())
    }
}
