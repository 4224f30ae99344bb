//! The `menus` demo and movies: on both renderers, through a lost context, and from a reel.

use std::process::Command;

use tickreel::prelude::*;
use tickreel::testing::{Backend, Harness, picture_difference};
use tickreel_demos::menus::Menus;

use crate::desktop::Desktop;
use crate::process::{Scratch, eventually};

/// Opens the settings, and moves on by this many languages.
fn settings(game: &mut Harness<Menus>, languages: usize) -> &mut Harness<Menus> {
    game.step(30)
        .press(Key::ArrowDown)
        .press(Key::ArrowDown)
        .press(Key::Enter)
        .step(30);
    for _ in 0..languages {
        _ = game.press(Key::Enter).step(2);
    }
    game
}

#[test]
fn settings_fit_every_screen_in_every_language_in_five_draw_calls() {
    for (width, height) in [(320, 480), (1920, 1080), (3840, 2160)] {
        for (languages, name) in ["English", "Deutsch", "العربية", "日本語"]
            .into_iter()
            .enumerate()
        {
            let mut game = Harness::<Menus>::setup().size(width, height).start();
            let ui = settings(&mut game, languages).state().ui();
            let screen = Rect::new(0.0, 0.0, width as f32, height as f32);
            assert_eq!(ui.text(ui.focused().unwrap()), name);
            let mut above = 0.0;
            for _ in 0..5 {
                let area = game.state().ui().area(game.state().ui().focused().unwrap());
                assert!(
                    area.intersection(screen) == area
                        && area.min.y >= above
                        && area.size().y >= 28.0,
                    "{area:?}"
                );
                above = area.max.y;
                game.press(Key::Tab).step(1);
            }
            assert!(game.draw_calls() <= 5, "{}", game.draw_calls());
            assert_eq!(game.allocations(30), 0);
        }
    }
}

#[test]
fn both_renderers_draw_the_same_menu_and_again_after_losing_the_context() {
    let [es1, es2] = [Backend::Es1, Backend::Es2].map(|backend| {
        let start = || {
            Harness::<Menus>::setup()
                .size(320, 480)
                .backend(backend)
                .start()
        };
        let kept = settings(&mut start(), 2).step(1).picture();
        assert_eq!(
            kept,
            settings(&mut start(), 2).lose_context().step(1).picture()
        );
        kept
    });
    assert!(picture_difference(&es1, &es2, 3) < 0.005);
}

#[test]
fn a_name_is_typed_cut_and_pasted_in_a_window_and_resimulates() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    let line = "tickreel-demos menus --size 360x240 --record play.reel --screenshot live.png --lose-context-at 9";
    let (game, _) = desktop.open(&dir, &mut dir.command(line), "Night.Owl");
    // Each step waits until the reel shows that the game has taken it.
    for (keys, word, count) in [
        ("Return", "TextInput", 1),
        (
            "shift+a d x BackSpace a ctrl+a ctrl+c End ctrl+v",
            "Pasted",
            1,
        ),
        ("Return", "Enter", 4),
        ("Escape", "Escape", 2),
    ] {
        desktop.xdotool(&format!("key {keys}"));
        eventually(word, || {
            (dir.run("tickreel dump play.reel").out.matches(word).count() >= count).then_some(())
        });
    }
    desktop.xdotool("key Right Return");
    game.end().with(0, "");
    let played = Harness::<Menus>::setup().resim(dir.path("play.reel"));
    assert_eq!(
        (played.state().player(), played.difference()),
        ("AdaAda", None)
    );
    dir.ok("tickreel replay play.reel --headless --screenshot replay.png");
    assert_eq!(dir.image("live.png"), dir.image("replay.png"));
}

fn ffmpeg(dir: &Scratch, line: &str) {
    let status = Command::new("ffmpeg")
        .args(format!("-v error -y {line}").split(' '))
        .current_dir(dir.path(""))
        .status();
    assert!(status.expect("ffmpeg is installed").success());
}

/// Two seconds at 30 frames a second, with B-frames, and a beep that starts after one.
fn film() -> Scratch {
    let dir = Scratch::new();
    ffmpeg(
        &dir,
        "-f lavfi -i testsrc2=s=200x114:r=30:d=2 -f lavfi -i sine=d=1:r=48000,adelay=1000 -c:v libx264 -g 24 -pix_fmt yuv420p -c:a aac -movflags +faststart film.mp4",
    );
    dir
}

#[test]
fn a_movie_shows_ffmpegs_frames_with_its_sound_in_step_and_replays_from_a_small_reel() {
    let dir = film();
    ffmpeg(
        &dir,
        "-i film.mp4 -sws_flags neighbor+accurate_rnd+full_chroma_int -start_number 0 %d.png",
    );
    let outputs =
        "--record play.reel --audio-out live.wav --screenshot live.png --lose-context-at 70";
    dir.ok(&format!(
        "tickreel view film.mp4 --native --headless --ticks 130 {outputs}"
    ));
    assert!(dir.read("play.reel").len() < dir.read("film.mp4").len() + 10_000);
    std::fs::remove_file(dir.path("film.mp4")).unwrap();
    let difference = |shown: &str, frame: u32| {
        picture_difference(&dir.image(shown), &dir.image(&format!("{frame}.png")), 2)
    };
    assert_eq!(difference("live.png", 59), 0.0);
    for (frame, backend) in [
        (0, "es2"),
        (7, "es1"),
        (23, "es2"),
        (24, "es2"),
        (41, "es1"),
    ] {
        dir.ok(&format!("tickreel replay play.reel --headless --backend {backend} --from {0} --to {0} --screenshot shown.png", frame * 2));
        assert_eq!(difference("shown.png", frame), 0.0, "frame {frame}");
        assert!(difference("shown.png", frame + 1) > 0.01);
    }
    ffmpeg(&dir, "-i live.wav -ac 1 -f s16le live.raw");
    let onset = dir
        .read("live.raw")
        .as_chunks()
        .0
        .iter()
        .position(|&sample| i16::from_le_bytes(sample) > 500)
        .unwrap();
    assert!(
        onset.abs_diff(48_000) < 1600,
        "the beep starts within a frame of its time, not at sample {onset}"
    );
}

#[test]
fn a_broken_movie_says_so_and_the_game_runs_on() {
    let dir = film();
    let mut file = dir.read("film.mp4");
    let middle = file.len() / 2;
    dir.write("cut.mp4", &file[..middle]);
    dir.run("tickreel view cut.mp4 --headless --ticks 130")
        .with(0, "the file is cut short");
    for byte in file[middle..][..middle / 2].iter_mut().step_by(7) {
        *byte = !*byte;
    }
    dir.write("noisy.mp4", &file);
    dir.run("tickreel view noisy.mp4 --headless --ticks 130")
        .with(0, "damaged");
    dir.write("stub.mp4", &file[..300]);
    dir.run("tickreel info stub.mp4").with(2, "no MP4 index");
}
