//! Writing, reading and seeking.

use std::sync::Arc;

use proptest::prelude::*;
use tickreel_protocol::resource::ResourceOp;
use tickreel_protocol::{Tick, TickRecord};
use tickreel_reel::{ReelWriter, Snapshot};

use crate::sample::*;

#[test]
fn ticks_come_back_as_written() {
    let records = game(700);
    let mut reel = open(&write(&records));
    assert_eq!(
        (reel.ticks(), reel.incomplete(), reel.header()),
        (0..700, None, &header())
    );
    let read = rest(&mut reel).unwrap();
    assert_eq!(read, records);
    assert!(Arc::ptr_eq(&read[19].frame, &read[24].frame));
}

#[test]
fn seeking_anywhere_gives_the_state_of_playing_through() {
    let records = game(700);
    let mut reel = open(&write(&records));
    for tick in [650, 0, 300, 299, 301, 22, 699, 600, 1, 23] {
        reel.seek(Tick(tick as u64)).unwrap();
        assert_same_state(reel.state(), &state_after(&records[..tick]));
        assert_eq!(reel.next_tick().unwrap(), Some(&records[tick]));
    }
    reel.seek(Tick(300)).unwrap();
    assert_eq!(
        reel.state().audio.voices().len(),
        2,
        "sounds that began before a keyframe play on"
    );
    assert_eq!(
        reel.seek(Tick(701)).unwrap_err().to_string(),
        "sample.reel: there is no tick 701: the reel holds ticks 0 to 699"
    );
}

#[test]
fn contents_are_stored_once_however_often_they_are_made() {
    let reload = |tick| {
        let create = image(0, 256, noise(0, 256 * 256 * 4).into());
        let resources = if tick % 2 == 0 {
            vec![create]
        } else {
            vec![ResourceOp::Destroy { id: create.id() }]
        };
        TickRecord {
            tick: Tick(tick),
            resources,
            ..TickRecord::default()
        }
    };
    let bytes = write(&Vec::from_iter((0..20).map(reload)));
    assert!(
        (256 << 10..258 << 10).contains(&bytes.len()),
        "{} bytes",
        bytes.len()
    );
}

#[test]
fn steady_movement_costs_little_even_behind_commands_that_change_length() {
    let moving = |tick| TickRecord {
        tick: Tick(tick),
        frame: frame(tick, &places(tick, 2000)),
        ..TickRecord::default()
    };
    let records = Vec::from_iter((0..60).map(moving));
    let bytes = write(&records);
    assert!(
        bytes.len() < 60 * 2000 * 5,
        "{} bytes a sprite",
        bytes.len() / 60 / 2000
    );
    assert!(rest(&mut open(&bytes)).unwrap() == records);
}

#[test]
fn a_reel_of_no_ticks_is_complete() {
    let mut reel = open(&write(&[]));
    assert_eq!((reel.ticks(), reel.incomplete().is_some()), (0..0, false));
    assert_eq!(reel.next_tick().unwrap(), None);
}

#[test]
fn a_gap_in_the_ticks_is_refused() {
    let mut writer = ReelWriter::new(Vec::new(), &header(), Snapshot::default()).unwrap();
    assert!(
        writer
            .tick(&game(2)[1])
            .unwrap_err()
            .to_string()
            .contains("without gaps")
    );
}

#[test]
fn writing_and_reading_allocate_nothing_in_steady_state() {
    let mut records = game(1300);
    records[1..]
        .iter_mut()
        .for_each(|record| (record.resources, record.requests) = (vec![], vec![]));
    let mut writer =
        ReelWriter::new(Vec::with_capacity(1 << 20), &header(), Snapshot::default()).unwrap();
    let mut write = |part: &[TickRecord]| {
        allocation_counter::measure(|| part.iter().for_each(|record| writer.tick(record).unwrap()))
    };
    write(&records[..650]);
    assert_eq!(write(&records[650..]).count_total, 0);
    let mut reel = open(&writer.finish().unwrap());
    let mut read = || {
        allocation_counter::measure(|| {
            (0..650).for_each(|_| assert!(reel.next_tick().unwrap().is_some()))
        })
    };
    read();
    assert_eq!(read().count_total, 0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_frames_at_all_come_back_exactly(edits in prop::collection::vec((0..60usize, 0..1500usize, prop::collection::vec(0..24u8, 0..6)), 1..12)) {
        let records: Vec<_> = edits.into_iter().zip(0..).map(|((count, at, junk), tick)| {
            let mut bytes = frame(tick, &places(tick, count)).to_vec();
            let at = at.min(bytes.len());
            bytes.splice(at..at, junk);
            TickRecord { tick: Tick(tick), frame: Arc::new(bytes.into()), ..TickRecord::default() }
        }).collect();
        prop_assert!(rest(&mut open(&write(&records))).unwrap() == records);
    }
}
