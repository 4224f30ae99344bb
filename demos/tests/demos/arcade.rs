use tickreel::arcade::{Arcade, Phase, Shell};
use tickreel::input::PadButton;
use tickreel::prelude::*;
use tickreel::testing::{Event, Harness};
use tickreel_demos::{platformer::Platformer, shooter::Shooter, snake::Snake};

fn playing<G: Arcade>(mut game: Harness<Shell<G>>) -> Harness<Shell<G>> {
    game.step(2)
        .press(Key::Enter)
        .step_until(100, |shell| shell.phase() == Phase::Playing);
    game
}

#[test]
fn a_high_score_is_there_on_the_next_run() {
    let dir = tempfile::tempdir().unwrap();
    let start = || {
        Harness::<Shell<Snake>>::setup()
            .data_dir(dir.path())
            .start()
    };
    let mut game = playing(start());
    // It eats the apple ahead of it, then turns into a hedge in each life.
    game.step(112);
    while game.state().phase() != Phase::Naming {
        assert!(game.press(Key::ArrowUp).step(10).now().0 < 5000);
    }
    let score = game.state().progress().score;
    game.type_text("Ann").step(1).press(Key::Enter).step(2);
    drop(game);

    let mut again = start();
    let [best] = again.step(2).state().high_scores() else {
        panic!("there is one score")
    };
    assert!(best.name.eq_ignore_ascii_case("Ann") && best.score == score);
}

#[test]
fn start_pauses_and_so_does_a_return_from_being_minimised() {
    let mut game = playing(Harness::<Shell<Snake>>::new());
    let start = |down| Event::PadButton {
        pad: 0,
        button: PadButton::Start,
        down,
    };
    assert_eq!(
        game.send(start(true))
            .send(start(false))
            .step(2)
            .state()
            .phase(),
        Phase::Paused
    );
    assert_eq!(
        game.press(Key::Escape).step(2).state().phase(),
        Phase::Playing
    );
    assert_eq!(
        game.send(Event::Paused)
            .step(9)
            .send(Event::Resumed)
            .step(2)
            .state()
            .phase(),
        Phase::Paused
    );
}

#[test]
fn steady_play_allocates_nothing() {
    assert_eq!(
        playing(Harness::<Shell<Snake>>::new())
            .step(500)
            .allocations(500),
        0
    );
    assert_eq!(
        playing(Harness::<Shell<Platformer>>::new())
            .hold(Key::ArrowRight)
            .step(200)
            .allocations(300),
        0
    );
    let mut shooter = playing(Harness::<Shell<Shooter>>::new());
    assert_eq!(shooter.hold(Key::Space).step(270).allocations(60), 0);
    assert!(shooter.state().game().bullets() > 0);
}

#[test]
fn the_lanterns_shades_find_a_keeper_who_stands_still() {
    let mut game = playing(Harness::<Shell<tickreel_demos::lantern::Lantern>>::new());
    assert_eq!(game.state().game().cold(), 4);
    game.step_until(3000, |shell| shell.phase() != Phase::Playing);
}

#[test]
fn a_thousand_actors_close_in_with_no_allocation() {
    // All are in view from the start, so the driver's buffers have their full size.
    let setup = Harness::<tickreel_demos::scenes::Chase>::setup();
    let mut game = setup.size(4096, 4096).start();
    let far = game.step(60).state().distance();
    assert_eq!(game.allocations(1200), 0);
    assert!(game.state().distance() < far - 500.0);
}
