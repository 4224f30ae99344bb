//! Games in a real window, played with xdotool.

use std::io::Read;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tickreel::prelude::*;
use tickreel::testing::Harness;
use tickreel_demos::cubes::Cubes;

use crate::desktop::Desktop;
use crate::process::{Scratch, eventually};

/// Checks that `play.reel` gives `live.png` and `live.wav` again, and resimulates under `game`.
#[track_caller]
fn assert_reproduces(dir: &Scratch, game: &str, backend: &str) {
    dir.ok(&format!("tickreel replay play.reel --headless --backend {backend} --screenshot replay.png --audio-out replay.wav"));
    assert_eq!(dir.image("live.png"), dir.image("replay.png"));
    assert!(dir.read("live.wav") == dir.read("replay.wav"));
    dir.ok(&format!("{game} --resim play.reel"));
}

const OUTPUTS: &str =
    "--record play.reel --screenshot live.png --audio-out live.wav --stats stats.json";

#[test]
fn cubes_is_dragged_and_tapped_and_its_reel_reproduces_it() {
    for backend in ["es1", "es2"] {
        let dir = Scratch::new();
        let desktop = Desktop::bare();
        let line = format!(
            "tickreel-demos cubes --size 200x150 --backend {backend} --lose-context-at 5,6 {OUTPUTS}"
        );
        let (game, window) = desktop.open(&dir, &mut dir.command(&line), "Cubes");
        desktop.xdotool(&format!("mousemove --window {window} 40 70 click 1 sleep 0.1 mousedown 1 mousemove_relative 90 30 sleep 0.3 mouseup 1"));
        eventually("some ticks", || {
            (dir.run("tickreel replay play.reel --gl recording --from 20 --to 20")
                .code
                == Some(0))
            .then_some(())
        });
        desktop.xdotool("key Escape");
        assert_eq!(
            game.end().with(0, "").err.matches("sound").count(),
            1,
            "having no sound device is said once"
        );
        assert_eq!(dir.json("stats.json")["context_losses"], 2);
        assert_reproduces(&dir, "tickreel-demos cubes", backend);

        let played = Harness::<Cubes>::setup().resim(dir.path("play.reel"));
        let mut untouched = Harness::<Cubes>::new();
        assert!(
            played
                .state()
                .turn()
                .angle_between(untouched.step(played.now().0).state().turn())
                > 0.05
        );
        assert_eq!((played.state().taps(), played.difference()), (1, None));
    }
}

#[test]
fn a_stalled_server_costs_frames_and_nothing_else() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    dir.write(
        "logo.png",
        Image::filled(UVec2::ONE, Color::hex(0xff0000))
            .to_png()
            .unwrap(),
    );
    // The server writes its GL log into a pipe, so it stalls whenever we stop reading.
    assert!(
        Command::new("mkfifo")
            .arg(dir.path("log"))
            .status()
            .unwrap()
            .success()
    );
    let gate = Arc::new(Mutex::new(()));
    let log = dir.path("log");
    let reader_gate = gate.clone();
    std::thread::spawn(move || {
        let mut log = std::fs::File::open(log).unwrap();
        while log.read(&mut [0; 1 << 16]).unwrap() > 0 {
            drop(reader_gate.lock());
        }
    });
    let (mut game, _) = desktop.open(
        &dir,
        &mut dir.command(&format!("probe witness --gl-log log {OUTPUTS}")),
        "Probe",
    );
    game.expect("size");
    std::thread::sleep(Duration::from_secs(1));

    let stall = gate.lock().unwrap();
    desktop.xdotool("sleep 0.5 key a sleep 1 key l b sleep 1 key c");
    let ticks = ["key KeyA", "key KeyL", "key KeyB", "key KeyC"].map(|key| game.expect(key));
    drop(stall);
    // Two seconds are 120 ticks; the margin is for a busy machine.
    assert!(ticks[3] - ticks[0] >= 100, "{ticks:?}");
    desktop.xdotool("sleep 0.2 key Escape");
    assert!(game.end().with(0, "").out.contains("loaded"));
    assert!(dir.json("stats.json")["frames_dropped"].as_u64().unwrap() >= 90);
    assert_reproduces(&dir, "probe witness", "auto");
}

#[test]
fn the_window_resizes_goes_full_screen_and_pauses_when_minimised_or_closed() {
    let dir = Scratch::new();
    let desktop = Desktop::managed();
    let (mut game, window) = desktop.open(&dir, &mut dir.command("probe witness"), "Probe");
    game.expect("size [160, 120]");
    for (action, seen) in [
        ("windowsize {} 300 200", "size [300, 200]"),
        ("key F11", "size [1024, 768]"),
        ("key alt+Return", "size [300, 200]"),
        ("mousemove --window {} 9 9 click 4", "wheel [0, "),
        ("key shift+t", "text T"),
        ("key i", "key KeyI"),
        ("windowminimize {}", "pause"),
        ("windowactivate --sync {}", "resume"),
        ("key F12", "key F12"),
    ] {
        desktop.xdotool(&action.replace("{}", &window));
        game.expect(seen);
    }
    eventually("the new title", || {
        desktop.try_xdotool("search --name Retitled")
    });
    eventually("the new icon, of 3 by 2 white pixels", || {
        let mut xprop = std::process::Command::new("xprop");
        xprop.args(["-id", &window, "-notype", "32c", "_NET_WM_ICON"]);
        let icon = desktop.attach(&mut xprop).output().unwrap().stdout;
        icon.starts_with(b"_NET_WM_ICON = 3, 2, 4294967295,")
            .then_some(())
    });
    desktop.xdotool("key alt+F4");
    game.expect("pause");
    let ended = game.end().with(0, "saved a reel");
    assert!(!ended.out.contains("F11") && !ended.out.contains("Enter"));
    dir.ok(&format!(
        "probe witness --resim {}",
        dir.flight_reel("share/probe")
    ));
}

#[test]
fn hidpi_keeps_logical_and_physical_pixels_apart() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    let mut command = dir.command("probe witness --screenshot shot.png");
    let (mut game, window) =
        desktop.open(&dir, command.env("WINIT_X11_SCALE_FACTOR", "2"), "Probe");
    game.expect("size [160, 120] scale 2");
    desktop.xdotool(&format!(
        "mousemove --window {window} 100 60 click 1 key Escape"
    ));
    game.expect("tap [50, 30]");
    game.end().with(0, "");
    let picture = dir.image("shot.png");
    assert_eq!(
        (picture.size(), picture.get(uvec2(107, 17))),
        (uvec2(320, 240), Some(Color::WHITE))
    );
}

#[test]
fn changed_files_are_reloaded_and_recorded_and_a_shader_error_names_its_line() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    let save_logo = |color| {
        dir.write(
            "logo.png",
            Image::filled(UVec2::ONE, Color::hex(color))
                .to_png()
                .unwrap(),
        )
    };
    let save_shader = |body| {
        dir.write(
            "shade.glsl",
            format!("vec4 effect(vec4 color, vec2 uv) {{\n{body}\n}}"),
        )
    };
    save_logo(0xffffff);
    save_shader("return color;");
    let (mut game, _) = desktop.open(
        &dir,
        &mut dir.command(&format!("probe witness {OUTPUTS}")),
        "Probe",
    );
    desktop.xdotool("sleep 0.5 key a");
    game.expect("key KeyA");
    let logged = |text: &str, times| {
        eventually(text, || {
            (game.errors().matches(text).count() >= times).then_some(())
        })
    };
    save_shader("return nonsense;");
    logged("line 2", 1);
    save_shader("return color.bgra;");
    logged("reloaded shade.glsl", 2);
    save_logo(0xff0000);
    logged("reloaded logo.png", 1);
    desktop.xdotool("key Escape");
    game.end().with(0, "");
    assert_eq!(
        dir.image("live.png").get(uvec2(100, 100)),
        Some(Color::hex(0x0000ff))
    );
    assert_reproduces(&dir, "probe witness", "auto");
}

#[test]
fn a_panic_in_a_window_ends_the_process_and_saves_a_reel() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    dir.spawn(desktop.attach(&mut dir.command("probe faulty panic")))
        .end()
        .with(101, "the game blew up");
    dir.run(&format!(
        "probe faulty panic --resim {}",
        dir.flight_reel("share/probe")
    ))
    .with(101, "tick 5");
}

#[test]
fn a_first_person_camera_captures_the_mouse_until_escape_or_a_loss_of_focus() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    let (mut other, elsewhere) = desktop.open(
        &dir,
        &mut dir.command("tickreel-demos cubes --size 8x8"),
        "Cubes",
    );
    let (mut game, window) = desktop.open(&dir, &mut dir.command("probe handheld"), "Probe");
    let escapes = || {
        let at = desktop.xdotool("mousemove 600 500 getmouselocation");
        at.starts_with("x:600 y:500")
    };
    for release in ["key Escape".to_owned(), format!("windowfocus {elsewhere}")] {
        desktop.xdotool(&format!("mousemove --window {window} 80 60 click 1"));
        game.expect("captured true");
        eventually("the grab", || (!escapes()).then_some(()));
        desktop.xdotool("mousemove_relative -- -7 -5");
        game.expect("motion [-7, -5]");
        desktop.xdotool(&release);
        game.expect("captured false");
        eventually("the release", || escapes().then_some(()));
    }
    assert!(other.child.try_wait().unwrap().is_none());
}

#[test]
fn without_egl_or_without_es_a_window_shows_the_same_picture() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    let no_egl = ("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json");
    let no_es2 = ("MESA_GLES_VERSION_OVERRIDE", "1.1");
    for (lack, backend, version) in [
        (no_egl, "es1", ""),
        (no_egl, "es2", ""),
        (no_es2, "es2", "Compatibility"),
    ] {
        let line =
            format!("probe handheld --backend {backend} --ticks 3 --stats stats.json --screenshot");
        dir.ok(&format!("{line} expected.png --headless"));
        let mut command = dir.command(&format!("{line} live.png"));
        dir.spawn(desktop.attach(command.env(lack.0, lack.1)))
            .end()
            .with(0, "");
        assert_eq!(dir.image("live.png"), dir.image("expected.png"), "{lack:?}");
        let found = dir.json("stats.json")["gl_version"].to_string();
        assert!(found.contains(version), "{found}");
    }
}

#[test]
fn a_server_says_once_that_it_has_no_sound_device_however_many_games_come() {
    let dir = Scratch::new();
    let desktop = Desktop::bare();
    let (server, _) = desktop.open(&dir, &mut dir.command("tickreel serve s"), "Tickreel");
    for _ in 0..3 {
        _ = dir.ok("probe witness --connect s --ticks 10");
    }
    assert_eq!(server.errors().matches("no sound device").count(), 1);
}
