//! Reels that are cut short, damaged, foreign or hostile.

use proptest::prelude::*;
use tickreel_protocol::Tick;
use tickreel_reel::{Journal, MAGIC, Reel, ReelError, ReelWriter, Snapshot, text};

use crate::sample::*;

/// The kind, offset and payload of each chunk, read by the specification alone.
fn chunks(mut reel: &[u8]) -> Vec<(u8, usize, Vec<u8>)> {
    let mut found = Vec::new();
    let total = reel.len();
    reel = &reel[12..];
    while !reel.is_empty() {
        let length = u32::from_le_bytes(reel[1..5].try_into().unwrap()) as usize;
        found.push((reel[0], total - reel.len(), reel[9..9 + length].to_vec()));
        reel = &reel[9 + length..];
    }
    found
}

/// A chunk with a checksum that fits, so that a reader has to judge what is inside.
fn seal(kind: u8, payload: &[u8]) -> Vec<u8> {
    let head = [&[kind][..], &(payload.len() as u32).to_le_bytes()].concat();
    let checksum = crc32fast::hash(&[&head, payload].concat());
    [&head, &checksum.to_le_bytes()[..], payload].concat()
}

fn varint(value: u64) -> Vec<u8> {
    if value < 0x80 {
        vec![value as u8]
    } else {
        [vec![value as u8 | 0x80], varint(value >> 7)].concat()
    }
}

/// A key chunk for tick 0 whose records claim to be `claimed` bytes.
fn key_chunk(ticks: u64, claimed: usize, records: &[u8]) -> Vec<u8> {
    seal(
        b'K',
        &[
            varint(0),
            varint(ticks),
            varint(claimed as u64),
            zstd::encode_all(records, 1).unwrap(),
        ]
        .concat(),
    )
}

/// A reel of 12 ticks up to its one key chunk, and that chunk's records.
fn opened_up() -> (Vec<u8>, Vec<u8>) {
    let reel = write(&game(12));
    let (_, offset, payload) = chunks(&reel)
        .into_iter()
        .find(|(kind, ..)| *kind == b'K')
        .unwrap();
    let stream = payload
        .windows(4)
        .position(|magic| magic == [0x28, 0xb5, 0x2f, 0xfd])
        .unwrap();
    let mut records = Vec::new();
    // The stream is flushed but never ended, which this call reports after decoding all of it.
    drop(zstd::stream::copy_decode(&payload[stream..], &mut records));
    (reel[..offset].to_vec(), records)
}

/// Does all that a tool might.
fn exercise(bytes: Vec<u8>) -> Result<(), ReelError> {
    let mut reel = Reel::from_bytes("bad.reel", bytes)?;
    reel.byte_use()?;
    rest(&mut reel)?;
    reel.seek(Tick(reel.ticks().start.midpoint(reel.ticks().end)))?;
    let ticks = reel.ticks();
    drop(text::dump(&mut reel, ticks, std::io::sink()));
    let mut journal = Journal::new(reel)?;
    (0..1000).try_for_each(|_| journal.next_tick().map(drop))
}

fn message(bytes: Vec<u8>) -> String {
    exercise(bytes).unwrap_err().to_string()
}

#[test]
fn cut_at_any_byte_every_complete_chunk_plays() {
    let records = game(16);
    let mut writer = ReelWriter::new(Vec::new(), &header(), Snapshot::default()).unwrap();
    records
        .iter()
        .for_each(|record| writer.tick(record).and_then(|()| writer.flush()).unwrap());
    let whole = writer.finish().unwrap();
    let chunks = chunks(&whole);
    for length in 0..whole.len() {
        let Ok(mut reel) = Reel::from_bytes("cut.reel", whole[..length].to_vec()) else {
            assert!(
                length < chunks[1].1,
                "only a reel cut within its header fails to open"
            );
            continue;
        };
        let complete = chunks.iter().filter(|(kind, offset, payload)| {
            b"KT".contains(kind) && offset + 9 + payload.len() <= length
        });
        assert_eq!(
            rest(&mut reel).unwrap(),
            records[..complete.count()],
            "cut at {length}"
        );
        assert!(
            reel.incomplete()
                .is_some_and(|damage| damage.offset <= length as u64)
        );
    }
}

#[test]
fn no_flipped_bit_goes_unnoticed() {
    let whole = write(&game(12));
    for at in 0..whole.len() {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        let noticed = match exercise(bytes.clone()) {
            Err(error) => error.to_string().contains("at byte"),
            Ok(()) => open(&bytes).incomplete().is_some(),
        };
        assert!(noticed, "byte {at}");
    }
}

#[test]
fn damage_is_placed_and_other_keyframes_still_play() {
    let records = game(400);
    let mut bytes = write(&game(400));
    let (_, offset, _) = chunks(&bytes)
        .into_iter()
        .find(|(kind, ..)| *kind == b'T')
        .unwrap();
    bytes[offset + 20] ^= 0xff;
    let mut reel = open(&bytes);
    let expected =
        format!("sample.reel: at byte {offset}: the chunk is damaged: its checksum does not match");
    assert_eq!(rest(&mut reel).unwrap_err().to_string(), expected);
    reel.seek(Tick(350)).unwrap();
    assert_eq!(rest(&mut reel).unwrap(), records[350..]);
}

#[test]
fn empty_foreign_and_newer_files_say_what_they_are() {
    assert_eq!(
        message(vec![]),
        "bad.reel: at byte 0: the file is empty, not a reel"
    );
    assert!(message(b"\x89PNG\r\n\x1a\n and so on".to_vec()).contains("at byte 0: not a reel"));
    assert!(
        message([&MAGIC[..], &[9, 0, 0, 0]].concat())
            .contains("at byte 8: the reel has format version 9, newer")
    );
}

#[test]
fn claimed_sizes_take_no_memory() {
    let (start, records) = opened_up();
    exercise([&start[..], &key_chunk(12, records.len(), &records)].concat()).unwrap();
    let claims = [
        (12, 200 << 20, "does not come to"),
        (12, usize::MAX >> 1, "past the limit"),
        (1 << 39, records.len(), "ends in the middle"),
    ];
    for (ticks, claimed, cause) in claims {
        let bytes = [&start[..], &key_chunk(ticks, claimed, &records)].concat();
        let used =
            allocation_counter::measure(|| assert!(message(bytes).contains(cause), "{cause}"));
        assert!(
            used.bytes_max < 16 << 20,
            "{cause}: {} bytes",
            used.bytes_max
        );
    }
}

fn edits() -> impl Strategy<Value = Vec<(prop::sample::Index, u8)>> {
    prop::collection::vec(
        (
            any::<prop::sample::Index>(),
            prop_oneof![any::<u8>(), Just(0), Just(1), Just(0xff), Just(0x7f)],
        ),
        1..5,
    )
}

fn edited(mut bytes: Vec<u8>, edits: &[(prop::sample::Index, u8)]) -> Vec<u8> {
    for (at, value) in edits {
        *at.get_mut(&mut bytes) = *value;
    }
    bytes
}

/// A hostile reel may play or be refused, but a refusal must say where or why.
fn plays_or_is_explained(bytes: Vec<u8>) -> bool {
    exercise(bytes).err().is_none_or(|error| {
        ["at byte", "resimulated"]
            .iter()
            .any(|part| error.to_string().contains(part))
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn fuzzed_records_play_or_are_explained(edits in edits()) {
        let (start, records) = opened_up();
        prop_assert!(plays_or_is_explained([start, key_chunk(12, records.len(), &edited(records, &edits))].concat()));
    }

    #[test]
    fn fuzzed_chunks_play_or_are_explained(which: prop::sample::Index, edits in edits(), indexed: bool) {
        let whole = include_bytes!("../fixtures/version-1.reel");
        let mut chunks = chunks(whole);
        chunks.truncate(chunks.len() - usize::from(!indexed));
        let (_, _, payload) = which.get_mut(&mut chunks);
        *payload = edited(std::mem::take(payload), &edits);
        let sealed = chunks.iter().flat_map(|(kind, _, payload)| seal(*kind, payload));
        prop_assert!(plays_or_is_explained(whole[..12].iter().copied().chain(sealed).collect()));
    }
}
