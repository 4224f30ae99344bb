//! A save on disk: `TKSV`, then as little-endian `u32`s the format's version, the CRC-32 of all
//! that follows it and the game's own version, then the game's bytes.

const MAGIC: [u8; 4] = *b"TKSV";
const FORMAT: u32 = 1;
pub(super) const HEADER_BYTES: usize = 16;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum SaveFile<'a> {
    Whole {
        version: u32,
        bytes: &'a [u8],
    },
    Damaged,
    /// A later Tickreel wrote it, in this format.
    Newer(u32),
}

pub(super) fn encode(version: u32, bytes: &[u8]) -> Vec<u8> {
    let mut file = [
        &MAGIC[..],
        &FORMAT.to_le_bytes(),
        &[0; 4],
        &version.to_le_bytes(),
        bytes,
    ]
    .concat();
    let checksum = crc32fast::hash(&file[12..]);
    file[8..12].copy_from_slice(&checksum.to_le_bytes());
    file
}

pub(super) fn decode(file: &[u8]) -> SaveFile<'_> {
    let [MAGIC, format, checksum, version, ..] = *file.as_chunks().0 else {
        return SaveFile::Damaged;
    };
    match u32::from_le_bytes(format) {
        _ if crc32fast::hash(&file[12..]).to_le_bytes() != checksum => SaveFile::Damaged,
        FORMAT => SaveFile::Whole {
            version: u32::from_le_bytes(version),
            bytes: &file[HEADER_BYTES..],
        },
        newer @ 2..=1000 => SaveFile::Newer(newer),
        _ => SaveFile::Damaged,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saves in this form must always load.
    const FORMAT_1: &[u8] = b"TKSV\x01\0\0\0\xfc\x28\x5a\x72\x07\0\0\0hello";

    #[test]
    fn format_1_loads_and_no_part_of_it_does() {
        assert_eq!(
            decode(FORMAT_1),
            SaveFile::Whole {
                version: 7,
                bytes: b"hello"
            }
        );
        assert_eq!(encode(7, b"hello"), FORMAT_1);
        assert!((0..FORMAT_1.len()).all(|end| decode(&FORMAT_1[..end]) == SaveFile::Damaged));
    }
}
