//! `--resim`, reel tests and `shrink` claim only what they have compared.

use tickreel::prelude::*;
use tickreel::testing::Harness;

use crate::process::Scratch;

/// Does what `probe mortal` does, but hears a press only in every `speed`th tick.
#[derive(Debug)]
struct Walker {
    speed: u32,
    steps: u32,
    color: Color,
}

impl Walker {
    fn with(speed: u32, color: Color) -> Self {
        let steps = 0;
        Self {
            speed,
            steps,
            color,
        }
    }
}

impl Game for Walker {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self::with(1, Color::BLACK))
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().key(Key::Space).pressed() && cx.tick().0.is_multiple_of(self.speed.into()) {
            self.steps += 1;
            cx.mark("pressed");
        }
        cx.watch("presses", self.steps);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(self.color);
    }
}

/// `play.reel` has presses at ticks 4 and 9, and 20 ticks.
fn with_reel(death: &str) -> Scratch {
    let dir = Scratch::new();
    dir.write("input", "4 press Space\n9 press Space");
    dir.run(&format!(
        "probe mortal {death} --gl recording --input input --ticks 20 --record play.reel"
    ));
    dir
}

#[test]
fn a_game_that_ends_before_its_reel_has_not_been_fixed() {
    let dir = with_reel("abort");
    let said = dir
        .run("probe mortal quit --resim play.reel")
        .with(1, "tick 4: the game quit, but the reel goes on to tick 9");
    assert!(!said.err.contains("no longer fails"));
    with_reel("none")
        .run("probe mortal exit --resim play.reel")
        .with(1, "tick 9: the game exited, but the reel goes on");
}

#[test]
fn a_failure_has_its_file_and_line() {
    let dir = Scratch::new();
    dir.run("probe faulty panic --gl recording --record play.reel")
        .with(101, "probe/faulty.rs:");
    dir.ok("tickreel info play.reel").prints("probe/faulty.rs:");
}

#[test]
fn a_refused_draw_is_noted_for_info_check_and_shrink() {
    let dir = Scratch::new();
    dir.ok("probe faulty nan --gl recording --ticks 60 --record play.reel");
    dir.ok("tickreel info play.reel").prints("NaN");
    dir.run("tickreel check play.reel").with(1, "NaN");
    dir.ok("tickreel shrink play.reel -o small.reel -- probe faulty nan --resim {}");
    dir.run("probe faulty nan --resim small.reel")
        .with(0, "resimulated 6 ticks");
}

#[test]
fn looks_and_sound_can_be_ignored_and_a_missing_file_comes_from_the_assets() {
    let dir = Scratch::new();
    dir.ok("probe corridor none --gl recording --ticks 60 --record play.reel --audio-out step.wav");
    let resim = |quirk: &str, options: &str| {
        let mut command = dir.command(&format!("probe corridor {quirk} --resim play.reel"));
        dir.spawn(command.env("TICKREEL_RESIM", options)).end()
    };
    resim("colour", "").with(1, "TICKREEL_RESIM=logic-only");
    resim("colour", "logic-only").with(0, "ignoring looks and sound");
    resim("sound", "logic-only").with(0, "the reel lacks \"step.wav\"");
    resim("none", "logic").with(2, "it takes `logic-only`");

    dir.ok("probe corridor sound --gl recording --ticks 60 --record play.reel");
    dir.write("step.wav", "broken");
    resim("sound", "").with(0, "identical");
    resim("sound", "todays-assets").with(2, "step.wav");
}

#[test]
fn a_reel_test_allows_other_looks_and_stops_where_it_is_told() {
    let dir = with_reel("none");
    let reel = dir.path("play.reel");
    let game = Harness::<Walker>::setup().logic_only().retrace(&reel);
    assert_eq!((game.watch("presses"), game.difference()), (2.into(), None));
    let tuned = || Harness::setup().constructor(|_| Ok(Walker::with(2, Color::WHITE)));
    assert_eq!(tuned().retrace_to(&reel, 8).now().0, 8);
    assert!(tuned().resim(&reel).difference().is_some());
}

#[test]
#[should_panic(expected = "its marker \"pressed\", of tick 9, does not come after")]
fn a_reel_test_names_the_first_marker_missed_even_from_before_the_first_frame() {
    let dir = with_reel("none");
    dir.ok("tickreel cut play.reel --from 15 -o end.reel");
    Harness::setup()
        .constructor(|_| Ok(Walker::with(2, Color::BLACK)))
        .retrace(dir.path("end.reel"));
}

#[test]
fn shrinking_keeps_the_failure_its_markers_and_no_other_input() {
    let dir = Scratch::new();
    let sticks = (1..600).map(|tick| format!("{tick} pad-axis 0 LeftX 0.{tick}\n"));
    let keys = "50 key-down KeyA\n90 key-up KeyA\n200 press Space\n500 press Space";
    dir.write("input", String::from_iter(sticks) + keys);
    dir.run("probe mortal abort --gl recording --input input --record play.reel");
    dir.ok("tickreel shrink play.reel -o small.reel -- probe mortal abort --resim {}");
    dir.run("probe mortal abort --resim small.reel")
        .with(134, "");
    let text = dir.ok("tickreel dump small.reel").prints("\"pressed\"").out;
    assert!(
        !text.contains("PadAxis") && !text.contains("KeyA"),
        "{text}"
    );
    dir.ok("tickreel info small.reel").prints("tick 2 failed");
}
