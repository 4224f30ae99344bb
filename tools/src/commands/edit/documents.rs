//! The files being edited: their bytes, the history of those, and how they stand against the disk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use tickreel::asset::{AssetPath, Folder, Source};
use tickreel::internal::protocol::PendingFile;

/// The asset folder, with the open files as they have been edited.
#[derive(Clone, Debug)]
pub(super) struct Edited {
    folder: Arc<Folder>,
    files: Arc<Mutex<BTreeMap<AssetPath, Vec<u8>>>>,
}

impl Edited {
    fn files(&self) -> MutexGuard<'_, BTreeMap<AssetPath, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for Edited {
    fn read(&self, path: &AssetPath) -> std::io::Result<Vec<u8>> {
        self.files()
            .get(path)
            .cloned()
            .map_or_else(|| self.folder.read(path), Ok)
    }
}

/// Some bytes of a file that were replaced. Applying it turns it into its own opposite.
struct Change {
    file: AssetPath,
    at: usize,
    length: usize,
    other: Vec<u8>,
}

pub(super) struct Documents {
    pub(super) root: PathBuf,
    pub(super) main: AssetPath,
    edited: Edited,
    /// Each open file as it was last read or written.
    pub(super) known: BTreeMap<AssetPath, Vec<u8>>,
    past: Vec<Vec<Change>>,
    future: Vec<Vec<Change>>,
    /// Whether further changes join the last step, and how many of them no loader has seen.
    is_open: bool,
    unchecked: usize,
    /// Grows with every change of any byte.
    pub(super) revision: u64,
}

impl Documents {
    pub(super) fn open(root: PathBuf, main: AssetPath) -> Result<Self> {
        let edited = Edited {
            folder: Folder::new(&root).into(),
            files: Arc::default(),
        };
        let mut documents = Self {
            root,
            main,
            edited,
            known: BTreeMap::new(),
            past: Vec::new(),
            future: Vec::new(),
            is_open: false,
            unchecked: 0,
            revision: 0,
        };
        documents.bytes(&documents.main.clone())?;
        Ok(documents)
    }

    pub(super) fn source(&self) -> Edited {
        self.edited.clone()
    }

    /// Lets loaders read a file that is on no disk, and is never saved.
    pub(super) fn lend(&self, file: &AssetPath, bytes: Vec<u8>) {
        self.edited.files().insert(file.clone(), bytes);
    }

    pub(super) fn disk(&self) -> &Folder {
        &self.edited.folder
    }

    /// A file's bytes now. From then on it is open.
    pub(super) fn bytes(&mut self, file: &AssetPath) -> Result<Vec<u8>> {
        let bytes = self.edited.read(file).with_context(|| file.to_string())?;
        if !self.known.contains_key(file) {
            self.known.insert(file.clone(), bytes.clone());
            self.edited.files().insert(file.clone(), bytes.clone());
        }
        Ok(bytes)
    }

    /// A file's text, with its line ends as they are and without its byte order mark.
    pub(super) fn text(&mut self, file: &AssetPath) -> Result<String> {
        let bytes = self.bytes(file)?;
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_damaged, "{file}: the text is not UTF-8");
        Ok(text.into_owned())
    }

    /// Replaces a file's text, in the encoding that it has.
    pub(super) fn set_text(&mut self, file: &AssetPath, text: &str) -> Result<()> {
        let old = self.bytes(file)?;
        let wide = |unit: fn(u16) -> [u8; 2]| {
            [0xfeff]
                .into_iter()
                .chain(text.encode_utf16())
                .flat_map(unit)
                .collect()
        };
        let new: Vec<u8> = match old[..] {
            [0xff, 0xfe, ..] => wide(u16::to_le_bytes),
            [0xfe, 0xff, ..] => wide(u16::to_be_bytes),
            [0xef, 0xbb, 0xbf, ..] => [&old[..3], text.as_bytes()].concat(),
            _ => text.into(),
        };
        self.set_bytes(file, &new)
    }

    pub(super) fn set_bytes(&mut self, file: &AssetPath, new: &[u8]) -> Result<()> {
        let old = self.bytes(file)?;
        if old == new {
            return Ok(());
        }
        let at = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let tail = old[at..]
            .iter()
            .rev()
            .zip(new[at..].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let mut change = Change {
            file: file.clone(),
            at,
            length: old.len() - at - tail,
            other: new[at..new.len() - tail].into(),
        };
        self.apply(&mut change);
        match self.past.last_mut().filter(|_| self.is_open) {
            Some(step) => step.push(change),
            None => self.past.push(vec![change]),
        }
        self.is_open = true;
        self.unchecked += 1;
        Ok(())
    }

    /// Keeps the changes that a loader has accepted, or takes back those that it has refused.
    /// Says whether there were any.
    pub(super) fn keep_if_loaded(&mut self, is_good: bool) -> bool {
        let count = std::mem::take(&mut self.unchecked);
        if count > 0 && is_good {
            self.future.clear();
        } else if count > 0
            && let Some(mut step) = self.past.pop()
        {
            for mut change in step.drain(step.len().saturating_sub(count)..).rev() {
                self.apply(&mut change);
            }
            self.is_open = !step.is_empty();
            self.past.extend(self.is_open.then_some(step));
        }
        count > 0
    }

    /// Ends the step that one undo takes back.
    pub(super) fn end_step(&mut self) {
        self.is_open = false;
    }

    pub(super) fn can_undo_and_redo(&self) -> [bool; 2] {
        [!self.past.is_empty(), !self.future.is_empty()]
    }

    /// Undoes a step, or redoes one.
    pub(super) fn undo_or_redo(&mut self, forwards: bool) {
        self.end_step();
        if let Some(mut step) = if forwards {
            self.future.pop()
        } else {
            self.past.pop()
        } {
            step.reverse();
            step.iter_mut().for_each(|change| self.apply(change));
            if forwards {
                &mut self.past
            } else {
                &mut self.future
            }
            .push(step);
        }
    }

    /// The files that differ from how they were last read or written, with their bytes.
    pub(super) fn unsaved(&self) -> Vec<(AssetPath, Vec<u8>)> {
        let files = self.edited.files();
        let changed = files
            .iter()
            .filter(|(file, bytes)| self.known.get(*file).is_some_and(|it| it != *bytes));
        changed
            .map(|(file, bytes)| (file.clone(), bytes.clone()))
            .collect()
    }

    /// Takes in what has changed on disk, and gives the files that have changed both there and here.
    pub(super) fn follow_disk(&mut self) -> Result<Vec<AssetPath>> {
        let mut conflicts = Vec::new();
        for file in Vec::from_iter(self.known.keys().cloned()) {
            // One that is gone, perhaps only while another program saves it, is written again by a save.
            let Some(disk) = self
                .disk()
                .read(&file)
                .ok()
                .filter(|it| *it != self.known[&file])
            else {
                continue;
            };
            match self.bytes(&file)? {
                ours if ours == self.known[&file] || ours == disk => {
                    self.resolve_conflict(&file, false)?
                }
                _ => conflicts.push(file),
            }
        }
        Ok(conflicts)
    }

    /// Accepts that a file has changed on disk. Taking that version can be undone.
    pub(super) fn resolve_conflict(&mut self, file: &AssetPath, keeps_ours: bool) -> Result<()> {
        let disk = self.disk().read(file).with_context(|| file.to_string())?;
        if !keeps_ours {
            self.end_step();
            self.set_bytes(file, &disk)?;
            self.keep_if_loaded(true);
            self.end_step();
        }
        self.known.insert(file.clone(), disk);
        Ok(())
    }

    pub(super) fn save(&mut self) -> Result<()> {
        ensure!(
            self.follow_disk()?.is_empty(),
            "it is not saved, since it has changed on disk"
        );
        for (file, bytes) in self.unsaved() {
            let path = self.root.join(file.as_str());
            PendingFile::write(&path, &bytes)
                .with_context(|| format!("cannot write {}", path.display()))?;
            self.known.insert(file, bytes);
        }
        Ok(())
    }

    /// The files in and under the main one's folder that have one of some extensions, as it would name them.
    pub(super) fn nearby(&self, extensions: &[&str]) -> Vec<String> {
        let main = self.root.join(self.main.as_str());
        let folder = main.parent().unwrap_or(&self.root);
        let entries = walkdir::WalkDir::new(folder)
            .max_depth(4)
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .take(20_000);
        let names = entries.filter_map(|it| {
            Some(
                it.path()
                    .strip_prefix(folder)
                    .ok()?
                    .to_str()?
                    .replace('\\', "/"),
            )
        });
        names
            .filter(|name| {
                extensions
                    .iter()
                    .any(|end| name.to_ascii_lowercase().ends_with(end))
            })
            .collect()
    }

    fn apply(&mut self, change: &mut Change) {
        let mut files = self.edited.files();
        let bytes = files.entry(change.file.clone()).or_default();
        let new = std::mem::take(&mut change.other);
        let length = std::mem::replace(&mut change.length, new.len());
        change.other = bytes.splice(change.at..change.at + length, new).collect();
        self.revision += 1;
    }
}
