//! A whole asset folder in one file. `docs/assets.md` states the format.

mod index;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
mod writer;

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

pub use self::index::PackEntry;
use self::index::{Index, Method};
#[cfg(not(target_family = "wasm"))]
pub use self::writer::PackWriter;
use super::unzstd::unzstd;
use super::{AssetError, AssetPath, Source};

/// How far back compressed data may refer, as a power of two.
const MAX_WINDOW_LOG: u32 = 23;

trait Input: Read + Seek + Send {}

impl<T: Read + Seek + Send> Input for T {}

/// The files that `tickreel assets pack` has put into one. Opening it reads only its index.
///
/// A game finds `assets.pack` for itself. The result of opening any other is a [`Source`] too,
/// whose error every load then reports:
///
/// ```
/// # use tickreel_logic::{Config, asset::Pack};
/// let config = Config::new().assets(Pack::open("levels.pack"));
/// ```
pub struct Pack {
    name: String,
    input: Mutex<Box<dyn Input>>,
    index: Index,
}

impl Pack {
    /// Opens a pack on disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, AssetError> {
        let name = path.as_ref().display().to_string();
        match File::open(path) {
            Ok(file) => Self::named(name, Box::new(file)),
            Err(error) => Err(AssetError::new(name, error)),
        }
    }

    /// Opens a pack in memory, as from `include_bytes!`, without copying it.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self, AssetError> {
        Self::from_reader(Cursor::new(bytes))
    }

    /// Opens a pack that is the whole of `reader`.
    pub fn from_reader(reader: impl Read + Seek + Send + 'static) -> Result<Self, AssetError> {
        Self::named("the pack".into(), Box::new(reader))
    }

    /// Its files, in order of path.
    #[doc(hidden)]
    pub fn entries(&self) -> &[PackEntry] {
        &self.index.entries
    }

    fn named(name: String, mut input: Box<dyn Input>) -> Result<Self, AssetError> {
        match Index::read(&mut input) {
            Ok(index) => Ok(Self {
                name,
                input: Mutex::new(input),
                index,
            }),
            Err(error) => Err(AssetError::new(name, error)),
        }
    }

    fn extract(&self, entry: &PackEntry) -> io::Result<Vec<u8>> {
        // Every read seeks first, so one that panicked has left nothing amiss.
        let mut input = self.input.lock().unwrap_or_else(PoisonError::into_inner);
        let stored = read_at(&mut *input, entry.offset, entry.stored_size)?;
        drop(input);
        if crc32fast::hash(&stored) != entry.checksum {
            return Err(io::Error::other("its checksum is wrong"));
        }
        let bytes = match entry.method {
            Method::Stored => stored,
            Method::Zstandard => {
                let decoder = unzstd(&stored, MAX_WINDOW_LOG)?;
                let mut bytes = Vec::new();
                // Memory is taken as data really comes out, not on the index's word.
                decoder
                    .take(u64::from(entry.size) + 1)
                    .read_to_end(&mut bytes)?;
                bytes
            }
        };
        if bytes.len() != entry.size as usize {
            return Err(io::Error::other("it is not the size that the index gives"));
        }
        Ok(bytes)
    }
}

impl Source for Pack {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        let entry = self.index.find(path).ok_or(io::ErrorKind::NotFound)?;
        self.extract(entry).map_err(|error| {
            io::Error::other(format!("its copy in {} is damaged: {error}", self.name))
        })
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({}, {} files)", self.name, self.entries().len())
    }
}

/// Reads bytes that are known to lie within `input`.
fn read_at(input: &mut (impl Read + Seek), offset: u64, length: u32) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    input.seek(SeekFrom::Start(offset))?;
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}
