//! The text form, and the fixture that every later version must still read.

use proptest::prelude::*;
use tickreel_protocol::event::Event;
use tickreel_protocol::frame::Command;
use tickreel_protocol::wire::{Schema, Wire};
use tickreel_protocol::{Tick, TickRecord};
use tickreel_reel::{Journal, VERSION, text};

use crate::sample::*;

fn dump(reel: &[u8]) -> String {
    let mut reel = open(reel);
    let mut out = Vec::new();
    let ticks = reel.ticks();
    text::dump(&mut reel, ticks, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn pack(text: &str) -> Result<Vec<u8>, String> {
    text::pack(text.as_bytes(), Vec::new()).map_err(|error| error.to_string())
}

#[test]
fn dump_then_pack_gives_the_same_file() {
    let reel = write(&game(320));
    assert!(pack(&dump(&reel)).unwrap() == reel);
}

#[test]
fn a_range_packs_into_a_reel_that_stands_alone() {
    let records = game(40);
    let mut out = Vec::new();
    text::dump(&mut open(&write(&records)), 15..18, &mut out).unwrap();
    let mut part = open(&text::pack(&out[..], Vec::new()).unwrap());
    assert_same_state(part.state(), &state_after(&records[..15]));
    assert_eq!(rest(&mut part).unwrap(), records[15..18]);
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let reel = write(&game(12));
    let text = dump(&reel);
    let variants = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace("  ", "\t").replace('\n', "  \n\n"),
        text.replace("\ntick", " // why\n# note\nTICK")
            .replace("draw Sprites look=", "Draw sprites Look = "),
        text.replace(" now=", ", now=").trim_end().into(),
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert!(pack(variant).unwrap() == reel, "variant {index}");
    }
}

#[test]
fn mistakes_are_placed_and_explained() {
    let start = "tickreel-text 1\nreel game=\"\" tick_rate=60 runtime=\"\" arguments=[]\ntick 0\n";
    let cases = [
        (
            "  draw Layer order=high",
            "line 4, column 20: expected a whole number that fits 32 bits, but found `high`",
        ),
        (
            "  draw Layer rank=1",
            "line 4, column 14: expected the field `order`, but found `rank`",
        ),
        (
            "  draw Spirtes",
            "line 4, column 8: expected a Command (Stage, Target, ",
        ),
        (
            "  draw PushLabel name=\"open",
            "line 4, column 23: a string has no closing quote",
        ),
        (
            "  draw Layer",
            "line 4, column 1: expected the field `order`, but found the end of the text",
        ),
        (
            "tick 2",
            "line 4, column 6: expected tick 1 (ticks run without gaps",
        ),
        (
            "  event Read file={path=\"\" contents=Bytes{bytes=@4}}",
            "line 4, column 49: blob @4: no `blob` line",
        ),
    ];
    for (line, expected) in cases {
        let error = pack(&format!("{start}{line}")).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    assert!(
        pack("tickreel-text 99")
            .unwrap_err()
            .contains("the newest that this program reads")
    );
    assert!(
        pack(&start.replace("=60", "=0"))
            .unwrap_err()
            .starts_with("line 2, column 6: a tick rate of 0")
    );
}

#[test]
fn the_reel_of_every_format_version_still_reads_as_it_did() {
    let fixtures = (1..=VERSION).map(|version| (version, ""));
    for (version, part) in fixtures.chain([(2, "-draws"), (2, "-looks")]) {
        let path = format!(
            "{}/tests/fixtures/version-{version}{part}",
            env!("CARGO_MANIFEST_DIR")
        );
        let reel = std::fs::read(format!("{path}.reel")).unwrap();
        let text = std::fs::read_to_string(format!("{path}.txt")).unwrap();
        assert_eq!(open(&reel).version(), version);
        assert!(
            dump(&reel) == dump(&pack(&text).unwrap()),
            "version {version}"
        );
        assert!(
            Journal::new(open(&reel))
                .unwrap()
                .next_tick()
                .unwrap()
                .is_some_and(|first| !first.events.is_empty())
        );
    }
}

/// Encodes a value of `schema` made from `noise`, with any bits in its numbers.
fn arbitrary(schema: &Schema, noise: &mut impl Iterator<Item = u8>, out: &mut Vec<u8>) {
    let mut pick = |count: usize| usize::from(noise.next().unwrap_or(0)) % count;
    let width = match *schema {
        Schema::U8 => 1,
        Schema::U16 => 2,
        Schema::U32 | Schema::I32 | Schema::Color => 4,
        Schema::F32 if pick(2) == 0 => {
            return out.extend(
                [0.0, -0.0, f32::INFINITY, f32::NAN, -f32::NAN, 1e-40, 1e30][pick(7)].to_le_bytes(),
            );
        }
        Schema::F32 => 4,
        Schema::U64 | Schema::I64 | Schema::F64 | Schema::Handle(_) => 8,
        Schema::Bool => return out.push(pick(2) as u8),
        Schema::Blob => return out.extend([0; 4]),
        Schema::Char => {
            return out
                .extend(u32::from(['"', '\\', '\u{301}', '\r', '🦀'][pick(5)]).to_le_bytes());
        }
        Schema::Text => {
            let text = ["", "a \"b\" // c\\", "\0\n\t\u{202e}'", "# é -> ]"][pick(4)];
            return out.extend(
                (text.len() as u32)
                    .to_le_bytes()
                    .into_iter()
                    .chain(text.bytes()),
            );
        }
        Schema::Option(item) | Schema::List(item) => {
            let (count, width) = if matches!(schema, Schema::List(_)) {
                (pick(4), 4)
            } else {
                (pick(2), 1)
            };
            out.extend(&count.to_le_bytes()[..width]);
            return (0..count).for_each(|_| arbitrary(item, noise, out));
        }
        Schema::Tuple(item, count) => return (0..count).for_each(|_| arbitrary(item, noise, out)),
        Schema::Struct(_, fields) => {
            return fields
                .iter()
                .for_each(|field| arbitrary(field.schema, noise, out));
        }
        Schema::Enum(_, variants) => {
            let tag = pick(variants.len());
            out.push(tag as u8);
            return variants[tag]
                .fields
                .iter()
                .for_each(|field| arbitrary(field.schema, noise, out));
        }
    };
    out.extend(noise.take(width));
}

fn values<T: for<'a> Wire<'a>>(noise: &mut impl Iterator<Item = u8>) -> Vec<T> {
    let mut bytes = Vec::new();
    let blobs = [vec![7; 720].into()];
    arbitrary(&Vec::<T>::SCHEMA, noise, &mut bytes);
    Vec::get(&mut tickreel_protocol::wire::Decoder::with_blobs(
        &bytes, &blobs,
    ))
    .unwrap_or_default()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_value_of_every_type_survives_the_text_form(seed: u64) {
        let noise = &mut noise(seed, 1 << 14).into_iter();
        let mut frame = Vec::new();
        (0..4).for_each(|_| arbitrary(&Command::SCHEMA, noise, &mut frame));
        frame.extend(noise.take(seed as usize % 3));
        let events = values::<Event>(noise);
        let frame = std::sync::Arc::new(frame.into());
        let reel = write(&[TickRecord { tick: Tick(0), events, resources: values(noise), audio: values(noise), requests: values(noise), frame }]);
        prop_assert!(pack(&dump(&reel)).map_err(TestCaseError::fail)? == reel, "{}", dump(&reel));
    }

    #[test]
    fn fuzzed_text_packs_into_a_readable_reel_or_is_placed(edits in prop::collection::vec((any::<prop::sample::Index>(), 0..9usize, "[-0-9a-f#@\"\\\\(){}\\[\\]=:.>é\n ]{0,3}"), 1..4)) {
        let mut text = include_bytes!("../fixtures/version-1.txt").to_vec();
        for (at, length, replacement) in edits {
            let at = at.index(text.len());
            text.splice(at..(at + length).min(text.len()), replacement.bytes());
        }
        match text::pack(&text[..], Vec::new()) {
            Ok(reel) => prop_assert!(rest(&mut open(&reel)).is_ok()),
            Err(error) => prop_assert!(error.to_string().starts_with("line "), "{error}"),
        }
    }
}
