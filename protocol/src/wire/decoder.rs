//! Reading encodings that may be damaged or hostile.

use super::Blob;

/// Bytes that do not decode.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset}: {fault}")]
pub struct WireError {
    /// How far into the bytes the decoder had read.
    pub offset: usize,
    /// What was wrong there.
    pub fault: WireFault,
}

/// The cause of a [`WireError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WireFault {
    /// A value runs past the end.
    #[error("the data ends in the middle of a value")]
    Truncated,
    /// A tag that the named type does not have.
    #[error("{1} is not a known {0}")]
    UnknownTag(&'static str, u8),
    /// Text that is not Unicode.
    #[error("text is not valid UTF-8")]
    BadText,
    /// A blob index past the table's end.
    #[error("blob {0} is missing")]
    MissingBlob(u32),
    /// A blob whose length does not suit its elements.
    #[error("a blob does not hold a whole number of {0}-byte elements")]
    RaggedArray(usize),
}

/// A position in encoded bytes, with the blobs that they refer to.
#[derive(Clone, Debug)]
pub struct Decoder<'a> {
    rest: &'a [u8],
    length: usize,
    blobs: &'a [Blob],
}

impl<'a> Decoder<'a> {
    /// Reads bytes that refer to no blob, such as a frame.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::with_blobs(bytes, &[])
    }

    /// Reads what an [`Encoder`](super::Encoder) wrote.
    #[inline]
    pub fn with_blobs(bytes: &'a [u8], blobs: &'a [Blob]) -> Self {
        Self {
            rest: bytes,
            length: bytes.len(),
            blobs,
        }
    }

    /// The number of bytes read so far.
    #[inline]
    pub fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    /// The bytes not yet read.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// An error at the current position.
    #[cold]
    pub fn error(&self, fault: WireFault) -> WireError {
        WireError {
            offset: self.offset(),
            fault,
        }
    }

    /// Takes the next `count` bytes.
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], WireError> {
        self.rest
            .split_off(..count)
            .ok_or_else(|| self.error(WireFault::Truncated))
    }

    /// Takes the next `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], WireError> {
        let Some((head, rest)) = self.rest.split_first_chunk() else {
            return Err(self.error(WireFault::Truncated));
        };
        self.rest = rest;
        Ok(*head)
    }

    /// Reads a blob's index and looks it up.
    pub fn blob(&mut self) -> Result<&'a Blob, WireError> {
        let index = u32::from_le_bytes(self.array()?);
        self.blobs
            .get(index as usize)
            .ok_or_else(|| self.error(WireFault::MissingBlob(index)))
    }
}
