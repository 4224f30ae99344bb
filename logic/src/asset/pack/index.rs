//! The bytes that frame a pack, and the list of its files.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};

use super::read_at;
use crate::asset::{AssetPath, MAX_FILE_BYTES};

pub(super) const MAGIC: [u8; 8] = *b"TICKPACK";
pub(super) const VERSION: u32 = 1;
pub(super) const HEADER_BYTES: u32 = 12;
const TRAILER_BYTES: u32 = 16;
pub(super) const MAX_INDEX_BYTES: u32 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Stored = 0,
    Zstandard = 1,
}

/// One file of a pack.
#[derive(Clone, Debug)]
pub struct PackEntry {
    /// Its place in the asset folder.
    pub path: AssetPath,
    /// Its length when read.
    pub size: u32,
    /// Its length in the pack.
    pub stored_size: u32,
    pub(super) method: Method,
    /// Of the stored bytes.
    pub(super) checksum: u32,
    pub(super) offset: u64,
}

impl PackEntry {
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn put(&self, index: &mut Vec<u8>) {
        let path = self.path.as_str();
        for word in [
            self.method as u32,
            self.stored_size,
            self.size,
            self.checksum,
            path.len() as u32,
        ] {
            index.extend(word.to_le_bytes());
        }
        index.extend(path.as_bytes());
    }

    fn get(index: &mut &[u8], offset: u64) -> Option<Self> {
        let [method, stored_size, size, checksum, length] = words(index.split_off(..20)?);
        let text = str::from_utf8(index.split_off(..length as usize)?).ok()?;
        let entry = Self {
            path: AssetPath::new(text).ok()?,
            method: *[Method::Stored, Method::Zstandard].get(method as usize)?,
            size,
            stored_size,
            checksum,
            offset,
        };
        (entry.path.as_str() == text && u64::from(size.max(stored_size)) <= MAX_FILE_BYTES)
            .then_some(entry)
    }
}

pub(super) struct Index {
    /// In order of path.
    pub(super) entries: Vec<PackEntry>,
    /// By its path in lower case, the first entry that has it.
    folded: BTreeMap<String, usize>,
}

impl Index {
    pub(super) fn read(input: &mut (impl Read + Seek)) -> io::Result<Self> {
        let fail = |cause: &str| io::Error::other(cause);
        let cut = || fail("it is cut short, or its end is damaged: copy or pack it again");
        let damaged = || fail("its index is damaged: copy or pack it again");

        let length = input.seek(SeekFrom::End(0))?;
        let header = read_at(input, 0, length.min(HEADER_BYTES.into()) as u32)?;
        let version = header
            .strip_prefix(&MAGIC)
            .ok_or_else(|| fail("it is not an asset pack"))?;
        match u32::from_le_bytes(version.try_into().map_err(|_| cut())?) {
            VERSION => {}
            other => {
                return Err(io::Error::other(format!(
                    "it is a pack of version {other}, and this Tickreel reads version {VERSION}"
                )));
            }
        }
        let end = length.checked_sub(TRAILER_BYTES.into()).ok_or_else(cut)?;
        let trailer = read_at(input, end, TRAILER_BYTES)?;
        let [index_bytes, checksum] = words(trailer.strip_suffix(&MAGIC).ok_or_else(cut)?);
        let start = end
            .checked_sub(index_bytes.into())
            .filter(|_| index_bytes <= MAX_INDEX_BYTES)
            .ok_or_else(damaged)?;
        let bytes = read_at(input, start, index_bytes)?;
        if crc32fast::hash(&bytes) != checksum {
            return Err(damaged());
        }

        let mut rest = &bytes[..];
        let mut offset = u64::from(HEADER_BYTES);
        let mut entries = Vec::<PackEntry>::new();
        let mut folded = BTreeMap::new();
        while !rest.is_empty() {
            let entry = PackEntry::get(&mut rest, offset)
                .filter(|entry| entries.last().is_none_or(|last| last.path < entry.path))
                .ok_or_else(damaged)?;
            offset += u64::from(entry.stored_size);
            folded
                .entry(entry.path.as_str().to_ascii_lowercase())
                .or_insert(entries.len());
            entries.push(entry);
        }
        if offset != start {
            return Err(damaged());
        }
        Ok(Self { entries, folded })
    }

    /// Forgives letter case, as a folder does.
    pub(super) fn find(&self, path: &AssetPath) -> Option<&PackEntry> {
        let exact = self.entries.binary_search_by(|entry| entry.path.cmp(path));
        let alike = || self.folded.get(&path.as_str().to_ascii_lowercase());
        self.entries.get(exact.ok().or_else(|| alike().copied())?)
    }
}

/// `bytes` must hold `N` of them.
fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word]))
}
