//! Naming the first thing that differs between two ticks.

use tickreel_protocol::TickRecord;
use tickreel_protocol::frame::Vertex;
use tickreel_protocol::glam::vec3;
use tickreel_protocol::resource::{MeshData, SoundData};
use tickreel_protocol::storage::StorageRequest;
use tickreel_protocol::wire::Array;
use tickreel_reel::{first_difference, value_difference};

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
fn the_contents_of_a_resource_count() {
    let mut pixels = noise(0, 256);
    pixels[200] ^= 1;
    let changed = said(0, |record| record.resources[0] = image(0, 8, pixels.into()));
    assert!(
        changed.contains("field resource.data.source.pixels[200]: 0x"),
        "{changed}"
    );
}

#[test]
fn the_sign_of_zero_and_the_bits_of_a_nan_do_not_count() {
    let mut places = places(0, 3);
    places[0].now.x = -0.0;
    assert_eq!(said(0, |record| record.frame = frame(0, &places)), "same");
    places[2].now.y = 0.5;
    assert!(said(0, |record| record.frame = frame(0, &places)).ends_with("58 vs 0.5"));
    assert_eq!(value_difference(&f32::NAN, &-f32::NAN, None), None);
    assert!(value_difference(&f32::NAN, &0.0, None).is_some());

    let mesh = |x, color| MeshData {
        topology: Default::default(),
        vertices: Array::new(&[Vertex {
            position: vec3(x, 0.0, 0.0),
            color,
            ..bytemuck::Zeroable::zeroed()
        }]),
        indices: Array::new(&[]),
    };
    let [clear, dim] = [0, 0x80].map(|alpha| bytemuck::cast([0_u8, 0, 0, alpha]));
    assert_eq!(
        value_difference(&mesh(0.0, clear), &mesh(-0.0, clear), None),
        None
    );
    assert!(value_difference(&mesh(0.0, clear), &mesh(0.0, dim), None).is_some());

    let save = |json: &str| StorageRequest::Save {
        name: "a".into(),
        version: 1,
        bytes: json.as_bytes().into(),
    };
    assert_eq!(
        value_difference(&save("[-0.0]"), &save("[0.0]"), None),
        None
    );
    assert!(value_difference(&save("[-0.01]"), &save("[0.01]"), None).is_some());
}

#[test]
fn only_an_audible_change_in_a_sound_counts() {
    let differs = |sample| {
        let [left, right] = [0.5, sample].map(|it| SoundData::mono(8000, &[0.0, it]));
        value_difference(&left, &right, None).is_some()
    };
    assert!(!differs(0.5_f32.next_up()) && differs(0.5001));
}
