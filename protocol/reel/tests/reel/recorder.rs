//! Recording on the recorder's thread, the flight recorder, and reading journals back.

use std::path::Path;

use tickreel_protocol::event::Event;
use tickreel_protocol::{Tick, TickRecord};
use tickreel_reel::{FlightLimits, Journal, Recorder, RecorderOptions, Reel, Unfinished};

use crate::sample::*;

fn feed(recorder: &mut Recorder, records: &[TickRecord]) {
    for record in records {
        recorder.end(record);
    }
}

fn flight(records: &[TickRecord], limit: impl FnOnce(&mut FlightLimits)) -> Reel {
    let folder = tempfile::tempdir().unwrap();
    let mut limits = FlightLimits::default();
    limit(&mut limits);
    let mut recorder = RecorderOptions::new(header())
        .flight(limits)
        .start()
        .unwrap();
    feed(&mut recorder, records);
    open(
        &std::fs::read(
            recorder
                .save_flight(folder.path().join("flight.reel"))
                .wait()
                .unwrap()
                .path,
        )
        .unwrap(),
    )
}

/// Each tick's events, and whether its output is there too.
fn journal(reel: Reel) -> Vec<(Vec<Event>, bool)> {
    let mut journal = Journal::new(reel).unwrap();
    std::iter::from_fn(|| {
        journal
            .next_tick()
            .unwrap()
            .map(|tick| (tick.events.to_vec(), tick.recorded.is_some()))
    })
    .collect()
}

#[test]
fn a_recorded_file_is_what_the_writer_would_write() {
    let folder = tempfile::tempdir().unwrap();
    let records = game(400);
    let path = folder.path().join("game.reel");
    let mut recorder = RecorderOptions::new(header()).file(&path).start().unwrap();
    feed(&mut recorder, &records);
    recorder.finish().unwrap();
    assert!(std::fs::read(path).unwrap() == write(&records));
}

#[test]
fn in_live_play_the_file_is_never_more_than_two_ticks_behind() {
    let folder = tempfile::tempdir().unwrap();
    let records = game(100);
    let path = folder.path().join("live.reel");
    let mut recorder = RecorderOptions::new(header())
        .file(&path)
        .live(true)
        .start()
        .unwrap();
    for part in records.chunks(10) {
        feed(&mut recorder, part);
        let as_if_killed = open(&std::fs::read(&path).unwrap());
        assert!(
            as_if_killed.incomplete().is_some() && as_if_killed.ticks().end + 2 > part[9].tick.0
        );
    }
    let last = Unfinished {
        events: vec![Event::Paused],
        ..Unfinished::default()
    };
    assert!(recorder.rescue().unwrap().finish(Tick(100), Some(last)));
    assert_eq!(rest(&mut Reel::open(&path).unwrap()).unwrap(), records);
    assert_eq!(
        journal(Reel::open(&path).unwrap())[100..],
        [(vec![Event::Paused], false)]
    );
}

#[test]
fn a_failed_tick_reaches_the_file_and_the_flight_recorder() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["file.reel", "flight.reel"].map(|name| folder.path().join(name));
    let mut recorder = RecorderOptions::new(header())
        .file(&paths[0])
        .flight(FlightLimits::default())
        .start()
        .unwrap();
    feed(&mut recorder, &game(5));
    recorder.fail(Unfinished {
        events: vec![Event::FocusLost],
        failure: Some("boom".into()),
        location: None,
    });
    drop(recorder.save_flight(&paths[1]));
    drop(recorder);
    for path in paths {
        let mut journal = Journal::open(path).unwrap();
        (0..5).for_each(|_| assert!(journal.next_tick().unwrap().unwrap().recorded.is_some()));
        let last = journal.next_tick().unwrap().unwrap();
        assert_eq!(
            (
                last.tick.0,
                last.events,
                last.unfinished.and_then(|last| last.failure.as_deref())
            ),
            (5, &[Event::FocusLost][..], Some("boom"))
        );
        assert!(journal.next_tick().unwrap().is_none());
    }
}

#[test]
fn a_flight_reel_has_the_last_seconds_and_the_whole_journal() {
    // 82 ticks make the reel start inside the pause, on a frame first drawn before it.
    for ticks in [82, 500] {
        let records = game(ticks);
        let first = ticks as usize - 60;
        let mut reel = flight(&records, |limits| limits.seconds = 1);
        assert_same_state(reel.state(), &state_after(&records[..first]));
        assert_eq!(rest(&mut reel).unwrap(), records[first..]);
        let expected: Vec<_> = records
            .iter()
            .map(|record| (record.events.clone(), record.tick.0 >= first as u64))
            .collect();
        assert_eq!(journal(reel), expected);
    }
}

#[test]
fn the_byte_budget_shortens_a_flight_reel_but_never_to_nothing() {
    let records = game(100);
    for (budget, kept) in [(4000, 10..20), (0, 1..2)] {
        let read = rest(&mut flight(&records, |limits| limits.bytes = budget)).unwrap();
        assert!(
            kept.contains(&read.len()) && records.ends_with(&read),
            "{} ticks",
            read.len()
        );
    }
}

#[test]
fn past_the_journal_s_limit_a_flight_reel_plays_but_does_not_resimulate() {
    let mut reel = flight(&game(200), |limits| {
        limits.seconds = 1;
        limits.journal_bytes = 64;
    });
    assert_eq!(rest(&mut reel).unwrap().len(), 60);
    assert!(
        Journal::new(reel).is_err_and(|error| error.to_string().contains("cannot be resimulated"))
    );
}

#[test]
fn the_game_s_thread_allocates_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut records = game(300);
    records
        .iter_mut()
        .for_each(|record| record.requests.clear());
    let options = RecorderOptions::new(header())
        .file(folder.path().join("a.reel"))
        .flight(FlightLimits::default());
    let mut recorder = options.live(true).start().unwrap();
    feed(&mut recorder, &records[..100]);
    assert_eq!(
        allocation_counter::measure(|| feed(&mut recorder, &records[100..])).count_total,
        0
    );
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let missing = Path::new("no-such-folder/a.reel");
    let error = RecorderOptions::new(header())
        .file(missing)
        .start()
        .err()
        .unwrap();
    assert_eq!(error.path, missing);
}
