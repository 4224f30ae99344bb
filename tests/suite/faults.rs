//! Bad input and panics end in a named error.

use tickreel::prelude::*;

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
fn a_panic_on_any_thread_ends_the_process_with_its_message() {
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
        (
            "thread-panic",
            "error: the unnamed thread panicked: a helper blew up",
        ),
    ] {
        dir.run(&format!("probe faulty {fault} --gl recording"))
            .with(101, message);
    }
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
