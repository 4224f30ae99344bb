//! `tickreel resume`

use crate::desktop::Desktop;
use crate::process::Scratch;

/// `services` is left out, since real HTTP does not repeat.
const DEMOS: [(&str, &str); 7] = [
    ("cubes", include_str!("../../demos/input/cubes.txt")),
    ("snake", include_str!("../../demos/input/snake.txt")),
    (
        "platformer",
        include_str!("../../demos/input/platformer.txt"),
    ),
    ("shooter", include_str!("../../demos/input/shooter.txt")),
    ("menus", include_str!("../../demos/input/menus.txt")),
    ("village", include_str!("../../demos/input/village.txt")),
    ("physics", include_str!("../../demos/input/physics.txt")),
];

#[test]
fn every_demo_resumes_to_the_pixels_commands_and_sound_of_an_unbroken_run() {
    for (demo, script) in DEMOS {
        let dir = Scratch::new();
        dir.write("input", format!("{script}\n98 press F12"));
        let game = format!("tickreel-demos {demo} --size 96x72 --input input --ticks 100");
        dir.ok(&format!("{game} --headless --seed 7 --record whole.reel --screenshot whole.png --audio-out whole.wav"));
        let resume = |at: u64, flags: &str| {
            println!("{demo} at {at}");
            let said = dir
                .ok(&format!(
                    "tickreel resume whole.reel --at {at} -- {game} {flags}"
                ))
                .err;
            assert!(!said.contains("differ"), "{demo} at {at}: {said}");
        };
        for at in [0, 1, 31, 100] {
            resume(at, "--gl recording --record again.reel");
            dir.ok("tickreel diff whole.reel again.reel");
        }

        // With no recording, the past is not drawn, and F12's reel says so.
        resume(
            90,
            "--headless --data-dir data --screenshot last.png --audio-out last.wav",
        );
        assert!(dir.image("last.png") == dir.image("whole.png"), "{demo}");
        let [whole, last] = ["whole.wav", "last.wav"].map(|name| dir.sound(name));
        assert!(
            last.len() == whole.len() / 10 && whole.ends_with(&last),
            "{demo}"
        );
        let flight = dir.flight_reel("data");
        dir.run(&format!("tickreel-demos {demo} --resim {flight}"))
            .with(0, "the 10 that the reel holds are identical");
    }
}

#[test]
fn a_load_on_its_way_arrives_as_it_would_have() {
    let dir = Scratch::new();
    dir.write(
        "logo.png",
        include_bytes!("../../demos/assets/menus/letter.png"),
    );
    dir.write("input", "4 press KeyL");
    let game = "probe witness --gl recording --input input --ticks 9";
    dir.ok(&format!("{game} --record a.reel"));
    dir.ok(&format!(
        "tickreel resume a.reel --at 5 -- {game} --record b.reel"
    ))
    .prints("5 loaded");
    dir.ok("tickreel diff a.reel b.reel");
}

#[test]
fn real_saves_are_left_alone() {
    let dir = Scratch::new();
    let game = "probe saver --gl recording --data-dir data";
    dir.ok(&format!("{game} --ticks 9 --record a.reel"));
    dir.ok(&format!("{game} --ticks 20"));
    dir.ok(&format!(
        "tickreel resume a.reel --at 5 -- {game} --ticks 60 --record b.reel"
    ));
    dir.ok(&format!("{game} --ticks 2"))
        .prints("25 loaded whole");
    dir.ok("probe saver --resim b.reel");
}

#[test]
fn a_player_in_a_window_starts_with_nothing_held_and_unpaused() {
    let dir = Scratch::new();
    dir.write(
        "input",
        "2 key-down KeyA\n3 pad-axis 0 LeftX 1\n4 press KeyT\n5 pause",
    );
    dir.ok("probe witness --gl recording --input input --ticks 8 --record a.reel");
    let desktop = Desktop::bare();
    let mut resume = dir.command("tickreel resume a.reel -- probe witness --record b.reel");
    let (mut game, _) = desktop.open(&dir, &mut resume, "Retitled");
    assert_eq!(game.expect("key KeyA"), 2);
    desktop.xdotool("key a");
    assert!(game.expect("key KeyA") >= 8);
    desktop.xdotool("key Escape");
    game.end().with(0, "");
    dir.ok("tickreel dump b.reel --from 8 --to 8")
        .prints("KeyUp key=KeyA")
        .prints("axis=LeftX value=0");
    dir.run("probe witness --resim b.reel").with(0, "identical");
}

#[test]
fn it_says_when_it_cannot_go_on_or_play_has_gone_elsewhere() {
    let dir = Scratch::new();
    dir.write("input", "2 press Space\n5 press Space");
    dir.run("probe mortal abort --gl recording --input input --record a.reel")
        .with(134, "");
    let resume = |rest: &str| {
        dir.run(&format!(
            "tickreel resume a.reel {rest} --gl recording --ticks 9"
        ))
    };
    resume("-- probe mortal abort").with(0, "");
    resume("--at 6 -- probe mortal abort").with(134, "");
    resume("--at 7 -- probe mortal abort").with(2, "the reel has only 6 ticks");
    resume("-- probe witness").with(0, "the reel and the game differ");
    resume("-- true").with(2, "does not answer tools");
}
