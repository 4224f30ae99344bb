//! The bytes of a reel, each layer with its writing and its reading side by side.
//!
//! A file is a row of checksummed [`chunk`]s. Most hold [`compress`]ed records, made of
//! [`section`]s, which refer to [`blobs`], and of frames in [`delta`] form. The [`index`] ends it.

pub(super) mod blobs;
pub(super) mod chunk;
#[cfg_attr(target_family = "wasm", path = "compress_in_browser.rs")]
pub(super) mod compress;
pub(super) mod delta;
pub(super) mod index;
pub(super) mod section;
pub(super) mod varint;

pub use index::ByteUse;

/// The first bytes of every reel.
pub const MAGIC: [u8; 8] = *b"\x89REEL\r\n\x1a";

/// The most bytes in one frame.
pub(super) const MAX_FRAME: usize = 128 << 20;
/// The most bytes in one section, its large blobs aside.
pub(super) const MAX_SECTION: usize = 16 << 20;
/// The most bytes of records in one chunk, before compression.
pub(super) const MAX_RECORDS: usize = 256 << 20;
/// The most bytes in one blob: a texture of the largest size.
pub(super) const MAX_BLOB: usize = 1 << 30;
/// The most bytes of blobs that may be in use from one keyframe to the next.
pub(super) const MAX_BLOBS_IN_USE: usize = 2 << 30;
/// Tick numbers stay below this, so that arithmetic on them cannot overflow.
pub(super) const MAX_TICK: u64 = 1 << 40;

/// Why the contents of a chunk make no sense. The reader adds the chunk's offset.
pub(super) type Malformed = Box<dyn std::error::Error + Send + Sync>;

/// Refuses a size past a limit, whether it is about to be written or was claimed by a file.
pub(super) fn within(what: &str, size: u64, limit: usize) -> Result<usize, Malformed> {
    match usize::try_from(size) {
        Ok(size) if size <= limit => Ok(size),
        _ => Err(format!("{what} of {size} bytes is past the limit of {limit}").into()),
    }
}

/// Refuses data that has expanded to another length than its file claims.
fn as_claimed(raw: &[u8], length: usize) -> Result<(), Malformed> {
    if raw.len() == length {
        return Ok(());
    }
    Err(format!("its compressed data does not come to the {length} bytes that it claims").into())
}
