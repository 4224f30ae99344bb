//! Opening a tool's input, and writing its output with no harm to that or to what was there before.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tickreel::internal::check_distinct;
use tickreel::internal::protocol::PendingFile;
use tickreel::internal::reel::{Reel, ReelError};

/// Refuses an output that is the input, by whatever name or link.
pub(crate) fn keep_apart(input: &Path, output: &Path) -> Result<()> {
    Ok(check_distinct([input], [output])?)
}

/// For a subcommand on reels that has a namesake under `assets`.
pub(crate) fn refuse_folder(path: &Path, subcommand: &str) -> Result<()> {
    ensure!(
        !path.is_dir(),
        "{}: it is a folder; for a game's assets, use `tickreel assets {subcommand}`",
        path.display()
    );
    Ok(())
}

/// Writes the file at `path` whole or not at all.
pub(crate) fn write_file<T>(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> Result<T>,
) -> Result<T> {
    let cannot = || format!("cannot write {}", path.display());
    let pending = PendingFile::create(path).with_context(cannot)?;
    let mut out = BufWriter::new(pending.handle().with_context(cannot)?);
    let value = write(&mut out).map_err(|error| {
        if error.is::<std::io::Error>() {
            error.context(cannot())
        } else {
            error
        }
    })?;
    out.flush()
        .and_then(|()| pending.commit())
        .with_context(cannot)?;
    Ok(value)
}

/// Copies a finished file to `path`, whole or not at all.
pub(crate) fn copy_file(from: &Path, path: &Path) -> Result<u64> {
    write_file(path, |out| Ok(std::io::copy(&mut File::open(from)?, out)?))
}

/// Fails now if `path` could not be written later.
pub(crate) fn probe(path: &Path) -> Result<()> {
    PendingFile::create(path)
        .map(drop)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Opens a reel, and logs a warning if it is incomplete.
pub(crate) fn open_reel(path: &Path) -> Result<Reel, ReelError> {
    let reel = Reel::open(path)?;
    if let Some(damage) = reel.incomplete() {
        log::warn!(
            "{} is incomplete, with {} whole ticks: {damage}",
            path.display(),
            reel.ticks().count()
        );
    }
    Ok(reel)
}

/// What to say of a reel that has nothing to show, as `shrink` and `explore` write.
pub(crate) fn without_frames(path: &Path) -> String {
    let shown = path.display();
    format!(
        "{shown}: it holds input and no frames. To draw them, run its game with: --resim {shown} --record whole.reel"
    )
}
