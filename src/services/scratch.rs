//! A copy of a game's saves, for a resumed run to change as it likes.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::DOWNLOADS;

/// Dropping it removes the copy.
pub(crate) struct ScratchSaves(TempDir);

impl ScratchSaves {
    /// Copies what storage can read of the data folder `real`.
    pub(crate) fn of(real: &Path) -> io::Result<Self> {
        let scratch = tempfile::tempdir()?;
        copy_files(real, scratch.path())?;
        copy_files(&real.join(DOWNLOADS), &scratch.path().join(DOWNLOADS))?;
        Ok(Self(scratch))
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.0.path().into()
    }
}

fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    if !from.exists() {
        return Ok(());
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().is_file() {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
