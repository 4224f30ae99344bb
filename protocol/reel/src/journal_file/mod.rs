//! The journal file: a game's input, written before each tick runs, so that it outlives any death.
//!
//! It is no reel, since it holds no frames and names assets instead of holding them. A
//! [`JournalEncoder`] makes its bytes, and [`Recovered`] turns them into a reel.

mod encoder;
mod recovered;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

pub use encoder::JournalEncoder;
pub use recovered::{ReadAsset, Recovered};

use crate::ReelFault;

/// The first bytes of every journal file.
pub const MAGIC: [u8; 8] = *b"\x89JRNL\r\n\x1a";
const VERSION: u32 = 1;

/// Where the byte lies that is 1 while the file lacks input that the game has had.
pub const GAP: usize = 12;

/// The most bytes in a journal file.
pub const MAX_BYTES: usize = 256 << 20;

/// The first byte of each record. The first two are whole records, and the rest go on with a
/// length, a checksum and a payload.
mod tag {
    pub(super) const BEGIN: u8 = b'b';
    pub(super) const END: u8 = b'e';
    pub(super) const HEADER: u8 = b'H';
    pub(super) const BLOB: u8 = b'B';
    pub(super) const EVENT: u8 = b'V';
    pub(super) const NOTE: u8 = b'N';
}

/// The journal file that stands beside a reel while that is being recorded.
pub fn beside(reel: &Path) -> PathBuf {
    reel.with_added_extension("journal")
}

/// Reads the file at `path`, if it is a journal file.
pub(crate) fn read(
    path: &Path,
    assets: Option<ReadAsset<'_>>,
) -> Result<Option<Recovered>, ReelFault> {
    let about = fs::metadata(path)?;
    let mut start = [0; MAGIC.len()];
    if !about.is_file() || File::open(path)?.read_exact(&mut start).is_err() || start != MAGIC {
        return Ok(None);
    } else if about.len() > MAX_BYTES as u64 {
        let cause = format!("a journal is at most {} MiB", MAX_BYTES >> 20);
        return Err(ReelFault::damage(MAX_BYTES as u64, cause));
    }
    Recovered::read(&fs::read(path)?, assets).map(Some)
}
