//! Keys and pointers, from events to what a game reads.

use glam::vec2;

use super::*;

fn tick(input: &mut Input, events: &[Event]) {
    input.begin_tick();
    for event in events.iter() {
        input.apply(event, |pixel| pixel, 10.0);
    }
}

fn down(pointer: u32, x: f32) -> Event {
    Event::PointerDown {
        pointer,
        position: vec2(x, 0.0),
    }
}

fn moved(pointer: u32, x: f32) -> Event {
    Event::PointerMove {
        pointer,
        position: vec2(x, 0.0),
    }
}

fn up(pointer: u32, x: f32) -> Event {
    Event::PointerUp {
        pointer,
        position: vec2(x, 0.0),
    }
}

const PRESS: Event = Event::KeyDown { key: Key::Space };
const RELEASE: Event = Event::KeyUp { key: Key::Space };

fn space(input: &Input) -> [bool; 3] {
    let key = input.key(Key::Space);
    [key.pressed(), key.held(), key.released()]
}

#[test]
fn tap_shorter_than_a_tick_is_seen_once() {
    let mut input = Input::new();
    tick(
        &mut input,
        &[
            down(0, 5.0),
            up(0, 5.0),
            down(0, 9.0),
            up(0, 9.0),
            PRESS,
            RELEASE,
        ],
    );
    assert!(input.taps().eq([vec2(5.0, 0.0), vec2(9.0, 0.0)]));
    assert_eq!(space(&input), [true, true, true]);
    tick(&mut input, &[]);
    assert_eq!((input.taps().count(), space(&input)), (0, [false; 3]));
}

#[test]
fn auto_repeat_is_not_a_press() {
    let mut input = Input::new();
    tick(&mut input, &[PRESS]);
    tick(&mut input, &[PRESS]);
    assert_eq!(space(&input), [false, true, false]);
    assert!(input.key(Key::Space).repeated());
}

#[test]
fn losing_focus_releases_keys_and_cancels_pointers() {
    let mut input = Input::new();
    tick(&mut input, &[PRESS, down(0, 0.0)]);
    tick(&mut input, &[Event::FocusLost]);
    assert_eq!(
        (space(&input), input.taps().count()),
        ([false, false, true], 0)
    );
    assert!(input.pointers().all(|pointer| pointer.cancelled()));
}

#[test]
fn a_drag_that_returns_is_not_a_tap() {
    let mut input = Input::new();
    tick(&mut input, &[down(0, 0.0), moved(0, 30.0)]);
    assert_eq!(input.drag(), vec2(30.0, 0.0));
    tick(&mut input, &[up(0, 0.0)]);
    assert_eq!((input.drag(), input.taps().count()), (vec2(-30.0, 0.0), 0));
}

#[test]
fn spreading_two_fingers_pinches_without_dragging() {
    let mut input = Input::new();
    tick(&mut input, &[down(1, 40.0), down(2, 60.0)]);
    tick(&mut input, &[moved(1, 30.0), moved(2, 70.0)]);
    let pinch = input.pinch().unwrap();
    assert_eq!(
        (pinch.scale, pinch.angle, pinch.center),
        (2.0, 0.0, vec2(50.0, 0.0))
    );
    assert_eq!(input.drag(), Vec2::ZERO);
}

#[test]
fn a_consumed_key_stays_hidden_until_pressed_anew() {
    let mut input = Input::new();
    tick(&mut input, &[PRESS]);
    input.consume_key(Key::Space);
    tick(&mut input, &[]);
    assert_eq!(space(&input), [false; 3]);
    tick(&mut input, &[RELEASE, PRESS]);
    assert!(input.key(Key::Space).pressed());
}
