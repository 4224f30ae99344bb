//! Where encodings are written.

use super::Blob;

/// Takes the pieces of an encoding.
pub trait Sink {
    /// Appends bytes.
    fn bytes(&mut self, bytes: &[u8]);

    /// Appends a reference to a blob.
    fn blob(&mut self, blob: &Blob);
}

/// A growing encoding. Blobs are set aside, so that a container can store each once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Encoder {
    /// The encoding, in which a blob is its index in `blobs`.
    pub bytes: Vec<u8>,
    /// The blobs, in the order met.
    pub blobs: Vec<Blob>,
}

impl Encoder {
    /// Empties the encoder and keeps its memory.
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.blobs.clear();
    }
}

impl Sink for Encoder {
    #[inline]
    fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn blob(&mut self, blob: &Blob) {
        self.bytes(&(self.blobs.len() as u32).to_le_bytes());
        self.blobs.push(blob.clone());
    }
}
