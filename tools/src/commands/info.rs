//! `tickreel info`.

use std::io::{Write, stdout};

use anyhow::Result;

use crate::kinds::{Description, Subject, kind_of};

/// Describe any file that Tickreel reads
#[derive(clap::Args)]
pub(crate) struct Info {
    #[command(flatten)]
    subject: Subject,
    /// Print JSON instead
    #[arg(long)]
    json: bool,
}

impl Info {
    pub(crate) fn run(self) -> Result<()> {
        let kind = kind_of(&self.subject.file)?;
        let Description { mut json, text } = (kind.describe)(&self.subject)?;
        json["kind"] = kind.name.into();
        if self.json {
            writeln!(stdout(), "{json:#}")?;
        } else {
            writeln!(
                stdout(),
                "{}: {}",
                self.subject.file.display(),
                text.trim_end()
            )?;
        }
        Ok(())
    }
}
