//! What a phone does to a game, done on this machine: its controls, and being suspended.

use tickreel::prelude::*;

use crate::desktop::Desktop;
use crate::process::{Scratch, eventually};

#[test]
fn back_acceleration_and_the_safe_area_are_scripted_journalled_and_resimulated() {
    let dir = Scratch::new();
    dir.write(
        "in.txt",
        "2 back\n3 acceleration 0.5 -0.25 1\n4 safe-area 1 20 3 10",
    );
    let line = "probe handheld --gl recording";
    let played = dir.ok(&format!(
        "{line} --ticks 8 --input in.txt --record play.reel"
    ));
    let later: Vec<_> = played
        .out
        .lines()
        .filter(|line| !line.starts_with("0 "))
        .collect();
    let expected = [
        "2 back, Escape true",
        "3 acceleration Some([0.5, -0.25, 1.0])",
        "4 safe [1, 20] [157, 110]",
    ];
    assert_eq!(later, expected);
    assert_eq!(dir.ok(&format!("{line} --resim play.reel")).out, played.out);
}

#[test]
fn a_keyboards_back_key_arrives_as_a_phones_does() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    let (mut game, _) = desktop.open(&dir, &mut dir.command("probe handheld"), "Probe");
    desktop.xdotool("key XF86Back");
    game.expect("back, Escape true");
}

#[test]
fn a_game_that_is_killed_as_soon_as_it_is_suspended_has_saved() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    dir.write("in.txt", "5 pause");
    let mut command = dir.command("probe handheld --input in.txt --data-dir data");
    let game = dir.spawn(desktop.attach(command.env("TICKREEL_LOG", "tickreel=debug")));
    let suspended = || game.errors().lines().any(|line| line == "suspended");
    eventually("the suspension", || suspended().then_some(()));
    drop(game);
    let next = dir.ok("probe saver --gl recording --ticks 2 --data-dir data");
    assert_eq!(next.out, "30 loaded whole");
}

#[test]
fn the_picture_returns_after_a_suspension_whether_or_not_the_context_does() {
    let desktop = Desktop::bare();
    for (flags, losses) in [
        ("--backend es1", 0),
        ("--backend es2", 0),
        (
            "--backend es2 --lose-context-at 0,1,2,3,4,5,6,7,8,9,10,11,12",
            13,
        ),
    ] {
        let dir = Scratch::new();
        dir.write("in.txt", "5 pause\n30 resume");
        let line = format!(
            "probe handheld {flags} --input in.txt --record play.reel --screenshot live.png --stats stats.json"
        );
        let (mut game, _) = desktop.open(&dir, &mut dir.command(&line), "Probe");
        assert!(game.expect("pause") < game.expect("resume"));
        // The screenshot is drawn afresh at the end, so this is what shows that drawing resumed.
        let green = Some(Color::hex(0x00ff00));
        eventually("the new swatch", || {
            (desktop.screen().get(uvec2(10, 10)) == green).then_some(())
        });
        desktop.xdotool("key q");
        game.end().with(0, "");
        let stats = dir.json("stats.json");
        assert_eq!([&stats["context_losses"], &stats["gl_errors"]], [losses, 0]);
        let backend = &flags[..13];
        dir.ok(&format!(
            "tickreel replay play.reel --headless {backend} --screenshot replay.png"
        ));
        assert_eq!(dir.image("live.png"), dir.image("replay.png"));
    }
}

#[test]
fn a_paused_game_lets_go_of_the_sound_device_until_it_resumes() {
    let dir = Scratch::new();
    let desktop = Desktop::managed();
    dir.write("null.conf", "pcm.!default { type null }");
    let mut command = dir.command("probe handheld");
    command.env("ALSA_CONFIG_PATH", dir.path("null.conf"));
    let (game, window) = desktop.open(&dir, &mut command, "Probe");
    let has_stream = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", game.child.id())).unwrap();
        threads
            .filter_map(|thread| std::fs::read(thread.ok()?.path().join("comm")).ok())
            .any(|name| name.starts_with(b"cpal"))
    };
    for (action, playing) in [
        ("windowfocus", true),
        ("windowminimize", false),
        ("windowactivate", true),
    ] {
        desktop.xdotool(&format!("{action} {window}"));
        eventually(action, || (has_stream() == playing).then_some(()));
    }
}
