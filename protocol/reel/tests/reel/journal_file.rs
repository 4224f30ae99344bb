//! What a dead game leaves.

use tickreel_protocol::event::{Event, Key};
use tickreel_reel::Journal;
use tickreel_reel::journal_file::Recovered;

use crate::sample::open;

const FIXTURE: &[u8] = include_bytes!("../fixtures/version-1.journal");

fn recover(file: &[u8]) -> Option<Journal> {
    let recovered = Recovered::read(file, Some(&|_| Some(b"the first level".into()))).ok()?;
    Some(Journal::new(open(&recovered.write(Vec::new()).unwrap())).unwrap())
}

#[test]
fn version_1_still_reads_as_it_did() {
    let mut journal = recover(FIXTURE).unwrap();
    let mut seen = Vec::new();
    while let Some(next) = journal.next_tick().unwrap() {
        let pressed = next.events.contains(&Event::KeyDown { key: Key::Space });
        if pressed || !next.requests.is_empty() {
            seen.push((next.tick.0, next.requests.len(), next.unfinished.is_some()));
        }
    }
    assert_eq!(seen, [(3, 1, false), (9, 0, true)]);
}

#[test]
fn one_that_is_cut_or_damaged_anywhere_gives_the_ticks_before() {
    let mut most = 0;
    for at in 100..FIXTURE.len() {
        let ticks = |file: &[u8]| Recovered::read(file, None).map_or(0, |it| it.tick.0);
        let cut = ticks(&FIXTURE[..at]);
        assert!(cut >= most, "cut at {at}");
        most = cut;
        let mut damaged = FIXTURE.to_vec();
        damaged[at] ^= 0x40;
        assert!(ticks(&damaged) >= cut, "damaged at {at}");
    }
    assert_eq!(most, 9);
}
