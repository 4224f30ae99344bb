//! Naming the first thing that differs between two ticks.

use tickreel_protocol::TickRecord;
use tickreel_reel::first_difference;

use crate::sample::*;

fn said(tick: usize, change: impl FnOnce(&mut TickRecord)) -> String {
    let records = game(tick as u64 + 1);
    let mut changed = records[tick].clone();
    change(&mut changed);
    let ledger = state_after(&records).ledger;
    first_difference(&records[tick], &changed, Some(&ledger))
        .map_or("same".into(), |found| found.to_string())
}

#[test]
fn a_moved_sprite_is_named_by_command_labels_and_field() {
    let mut places = places(0, 3);
    places[2].now.y = 0.5;
    let expected =
        r#"tick 0, command 4 (Sprites of "hero <1>" in "swarm"), field places[2].now.y: 58 vs 0.5"#;
    assert_eq!(said(0, |record| record.frame = frame(0, &places)), expected);
}

#[test]
fn missing_extra_and_other_entries_are_shown() {
    assert_eq!(said(10, |_| ()), "same");
    assert_eq!(
        said(10, |record| record.requests.clear()),
        r#"tick 10, request 0 (Marker): Marker text="tap\n10" vs nothing"#
    );
    assert!(
        said(0, |record| record.frame = frame(0, &places(0, 4)))
            .ends_with("field places: 3 items vs 4 items")
    );
    assert!(
        said(3, |record| record.frame = frame(8, &places(3, 3)))
            .ends_with(r#"command 1 (Layer): Layer order=-1 vs PushLabel name="xxx""#)
    );
}

#[test]
fn contents_and_signs_of_zero_count() {
    let mut pixels = noise(0, 256);
    pixels[200] ^= 1;
    let changed = said(0, |record| record.resources[0] = image(0, 8, pixels.into()));
    assert!(
        changed.contains("field resource.data.source.pixels[200]: 0x"),
        "{changed}"
    );
    let mut places = places(0, 3);
    places[0].now.x = -0.0;
    assert!(
        said(0, |record| record.frame = frame(0, &places)).ends_with("places[0].now.x: 0 vs -0")
    );
}
