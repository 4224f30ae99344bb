//! What one run leaves for the next: the input that led furthest, as reels.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;

use crate::files::write_file;
use crate::journey::Journey;

/// They are not named as reels, so that a search for those finds only failures.
const EXTENSION: &str = "progress";

pub(super) struct Progress {
    output: PathBuf,
    folder: PathBuf,
    shard: u32,
}

impl Progress {
    pub(super) fn open(output: &Path, shard: u32) -> io::Result<Self> {
        let folder = output.join("progress");
        fs::create_dir_all(&folder)?;
        Ok(Self {
            output: output.into(),
            folder,
            shard,
        })
    }

    /// The failures of earlier runs, which may still be there, and then every shard's progress.
    pub(super) fn load(&self) -> Vec<Journey> {
        let mut paths = files(&self.output, "reel");
        paths.extend(files(&self.folder, EXTENSION));
        let read = |path: &PathBuf| {
            let journey = Journey::read(path);
            journey.inspect_err(|error| log::warn!("{error:#}")).ok()
        };
        paths.iter().filter_map(read).collect()
    }

    /// A number that differs from one run to the next, and is 0 for the first.
    pub(super) fn stamp(&self) -> u64 {
        let files = files(&self.folder, EXTENSION).into_iter();
        let sizes = files.filter_map(|path| path.metadata().ok());
        sizes.map(|about| about.len()).sum()
    }

    /// Replaces this shard's progress. A run that was too short to have any leaves it.
    pub(super) fn save(&self, journeys: &[Journey]) -> Result<()> {
        let path = |index: usize| {
            self.folder
                .join(format!("{}-{index}.{EXTENSION}", self.shard))
        };
        for (index, journey) in journeys.iter().enumerate() {
            write_file(&path(index), |out| journey.write(out))?;
        }
        Ok(())
    }
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension() == Some(extension.as_ref()));
    paths.sort();
    paths
}
