//! Writing a pack, a file at a time.

use std::io::{self, Write};

use super::PackEntry;
use super::index::{HEADER_BYTES, MAGIC, MAX_INDEX_BYTES, Method, VERSION};
use crate::asset::{AssetPath, MAX_FILE_BYTES};

/// Its window is 4 MiB, which is within what a reader allows.
const LEVEL: i32 = 12;

/// Writes a pack. The same files give the same bytes.
#[derive(Debug)]
pub struct PackWriter<W> {
    out: W,
    index: Vec<u8>,
    last: Option<AssetPath>,
    offset: u64,
}

impl<W: Write> PackWriter<W> {
    /// Starts a pack with no files.
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(&MAGIC)?;
        out.write_all(&VERSION.to_le_bytes())?;
        Ok(Self {
            out,
            index: Vec::new(),
            last: None,
            offset: HEADER_BYTES.into(),
        })
    }

    /// Adds a file, whose path must come after those before it.
    pub fn add(&mut self, path: &AssetPath, bytes: &[u8]) -> io::Result<()> {
        let refuse = |cause| Err(io::Error::other(path.error(cause)));
        if self.last.replace(path.clone()).as_ref() >= Some(path) {
            return refuse("a pack's files must be added once each, in order of path");
        } else if bytes.len() as u64 > MAX_FILE_BYTES {
            return refuse("a file is at most 256 MiB");
        }
        let compressed = zstd::bulk::compress(bytes, LEVEL)?;
        let (method, stored) = if compressed.len() < bytes.len() {
            (Method::Zstandard, &compressed[..])
        } else {
            (Method::Stored, bytes)
        };
        let entry = PackEntry {
            path: path.clone(),
            size: bytes.len() as u32,
            stored_size: stored.len() as u32,
            method,
            checksum: crc32fast::hash(stored),
            offset: self.offset,
        };
        entry.put(&mut self.index);
        if self.index.len() > MAX_INDEX_BYTES as usize {
            return refuse("there are too many files: a pack's index is at most 16 MiB");
        }
        self.offset += stored.len() as u64;
        self.out.write_all(stored)
    }

    /// Writes the index, and returns the pack's length.
    pub fn finish(mut self) -> io::Result<u64> {
        let trailer = [self.index.len() as u32, crc32fast::hash(&self.index)];
        self.index.extend(trailer.map(u32::to_le_bytes).concat());
        self.index.extend(MAGIC);
        self.out.write_all(&self.index)?;
        Ok(self.offset + self.index.len() as u64)
    }
}
