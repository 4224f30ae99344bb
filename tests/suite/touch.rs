//! The stick and buttons on the screen.

use tickreel::TouchControls;
use tickreel::input::PadButton;
use tickreel::internal::protocol::event::Event;
use tickreel::prelude::*;

use crate::api::sketch;

#[test]
fn they_act_as_a_gamepad_and_hide_only_their_own_fingers() {
    let new = |_: &mut Context| {
        Ok((
            TouchControls::new().button(PadButton::South, "A"),
            String::new(),
        ))
    };
    let tick = |(touch, seen): &mut (TouchControls, String), cx: &mut Context| {
        touch.tick(cx);
        let pad = cx
            .input()
            .pads()
            .first()
            .map(|pad| (pad.left_stick().x, pad.button(PadButton::South).held()));
        let fingers = Vec::from_iter(cx.input().pointers().map(|it| it.id()));
        *seen = format!("{pad:?} {fingers:?}");
        Ok(())
    };
    let mut game = sketch(new, tick, |(touch, _), frame| {
        touch.draw(&mut frame.canvas())
    })
    .size(800, 500)
    .start();
    let down = |pointer, x, y| Event::PointerDown {
        pointer,
        position: vec2(x, y),
    };
    let up = |pointer, x, y| Event::PointerUp {
        pointer,
        position: vec2(x, y),
    };
    let moved = Event::PointerMove {
        pointer: 1,
        position: vec2(130.0, 400.0),
    };
    for (events, expected) in [
        (vec![down(0, 100.0, 400.0)], "None [0]"),
        (
            vec![up(0, 0.0, 0.0), down(1, 100.0, 400.0), moved],
            "Some((0.5, false)) [0]",
        ),
        (
            vec![down(2, 736.0, 436.0), down(3, 600.0, 100.0)],
            "Some((0.5, true)) [3]",
        ),
        (
            vec![up(1, 130.0, 400.0), up(2, 736.0, 436.0)],
            "Some((0.0, true)) [3]",
        ),
        (vec![], "Some((0.0, false)) [3]"),
    ] {
        for event in events {
            game.send(event);
        }
        assert_eq!(game.step(1).state().state.1, expected);
    }
}

#[test]
fn actions_know_holds_doubles_clicks_and_triggers() {
    use tickreel::input::{Actions, Binding, PadAxis};
    let bindings = ["Mouse:Main", "Stick:RightTrigger+"].map(|it| it.parse::<Binding>().unwrap());
    let new = move |_: &mut Context| Ok(Actions::new().dead_zone(0.0).with(1, "Fire", bindings));
    let tick = |actions: &mut Actions<u8>, cx: &mut Context| {
        actions.tick(cx);
        Ok(())
    };
    let mut game = sketch(new, tick, |_, _| ()).start();
    let doubles = [5, 5, 5, 40].map(|wait| {
        game.step(wait)
            .tap(Vec2::ONE)
            .step(1)
            .state()
            .state
            .double_pressed(1)
    });
    assert_eq!(doubles, [false, true, false, false]);
    game.step(2)
        .send(Event::PadAxis {
            pad: 0,
            axis: PadAxis::RightTrigger,
            value: 0.75,
        })
        .step(31);
    let actions = &game.state().state;
    assert!((actions.held_for(1) - 0.5).abs() < 1e-3 && actions.axis(0, 1) == 0.75);
}
