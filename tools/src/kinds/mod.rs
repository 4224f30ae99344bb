//! The kinds of file that `info` describes and `view` shows. Each has a module.

mod extensions;
mod font;
mod image;
mod level;
mod map;
mod messages;
mod midi;
mod model;
mod movie;
mod pack;
mod reel;
mod scene;
mod sheet;
mod skeleton;
mod sound;
mod subject;
mod timeline;
mod track;
mod view;
mod viewer2d;
mod viewer3d;
mod viewpoint;
mod waveform;
mod world;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
pub(crate) use extensions::Format;
pub(crate) use subject::Subject;
pub(crate) use view::View;

/// How much of each end of a file is looked at to tell its kind.
const GLANCE: u64 = 128 << 10;

/// What is known of a file, for programs and for people.
pub(crate) struct Description {
    pub(crate) json: serde_json::Value,
    pub(crate) text: String,
}

/// A kind of file.
pub(crate) struct FileKind {
    pub(crate) name: &'static str,
    /// Whether a file's start, followed by its end if it is long, shows it to be of this kind.
    recognises: fn(&[u8]) -> bool,
    pub(crate) describe: fn(&Subject) -> Result<Description>,
    pub(crate) view: fn(View) -> Result<ExitCode>,
}

fn kinds() -> impl Iterator<Item = &'static FileKind> {
    [
        &reel::KIND,
        &pack::KIND,
        &image::KIND,
        &sound::KIND,
        &midi::KIND,
        &world::KIND,
        &map::KIND,
        &sheet::KIND,
        &font::KIND,
        &scene::KIND,
        &skeleton::KIND,
        &movie::KIND,
        &model::KIND,
        &track::KIND,
        &level::KIND,
        &timeline::KIND,
        &messages::KIND,
    ]
    .into_iter()
}

/// The kind that a whole file's contents show it to be.
pub(crate) fn recognise(file: &[u8]) -> Option<&'static FileKind> {
    let (start, rest) = file.split_at(file.len().min(GLANCE as usize));
    let ends = [start, &rest[rest.len().saturating_sub(GLANCE as usize)..]].concat();
    kinds().find(|kind| (kind.recognises)(&ends))
}

pub(crate) fn kind_of(path: &Path) -> Result<&'static FileKind> {
    let ends = read_ends(path).with_context(|| path.display().to_string())?;
    let named = extensions::kinds_named(&path.extension().unwrap_or_default().to_string_lossy());
    let recognised = |kind: &&FileKind| (kind.recognises)(&ends);
    // A file that nothing recognises goes by its name, so that its error is of the right kind.
    match (named.iter().copied().chain(kinds()))
        .find(recognised)
        .or(named.first().copied())
    {
        Some(kind) => Ok(kind),
        None if ends.is_empty() => bail!("{}: at byte 0: the file is empty", path.display()),
        None => {
            let known: Vec<_> = kinds().map(|kind| kind.name).collect();
            bail!(
                "{}: at byte 0: not a kind of file that Tickreel reads ({})",
                path.display(),
                known.join(", ")
            )
        }
    }
}

fn read_ends(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut ends = Vec::new();
    (&file).take(GLANCE).read_to_end(&mut ends)?;
    if let Some(last) = file.metadata()?.len().checked_sub(GLANCE) {
        file.seek(SeekFrom::Start(last.max(GLANCE)))?;
        file.take(GLANCE).read_to_end(&mut ends)?;
    }
    Ok(ends)
}

/// Whether a text file, in any encoding, holds all of `words`.
fn mentions(ends: &[u8], words: &[&str]) -> bool {
    let text: String = ends
        .iter()
        .filter(|byte| byte.is_ascii_graphic())
        .map(|&byte| char::from(byte))
        .collect();
    words.iter().all(|word| text.contains(word))
}
