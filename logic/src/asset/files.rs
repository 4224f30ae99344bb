//! The reads that one load makes.

use std::io;

use tickreel_protocol::event::{FileContents, FileRead};

use super::journal_sink::JournalSink;
use super::{Asset, AssetError, AssetPath, Blob, Source};

/// Reads files for an [`Asset`], and remembers each for the journal.
#[derive(Debug)]
pub struct Files<'a> {
    source: Option<&'a dyn Source>,
    reads: Vec<FileRead>,
    depth: usize,
    /// Told of each new read.
    pub(super) sink: Option<&'a mut (dyn JournalSink + 'static)>,
}

impl<'a> Files<'a> {
    const MAX_DEPTH: usize = 32;

    /// Reads from `source`, as a tool that runs no game does.
    pub fn new(source: &'a dyn Source) -> Self {
        Self::resume(Some(source), Vec::new())
    }

    /// Answers from `reads` first. With no source, nothing else can be read.
    pub(crate) fn resume(source: Option<&'a dyn Source>, reads: Vec<FileRead>) -> Self {
        Self {
            source,
            reads,
            depth: 0,
            sink: None,
        }
    }

    /// Loads an asset, which may be part of another.
    pub fn load<T: Asset>(&mut self, path: &AssetPath) -> Result<T, AssetError> {
        if self.depth == Self::MAX_DEPTH {
            return Err(path.error(format_args!(
                "assets nest over {} deep: does one include itself?",
                Self::MAX_DEPTH
            )));
        }
        self.depth += 1;
        let asset = T::load(path, self);
        self.depth -= 1;
        asset
    }

    /// The whole of a file.
    pub fn bytes(&mut self, path: &AssetPath) -> Result<Blob, AssetError> {
        let known = self
            .reads
            .iter()
            .position(|read| read.path == path.as_str());
        let index = match (known, self.source) {
            (Some(index), _) => index,
            (None, Some(source)) => {
                let file = read(source, path);
                if let Some(sink) = &mut self.sink {
                    sink.read(&file);
                }
                self.reads.push(file);
                self.reads.len() - 1
            }
            (None, None) => return Err(path.error("the recorded game did not read this file here")),
        };
        match &self.reads[index].contents {
            FileContents::Bytes { bytes } => Ok(bytes.clone()),
            FileContents::Failed { reason } => Err(path.error(reason)),
        }
    }

    pub(crate) fn into_reads(self) -> Vec<FileRead> {
        self.reads
    }
}

fn read(source: &dyn Source, path: &AssetPath) -> FileRead {
    let contents = match source.read(path) {
        Ok(bytes) => FileContents::Bytes {
            bytes: bytes.into(),
        },
        Err(error) if error.kind() == io::ErrorKind::NotFound => FileContents::Failed {
            reason: AssetError::NOT_FOUND.into(),
        },
        Err(error) => FileContents::Failed {
            reason: error.to_string(),
        },
    };
    FileRead {
        path: path.to_string(),
        contents,
    }
}
