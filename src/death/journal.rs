//! A running game's journal files: writing them, and reading them back.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tickreel_logic::host::JournalSink;
use tickreel_protocol::Request;
use tickreel_protocol::event::{Event, FileRead};
use tickreel_reel::Header;
use tickreel_reel::journal_file::{GAP, JournalEncoder, MAX_BYTES, Recovered};

use super::mapped_file::MappedFile;
use crate::asset::{AssetPath, Source};

/// Writes each tick's input to its files before the game sees it.
pub(super) struct LiveJournal {
    encoder: JournalEncoder,
    files: Vec<MappedFile>,
}

/// A journal file whose lock this process holds. The lock is what says that its game is alive.
#[derive(Clone)]
pub(super) struct JournalFile {
    path: PathBuf,
    file: Arc<File>,
}

impl LiveJournal {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            encoder: JournalEncoder::new(header),
            files: Vec::new(),
        }
    }

    /// Adds a file, before tick 0. It has its name only once it is locked and has its header.
    pub(super) fn add_file(&mut self, path: PathBuf) -> io::Result<JournalFile> {
        let folder = path.parent().unwrap_or(Path::new("."));
        let unnamed = tempfile::Builder::new()
            .prefix(".tickreel-")
            .tempfile_in(folder)?;
        let file = Arc::new(unnamed.as_file().try_clone()?);
        // A system with no locks, such as Android, runs one copy of a game at a time.
        _ = file.try_lock();
        let mut mapped = MappedFile::new(file.clone(), GAP, MAX_BYTES)?;
        mapped.append(&self.encoder.bytes);
        unnamed.persist(&path)?;
        self.files.push(mapped);
        Ok(JournalFile { path, file })
    }

    /// What a session is to write to, if there is any file.
    pub(super) fn into_sink(mut self) -> Option<Box<dyn JournalSink>> {
        self.encoder.bytes.clear();
        (!self.files.is_empty()).then(|| Box::new(self) as _)
    }

    fn flush(&mut self) {
        for file in &mut self.files {
            file.append(&self.encoder.bytes);
        }
        self.encoder.bytes.clear();
        self.encoder.bytes.shrink_to(1 << 16);
    }
}

impl JournalSink for LiveJournal {
    fn begin(&mut self, events: &[Event]) {
        self.encoder.begin(events);
        self.flush();
    }

    fn read(&mut self, file: &FileRead) {
        self.encoder.event(&Event::Read { file: file.clone() });
        self.flush();
    }

    fn end(&mut self, requests: &[Request]) {
        self.encoder.end(requests);
        self.flush();
    }
}

impl JournalFile {
    /// Takes the file at `path`, unless its game is running or another has just recovered it.
    pub(super) fn claim(path: &Path) -> io::Result<Option<Self>> {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => Arc::new(opened?),
        };
        let taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists();
        let path = path.into();
        Ok((!taken).then_some(Self { path, file }))
    }

    /// What it holds now.
    pub(super) fn read(&self, assets: &dyn Source) -> io::Result<Recovered> {
        // SAFETY: we hold the lock and never shorten the file. If our own game is still adding to
        // it, the copy may end in a torn record, which its checksum shows.
        let bytes = unsafe { memmap2::Mmap::map(&*self.file)? }.to_vec();
        Recovered::read(&bytes, Some(&reader(assets))).map_err(io::Error::other)
    }

    pub(super) fn remove(&self) {
        _ = fs::remove_file(&self.path);
    }
}

/// Finds the assets that a journal file names.
pub(crate) fn reader(assets: &dyn Source) -> impl Fn(&str) -> Option<Vec<u8>> {
    |path| assets.read(&AssetPath::new(path).ok()?).ok()
}
