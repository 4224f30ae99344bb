//! Packs that are whole, damaged and forged.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::Random;

fn path(text: &str) -> AssetPath {
    AssetPath::new(text).unwrap()
}

fn pack_of(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = PackWriter::new(&mut bytes).unwrap();
    for (name, contents) in files {
        writer.add(&path(name), contents).unwrap();
    }
    assert_eq!(writer.finish().unwrap(), bytes.len() as u64);
    bytes
}

fn sample() -> [(&'static str, Vec<u8>); 4] {
    [
        ("Art/Hero.png", b"upper".to_vec()),
        ("art/hero.png", b"lower".to_vec()),
        ("empty", Vec::new()),
        ("maps/é.txt", b"wall ".repeat(400)),
    ]
}

/// Changes a pack's index, and gives it the checksum that it then needs.
fn forge(mut pack: Vec<u8>, change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let end = pack.len() - 16;
    let start = end - u32::from_le_bytes(*pack[end..].first_chunk().unwrap()) as usize;
    change(&mut pack[start..end]);
    let checksum = crc32fast::hash(&pack[start..end]);
    pack[end + 4..end + 8].copy_from_slice(&checksum.to_le_bytes());
    pack
}

#[test]
fn files_come_back_by_any_letter_case_as_from_a_folder() {
    let bytes = pack_of(&sample());
    assert!(bytes.len() < 250);
    let pack = Pack::from_bytes(bytes).unwrap();
    for (name, contents) in sample() {
        assert_eq!(pack.read(&path(name)).unwrap(), contents);
    }
    assert_eq!(pack.read(&path(r"ART\HERO.PNG")).unwrap(), b"upper");
    let missing = pack.read(&path("art")).unwrap_err();
    assert_eq!(missing.kind(), io::ErrorKind::NotFound);
}

#[test]
fn only_the_index_and_the_file_asked_for_are_read() {
    struct Counted(Cursor<Vec<u8>>, Arc<AtomicUsize>);
    impl Read for Counted {
        fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
            let count = self.0.read(into)?;
            self.1.fetch_add(count, Ordering::Relaxed);
            Ok(count)
        }
    }
    impl Seek for Counted {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }
    let mut random = Random::new(1);
    let noise = (0..100_000).map(|_| random.next_u32() as u8).collect();
    let bytes = pack_of(&[("large", noise), ("small", b"12345".to_vec())]);
    let count = Arc::new(AtomicUsize::new(0));
    let pack = Pack::from_reader(Counted(Cursor::new(bytes), count.clone())).unwrap();
    assert_eq!(pack.read(&path("small")).unwrap(), b"12345");
    assert_eq!(count.load(Ordering::Relaxed), 12 + 2 * 25 + 16 + 5);
}

#[test]
fn every_cut_and_every_changed_byte_is_an_error() {
    let whole = pack_of(&sample());
    let reads = |bytes: Vec<u8>| {
        let pack = Pack::from_bytes(bytes);
        sample()
            .iter()
            .all(|(name, _)| pack.read(&path(name)).is_ok())
    };
    assert!(reads(whole.clone()));
    for at in 0..whole.len() {
        let cut = Pack::from_bytes(whole[..at].to_vec()).unwrap_err();
        let expected = if at < 8 { "not an asset" } else { "cut short" };
        assert!(cut.cause().contains(expected), "{at}: {cut}");
        let mut changed = whole.clone();
        changed[at] ^= 0x40;
        assert!(!reads(changed), "{at}");
    }
}

#[test]
fn a_newer_pack_says_so_at_every_read() {
    let mut bytes = pack_of(&sample());
    bytes[8] = 2;
    let error = Pack::from_bytes(bytes).read(&path("empty")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the pack: it is a pack of version 2, and this Tickreel reads version 1"
    );
}

#[test]
fn a_forged_index_is_not_believed() {
    let whole = pack_of(&[("ab/c", vec![0; 8 << 20])]);
    let with = |at: usize, bytes: [u8; 4]| {
        Pack::from_bytes(forge(whole.clone(), |index| {
            index[at..at + 4].copy_from_slice(&bytes)
        }))
    };
    for at in [0, 4, 8, 16] {
        assert!(with(at, [0xff; 4]).is_err(), "{at}");
    }
    for name in [b"../c", b"/a/c", b"a//c", b"a\\bc", b"a\xff/c"] {
        assert!(with(20, *name).is_err(), "{name:?}");
    }
    // One claims far less than it inflates to, and one far more.
    for (size, most) in [(10_u32, 1 << 20), (256 << 20, 40 << 20)] {
        let pack = with(8, size.to_le_bytes()).unwrap();
        let used = allocation_counter::measure(|| {
            let error = pack.read(&path("ab/c")).unwrap_err().to_string();
            assert!(error.contains("not the size"), "{error}");
        });
        assert!(used.bytes_max < most, "{used:?}");
    }
}

#[test]
fn files_out_of_order_are_refused() {
    let mut writer = PackWriter::new(Vec::new()).unwrap();
    writer.add(&path("b"), b"").unwrap();
    assert!(writer.add(&path("b"), b"").is_err());
    assert!(writer.add(&path("a"), b"").is_err());
}
