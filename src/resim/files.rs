//! Where a file comes from when the game reads it in a tick in which the recorded one did not.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tickreel_protocol::event::{FileContents, FileRead};

use crate::asset::{AssetPath, Source};

/// The files that the reel has held so far, and after them the game's assets. Clones are one.
#[derive(Clone, Debug)]
pub(super) struct SpareFiles {
    assets: Arc<dyn Source>,
    known: Arc<Mutex<Known>>,
}

#[derive(Debug, Default)]
struct Known {
    held: HashMap<String, FileContents>,
    borrowed: BTreeSet<String>,
    /// Those borrowed that have not been told of.
    fresh: Vec<String>,
}

impl SpareFiles {
    pub(super) fn new(assets: Arc<dyn Source>) -> Self {
        Self {
            assets,
            known: Arc::default(),
        }
    }

    pub(super) fn hold(&self, file: &FileRead) {
        let held = &mut self.known().held;
        held.insert(file.path.clone(), file.contents.clone());
    }

    /// The files that have come from the assets for the first time since this was last asked.
    pub(super) fn take_borrowed(&self) -> Vec<String> {
        std::mem::take(&mut self.known().fresh)
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for SpareFiles {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        let mut known = self.known();
        match known.held.get(path.as_str()) {
            Some(FileContents::Bytes { bytes }) => Ok(bytes.to_vec()),
            Some(FileContents::Failed { reason }) => Err(io::Error::other(reason.clone())),
            None => {
                let bytes = self.assets.read(path)?;
                if known.borrowed.insert(path.to_string()) {
                    known.fresh.push(path.to_string());
                }
                Ok(bytes)
            }
        }
    }
}
