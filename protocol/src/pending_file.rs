//! Output that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::NamedTempFile;

/// The other names of the files that are pending.
static PENDING: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file that is written under another name and takes its own on [`PendingFile::commit`].
///
/// Dropped before that, it leaves nothing behind, and whatever had the name is untouched.
pub struct PendingFile(Target);

enum Target {
    Renamed {
        file: NamedTempFile,
        path: PathBuf,
    },
    /// A pipe or device such as `/dev/null`, which must not be replaced.
    Special(File),
}

impl PendingFile {
    /// Starts a file that will be called `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Ok(Self(Target::Special(
                File::options().write(true).open(path)?,
            )));
        }
        // Writing through a link replaces what it points to, not the link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        let create = |path: &Path| {
            File::options()
                .read(true)
                .write(true)
                .create_new(true)
                .open(path)
        };
        let file = tempfile::Builder::new()
            .prefix(".tickreel-")
            .make_in(folder.unwrap_or(".".as_ref()), create)?;
        if let Ok(mut pending) = PENDING.lock() {
            pending.retain(|earlier| earlier.exists());
            pending.push(file.path().into());
        }
        Ok(Self(Target::Renamed { file, path }))
    }

    /// Removes every pending file, for a process that is about to end without dropping them.
    pub fn abandon_all() {
        if let Ok(pending) = PENDING.lock() {
            for path in pending.iter() {
                _ = fs::remove_file(path);
            }
        }
    }

    /// Another handle on the file, for a writer that wants to own one.
    pub fn handle(&self) -> io::Result<File> {
        match &self.0 {
            Target::Renamed { file, .. } => file.as_file().try_clone(),
            Target::Special(file) => file.try_clone(),
        }
    }

    /// Gives the file its name.
    pub fn commit(self) -> io::Result<()> {
        if let Target::Renamed { file, path } = self.0 {
            file.as_file().sync_data()?;
            file.persist(path)?;
        }
        Ok(())
    }

    /// Writes `bytes` as the whole of the file at `path`.
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let file = Self::create(path)?;
        file.handle()?.write_all(bytes)?;
        file.commit()
    }
}
