//! `tickreel info`. Each kind of file has a module, and a line in [`KINDS`].

mod image;
mod reel;
mod sound;

use std::fs::File;
use std::io::{Read, Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// Describe a reel, a sound or an image
#[derive(clap::Args)]
pub(crate) struct Info {
    /// The file
    file: PathBuf,
    /// Print JSON instead
    #[arg(long)]
    json: bool,
}

/// What is known of a file, for programs and for people.
struct Description {
    json: serde_json::Value,
    text: String,
}

/// A kind of file that can be described.
struct Kind {
    name: &'static str,
    /// Whether a file's first bytes show it to be of this kind.
    recognises: fn(&[u8]) -> bool,
    /// A file that nothing recognises goes by these, so that its error is of the right kind.
    extensions: &'static [&'static str],
    describe: fn(&Path) -> Result<Description>,
}

const KINDS: [Kind; 3] = [reel::KIND, sound::KIND, image::KIND];

impl Info {
    pub(crate) fn run(self) -> Result<()> {
        let kind = kind_of(&self.file)?;
        let Description { mut json, text } = (kind.describe)(&self.file)?;
        json["kind"] = kind.name.into();
        if self.json {
            writeln!(stdout(), "{json:#}")?;
        } else {
            writeln!(stdout(), "{}: {}", self.file.display(), text.trim_end())?;
        }
        Ok(())
    }
}

fn kind_of(path: &Path) -> Result<&'static Kind> {
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(512).read_to_end(&mut start))
        .with_context(|| path.display().to_string())?;
    let extension = path.extension().unwrap_or_default();
    let named = |kind: &&Kind| {
        kind.extensions
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    };
    match KINDS
        .iter()
        .find(|kind| (kind.recognises)(&start))
        .or(KINDS.iter().find(named))
    {
        Some(kind) => Ok(kind),
        None if start.is_empty() => bail!("{}: at byte 0: the file is empty", path.display()),
        None => bail!(
            "{}: at byte 0: not a kind of file that Tickreel reads ({})",
            path.display(),
            KINDS.map(|kind| kind.name).join(", ")
        ),
    }
}

/// Decodes a whole file, naming it in any error.
fn decode<T, E: std::error::Error + Send + Sync + 'static>(
    path: &Path,
    decode: impl FnOnce(&[u8]) -> Result<T, E>,
) -> Result<T> {
    let name = || path.display().to_string();
    decode(&std::fs::read(path).with_context(name)?).with_context(name)
}
