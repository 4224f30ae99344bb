//! These play the game with no window or GPU. Any error or refused draw fails them.

use tickreel::prelude::*;
use tickreel::testing::Harness;

use my_game::{Falling, Flight};

fn drop_on_the_balloon(game: &mut Harness<Flight>, is_star: bool) {
    let round = &mut game.state_mut().round;
    round.falling.push(Falling {
        is_star,
        position: round.balloon,
        velocity: Vec2::ZERO,
    });
    game.step(1);
}

#[test]
fn an_arrow_key_steers_the_balloon() {
    let mut game = Harness::<Flight>::new();
    let start = game.state().round.balloon.get();
    game.hold(Key::ArrowLeft).step(30);
    assert!(game.state().round.balloon.get().x < start.x - 30.0);
}

#[test]
fn a_star_scores_and_chimes() {
    let mut game = Harness::<Flight>::new();
    drop_on_the_balloon(&mut game, true);
    assert_eq!(game.state().round.score, 1);
    assert_eq!(game.name(game.sounds()[0]), Some("catch.wav"));
}

#[test]
fn three_rocks_end_a_round_and_space_starts_another() {
    let mut game = Harness::<Flight>::new();
    for _ in 0..3 {
        drop_on_the_balloon(&mut game, false);
    }
    assert_eq!(game.state().round.lives, 0);
    game.press(Key::Space).step(1);
    assert_eq!(game.state().round.lives, 3);
}

#[test]
fn the_same_input_gives_the_same_game() {
    Harness::<Flight>::verify(|setup| {
        setup.start().hold(Key::ArrowLeft).step(200);
    });
}

/// Each reel that is put in `tests/reels`, as from F12 or a crash, must still reach its markers.
#[test]
fn kept_reels_still_take_the_same_road() {
    for entry in std::fs::read_dir("tests/reels").unwrap() {
        Harness::<Flight>::setup().retrace(entry.unwrap().path());
    }
}
