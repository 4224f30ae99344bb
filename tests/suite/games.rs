//! Each arcade demo's script wins a level and loses a life, and its reel reproduces that.

use crate::process::Scratch;

fn assert_plays_and_reproduces(game: &str, script: &str, ticks: u64) {
    let dir = Scratch::new();
    dir.write("input", script);
    let run = format!("tickreel-demos {game} --size 200x150");
    dir.ok(&format!("{run} --headless --backend es2 --ticks {ticks} --input input --record play.reel --screenshot es2.png --audio-out live.wav"));
    let info = dir.ok("tickreel info play.reel").out;
    assert!(
        info.find("level won")
            .is_some_and(|won| info.find("life lost") > Some(won)),
        "{info}"
    );

    dir.ok(&format!("{run} --resim play.reel --backend es1 --lose-context-at 100,700 --screenshot es1.png --audio-out again.wav"));
    dir.ok(&format!(
        "{run} --resim play.reel --backend es2 --lose-context-at 100,700"
    ));
    assert!(dir.read("live.wav") == dir.read("again.wav"));
    for backend in ["es1", "es2"] {
        let from = ticks - 20;
        let lost = ticks - 10;
        dir.ok(&format!("tickreel replay play.reel --headless --backend {backend} --from {from} --lose-context-at {lost} --screenshot replay.png"));
        assert_eq!(
            dir.image("replay.png"),
            dir.image(&format!("{backend}.png"))
        );
    }
}

#[test]
fn snake() {
    assert_plays_and_reproduces("snake", include_str!("../../demos/input/snake.txt"), 1000);
}

#[test]
fn platformer() {
    assert_plays_and_reproduces(
        "platformer",
        include_str!("../../demos/input/platformer.txt"),
        1400,
    );
}

#[test]
fn shooter() {
    assert_plays_and_reproduces(
        "shooter",
        include_str!("../../demos/input/shooter.txt"),
        1400,
    );
}

#[test]
fn the_shooters_last_wave_has_thousands_of_bullets() {
    use tickreel::arcade::{Arcade, Shell};
    use tickreel::{Context, testing::Harness};
    use tickreel_demos::shooter::Shooter;

    let mut progress = Harness::<Shell<Shooter>>::new().state().progress();
    progress.level = 5;
    let new = move |cx: &mut Context| {
        let mut shooter = Shooter::new(cx)?;
        shooter.start(cx, &progress, false)?;
        Ok((shooter, Shooter::controls(), progress))
    };
    let mut game = crate::api::sketch(
        new,
        |(shooter, actions, progress), cx| shooter.tick(cx, actions, progress).map(drop),
        |(shooter, ..), frame| shooter.draw(frame),
    )
    .start();
    game.step_until(900, |game| game.state.0.bullets() > 2000);
}
