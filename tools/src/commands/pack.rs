//! `tickreel pack`

use std::fs::File;
use std::io::{Read, stdin};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tickreel::internal::reel::text::{PackError, pack};

use crate::files::{keep_apart, refuse_folder, write_file};

/// Turn the text that `dump` prints, edited or not, into a reel
#[derive(clap::Args)]
pub(crate) struct Pack {
    /// The text, or `-` for standard input
    text: PathBuf,
    /// The reel to write
    #[arg(short, long, value_name = "REEL")]
    output: PathBuf,
}

impl Pack {
    pub(crate) fn run(self) -> Result<()> {
        refuse_folder(&self.text, "pack")?;
        keep_apart(&self.text, &self.output)?;
        let text: Box<dyn Read> = match self.text.to_str() {
            Some("-") => Box::new(stdin().lock()),
            _ => Box::new(File::open(&self.text).with_context(|| self.text.display().to_string())?),
        };
        // PowerShell's `>` saves what a program prints as UTF-16.
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build(text);
        write_file(&self.output, |out| match pack(text, out) {
            Ok(_) => Ok(()),
            Err(PackError::Text(error)) => Err(anyhow!("{}: {error}", self.text.display())),
            Err(PackError::Output(error)) => Err(error.into()),
        })
    }
}
