//! A copy of a game's saves, for a resumed run to change as it likes.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use crate::error::RunError;

/// Dropping it removes the copy.
pub(crate) struct ScratchSaves(TempDir);

impl ScratchSaves {
    /// Copies the data folder `real`, but for its reels.
    pub(crate) fn of(real: &Path) -> Result<Self, RunError> {
        let scratch = tempfile::tempdir().and_then(|scratch| {
            // The data folder may be the one that holds temporary files.
            copy(real, scratch.path(), [&real.join("reels"), scratch.path()])?;
            Ok(scratch)
        });
        let failed = |error| {
            RunError::Usage(format!(
                "cannot copy the saves in {}: {error}",
                real.display()
            ))
        };
        scratch.map(Self).map_err(failed)
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.0.path().into()
    }
}

fn copy(from: &Path, to: &Path, except: [&Path; 2]) -> io::Result<()> {
    if !from.exists() || except.iter().any(|it| from.file_name() == it.file_name()) {
        return Ok(());
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let [from, to] = [entry.path(), to.join(entry.file_name())];
        if entry.file_type()?.is_dir() {
            copy(&from, &to, except)?;
        } else if from.is_file() {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
