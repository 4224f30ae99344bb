//! Ticks as PNG files.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use tickreel::internal::server::painter::Picture;
use tickreel::prelude::Image;

use super::selection::Selection;
use crate::files::{keep_apart, write_file};

pub(super) fn encode(picture: &Picture) -> Result<Vec<u8>> {
    Ok(Image::from_rgba(picture.size, &picture.pixels)?.to_png()?)
}

fn save(picture: &Picture, path: &Path) -> Result<()> {
    write_file(path, |out| Ok(out.write_all(&encode(picture)?)?))
}

pub(super) fn last(mut selection: Selection, path: &Path) -> Result<()> {
    selection.ticks.start = selection.ticks.end - 1;
    selection.pictures(|_, picture| save(&picture, path))
}

pub(super) fn folder(mut selection: Selection, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    // The width follows the whole reel, so that shards name their files alike.
    let digits = selection.reel.ticks().end.to_string().len().max(6);
    let input = selection.reel.path().to_owned();
    selection.pictures(|tick, picture| {
        let path = folder.join(format!("tick-{:0digits$}.png", tick.0));
        keep_apart(&input, &path)?;
        save(&picture, &path)
    })
}
