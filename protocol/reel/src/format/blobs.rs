//! Large contents, each stored once in a chunk of its own and named by that chunk's offset.

use std::collections::HashMap;
use std::io;
use std::io::Write;

use tickreel_protocol::wire::Blob;

use super::chunk::{ChunkReader, ChunkWriter, Kind};
use super::compress::{Compressor, Decompressor};
use super::{MAX_BLOB, MAX_BLOBS_IN_USE, within};
use crate::ReelFault;

pub(crate) struct BlobWriter {
    compressor: Compressor,
    by_content: HashMap<blake3::Hash, u64>,
    /// Blobs met lately, by address, so that a sound is not hashed each time it plays. Holding
    /// each keeps its address from being reused and its contents from being changed.
    by_address: HashMap<usize, Recent>,
    /// The bytes of blobs first met since the last keyframe.
    fresh: usize,
}

struct Recent {
    _blob: Blob,
    offset: u64,
    used: bool,
}

impl BlobWriter {
    pub(crate) fn new() -> io::Result<Self> {
        let by_content = HashMap::with_capacity(256);
        let by_address = HashMap::with_capacity(256);
        Ok(Self {
            compressor: Compressor::new()?,
            by_content,
            by_address,
            fresh: 0,
        })
    }

    /// The offset of the chunk that holds `blob`, which is written if it is new.
    pub(super) fn store(
        &mut self,
        blob: &Blob,
        chunks: &mut ChunkWriter<impl Write>,
    ) -> io::Result<u64> {
        if let Some(recent) = self.by_address.get_mut(&blob.as_ptr().addr()) {
            recent.used = true;
            return Ok(recent.offset);
        }
        within("a blob", blob.len() as u64, MAX_BLOB).map_err(io::Error::other)?;
        let hash = blake3::hash(blob);
        let offset = match self.by_content.get(&hash) {
            Some(&offset) => offset,
            None => chunks.write(Kind::Blob, |out| {
                self.compressor.restart()?.append(blob, out)
            })?,
        };
        self.by_content.insert(hash, offset);
        self.by_address.insert(
            blob.as_ptr().addr(),
            Recent {
                _blob: blob.clone(),
                offset,
                used: true,
            },
        );
        self.fresh += blob.len();
        Ok(offset)
    }

    pub(crate) fn fresh_bytes(&self) -> usize {
        self.fresh
    }

    /// Starts noting which blobs are stored again.
    pub(crate) fn mark(&mut self) {
        self.by_address
            .values_mut()
            .for_each(|recent| recent.used = false);
    }

    /// Lets go of those that have not been since [`BlobWriter::mark`].
    pub(crate) fn sweep(&mut self) {
        self.by_address.retain(|_, recent| recent.used);
        self.fresh = 0;
    }
}

pub(crate) struct BlobReader {
    decompressor: Decompressor,
    loaded: HashMap<u64, Blob>,
    bytes: usize,
}

impl BlobReader {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self {
            decompressor: Decompressor::new()?,
            loaded: HashMap::new(),
            bytes: 0,
        })
    }

    pub(super) fn load(
        &mut self,
        offset: u64,
        chunks: &mut ChunkReader,
    ) -> Result<Blob, ReelFault> {
        if let Some(blob) = self.loaded.get(&offset) {
            return Ok(blob.clone());
        }
        let payload = chunks.expect(Kind::Blob, offset)?;
        let mut bytes = Vec::new();
        let limit = MAX_BLOB.min(MAX_BLOBS_IN_USE - self.bytes);
        let expanded = self
            .decompressor
            .restart()?
            .expand(&payload, limit, &mut bytes);
        expanded.map_err(|cause| ReelFault::damage(offset, cause))?;
        self.bytes += bytes.len();
        Ok(self.loaded.entry(offset).or_insert(bytes.into()).clone())
    }

    /// Forgets every blob but those at the sorted `offsets`.
    pub(crate) fn keep_only(&mut self, offsets: &[u64]) {
        self.loaded
            .retain(|offset, _| offsets.binary_search(offset).is_ok());
        self.bytes = self.loaded.values().map(|blob| blob.len()).sum();
    }
}
