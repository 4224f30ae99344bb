//! `tickreel state`, `when` and `verify`, and what they read.

use std::collections::HashSet;

use tickreel::prelude::*;
use tickreel::testing::Harness;

use crate::process::Scratch;

const GAME: &str = "-- probe corridor none";

/// In `play.reel`, the position is 1 after tick 10, 2 after tick 20 and 0 after tick 40.
fn with_reel() -> Scratch {
    let dir = Scratch::new();
    dir.write(
        "input",
        "10 press ArrowLeft\n20 press ArrowLeft\n40 press ArrowLeft",
    );
    dir.ok("probe corridor none --gl recording --input input --ticks 400 --record play.reel");
    dir
}

#[test]
fn watches_answer_with_no_game_at_hand() {
    let dir = with_reel();
    let answer = |words: &str| dir.ok(&format!("tickreel {words}")).out;
    assert_eq!(answer("state play.reel --at 39 position"), "2");
    assert_eq!(answer("state play.reel --at 399 position"), "0");
    assert_eq!(answer("when play.reel position>1"), "20");
    assert_eq!(answer("when play.reel position==0 --all"), "0\n40");
    assert_eq!(
        answer("when play.reel --changes position"),
        "10 position: 0 -> 1\n20 position: 1 -> 2\n40 position: 2 -> 0"
    );
    dir.run("tickreel when play.reel position>2")
        .with(1, "none");
    dir.ok("tickreel info play.reel").prints("position");
    dir.ok("tickreel cut play.reel --from 25 -o end.reel");
    assert_eq!(answer("state end.reel --at 25 position"), "2");

    dir.write("input", "10 press ArrowLeft");
    dir.ok("probe corridor none --gl recording --input input --ticks 400 --record other.reel");
    dir.run("tickreel diff play.reel other.reel")
        .with(1, "")
        .prints("position");
}

#[test]
fn the_game_gives_its_whole_state() {
    let dir = with_reel();
    let answer = |words: &str| dir.ok(&format!("tickreel {words} {GAME}")).out;
    assert_eq!(answer("state play.reel --at 9 torches[1].fuel"), "40");
    assert_eq!(answer("state play.reel --at 9 keys"), "{0, 1, 2, 3}");
    assert_eq!(answer("when play.reel torches[*].fuel<0"), "50");
    assert_eq!(answer("when play.reel len(keys)==4&&!(position<2)"), "20");
    assert_eq!(
        answer("state play.reel --at 12 --since 10 torches"),
        "torches[0].fuel: 79 -> 77\ntorches[1].fuel: 39 -> 37"
    );
}

#[test]
fn a_mistake_is_named_with_what_would_mend_it() {
    let dir = with_reel();
    for (words, message) in [
        (
            "state play.reel --at 5 torches[0].fule -- probe corridor none",
            "the nearest are `torches[0].fuel`",
        ),
        (
            "when play.reel torches[7].fuel<0 -- probe corridor none",
            "has items 0 to 1",
        ),
        ("when play.reel position=1", "        ^"),
        ("state play.reel --at 5 torches", "add `-- GAME`"),
        ("state play.reel --at 400", "ends before tick 400"),
        (
            "state play.reel --at 5 torches -- probe corridor hidden",
            "fn inspect(&self)",
        ),
        ("state play.reel --at 40 -- probe corridor huge", "16 MiB"),
        ("verify play.reel -- true", "Build it on Tickreel"),
        ("verify play.reel", "add `-- GAME`"),
    ] {
        dir.run(&format!("tickreel {words}")).with(2, message);
    }
}

#[test]
fn verify_names_the_tick_path_and_cause_and_passes_a_sound_game() {
    let dir = with_reel();
    dir.ok(&format!("tickreel verify play.reel {GAME}"))
        .prints("agree in state, watches and output");
    for (quirk, path, cause) in [
        ("hash", "luck", "HashSet"),
        ("clock", "luck", "a clock such as `Instant`"),
        ("draw", "draws", "`draw`"),
    ] {
        dir.run(&format!(
            "tickreel verify play.reel --runs 12 -- probe corridor {quirk}"
        ))
        .with(1, "")
        .prints(&format!("at tick 30, in {path}"))
        .prints(cause);
    }
}

#[derive(Debug)]
struct Lottery(Vec<u32>);

impl Game for Lottery {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self(Vec::new()))
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().key(Key::Space).pressed() {
            self.0.extend((0..50).collect::<HashSet<_>>());
        }
        Ok(())
    }

    fn draw(&self, _: &mut Frame) {}

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}

#[test]
#[should_panic(expected = "differ at tick 6")]
fn the_harness_verifies_too() {
    Harness::<Lottery>::verify(|setup| {
        setup.start().step(5).press(Key::Space).step(5);
    });
}

#[test]
fn every_demo_shows_a_short_state_that_repeats() {
    let dir = Scratch::new();
    dir.write(
        "input",
        "5 press Enter\n15 press Enter\n30 key-down ArrowRight",
    );
    for demo in "cubes snake shooter platformer village physics menus services".split(' ') {
        let game = format!("tickreel-demos {demo}");
        dir.ok(&format!(
            "{game} --gl recording --input input --ticks 90 --record play.reel"
        ));
        let state = dir.ok(&format!("tickreel state play.reel --at 89 -- {game}"));
        let length = state.out.len();
        assert!((100..100_000).contains(&length), "{demo}: {length}");
        dir.ok(&format!("tickreel verify play.reel --runs 3 -- {game}"))
            .prints("agree in state");
    }
}
