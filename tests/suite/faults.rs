//! Bad input and panics end in a named error.

use tickreel::prelude::*;

use crate::desktop::Desktop;
use crate::process::Scratch;

#[test]
fn a_bad_draw_is_named_once_and_the_rest_is_drawn() {
    let dir = Scratch::new();
    for (fault, message) in [
        ("stale", "stale handle: mesh"),
        ("nan", "NaN"),
        ("full", "raise `Config::frame_capacity`"),
    ] {
        let ended = dir
            .run(&format!(
                "probe faulty {fault} --headless --ticks 9 --screenshot shot.png"
            ))
            .with(0, message);
        assert!(
            ended.err.starts_with("error: tick 5: ") && ended.err.lines().count() == 1,
            "{}",
            ended.err
        );
        assert_eq!(
            dir.image("shot.png").get(UVec2::ZERO),
            Some(Color::hex(0x0000ff))
        );
    }
}

#[test]
fn a_broken_asset_is_named() {
    let dir = Scratch::new();
    dir.run("probe faulty image --gl recording")
        .with(2, "broken.png: there is no such file");
    dir.write(
        "broken.png",
        &Image::filled(UVec2::splat(9), Color::WHITE)
            .to_png()
            .unwrap()[..50],
    );
    dir.write("broken.ogg", "OggS and then nothing");
    dir.run("probe faulty image --gl recording")
        .with(2, "tick 5: broken.png: the image is damaged");
    dir.run("probe faulty sound --gl recording")
        .with(2, "tick 5: broken.ogg: ");
}

#[test]
fn a_panic_in_a_tick_a_draw_or_a_load_ends_the_process_with_its_message() {
    let dir = Scratch::new();
    for (fault, message) in [
        (
            "panic",
            "error: tick 5: the game panicked: the game blew up",
        ),
        (
            "draw-panic",
            "error: tick 5: the game panicked: the drawing blew up",
        ),
        (
            "worker-panic",
            "error: tick 6: the game panicked: the decoder blew up",
        ),
    ] {
        dir.run(&format!("probe faulty {fault} --gl recording"))
            .with(101, message);
    }
}

#[test]
fn a_panic_on_a_thread_of_the_games_own_is_the_games_to_catch() {
    Scratch::new()
        .run("probe faulty thread-panic --gl recording --ticks 30")
        .with(0, "a helper blew up");
}

#[test]
fn a_second_recorder_of_one_file_is_refused() {
    let dir = Scratch::new();
    let mut first = dir.spawn(&mut dir.command("probe witness --gl recording --record a.reel"));
    first.expect("size");
    dir.run("probe witness --gl recording --ticks 5 --record a.reel")
        .with(2, "another game is recording to it");
    first.signal("TERM");
    first.end();
    dir.ok("tickreel check a.reel");
}

#[test]
fn a_window_wider_than_any_texture_plays_on() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    let (mut game, window) = desktop.open(
        &dir,
        &mut dir.command("probe witness --record a.reel"),
        "Probe",
    );
    desktop.xdotool(&format!("windowsize {window} 17000 50"));
    game.expect("size [16384, 50]");
    desktop.xdotool("key Escape");
    game.end().with(0, "");
    dir.ok("tickreel check a.reel");
}

#[test]
fn settings_in_another_encoding_are_named() {
    let dir = Scratch::new();
    std::fs::create_dir(dir.path("data")).unwrap();
    dir.write("data/settings.txt", b"i lives 3\ns name Zo\xeb\n");
    dir.run("probe faulty settings --gl recording --ticks 30 --data-dir data")
        .with(0, "settings.txt:2: the text is not UTF-8");
}

#[test]
fn a_screenshot_is_of_the_format_that_its_name_says() {
    let dir = Scratch::new();
    dir.ok("probe faulty none --headless --ticks 1 --screenshot shot.JPG");
    assert!(dir.read("shot.JPG").starts_with(b"\xff\xd8"));
    assert!(dir.image("shot.JPG").pixels()[0].b > 250);
    dir.run("probe faulty none --headless --ticks 1 --screenshot shot.bmp")
        .with(2, "name it .png or .jpg");
}

#[test]
fn bad_flags_exit_2_and_say_why() {
    let dir = Scratch::new();
    dir.write("script", "1 pause\n2 jump");
    for (flags, message) in [
        ("--size 0x5", "a size is like 800x600"),
        ("--backend vulkan", "possible values"),
        ("--lose-context-at 1,x", "invalid"),
        ("--ticks 1", "with no display, pass --headless"),
        (
            "--headless --input script",
            "script:2: `jump` is not an event",
        ),
        ("--headless --input nowhere", "nowhere: "),
        ("--headless --resim script", "script"),
        ("--headless --input script --record ./script", "named twice"),
        (
            "--headless --screenshot nowhere/shot.png",
            "cannot write nowhere/shot.png",
        ),
        ("--headless --record nowhere/a.reel", "nowhere/a.reel"),
        (
            "--headless --ticks 0 --screenshot shot.png",
            "no frame was drawn",
        ),
        ("--gl recording --screenshot shot.png", "needs --gl real"),
    ] {
        dir.run(&format!("probe witness {flags}")).with(2, message);
    }
    assert_eq!(dir.read("script"), b"1 pause\n2 jump");
    assert!(!dir.path("shot.png").exists());
}
