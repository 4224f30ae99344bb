//! The command-line contract, headless.

use serde_json::json;
use tickreel::prelude::*;
use tickreel::testing::picture_difference;

use crate::process::Scratch;

const PLAY: &str = "2 down 0 99 80\n3 up 0 99 80\n8 down 0 50 50\n12 move 0 120 70\n15 up 0 120 70\n20 key-down Space";

#[test]
fn cubes_is_the_same_through_context_loss_and_replay_on_both_renderers() {
    let dir = Scratch::new();
    dir.write("input", PLAY);
    for backend in ["es1", "es2"] {
        let output = format!("--headless --backend {backend}");
        let cubes =
            format!("tickreel-demos cubes {output} --size 320x240 --ticks 30 --input input");
        dir.ok(&format!(
            "{cubes} --screenshot {backend}.png --audio-out live.wav --record play.reel"
        ));
        dir.ok(&format!(
            "{cubes} --screenshot lost.png --lose-context-at 29,0,7,7,8 --stats stats.json"
        ));
        dir.ok(&format!(
            "tickreel replay play.reel {output} --screenshot replay.png --audio-out replay.wav"
        ));

        let picture = dir.image(&format!("{backend}.png"));
        assert!(picture == dir.image("lost.png") && picture == dir.image("replay.png"));
        let sound = dir.read("live.wav");
        assert!(sound == dir.read("replay.wav") && sound[44..].iter().any(|&byte| byte != 0));
        assert_eq!(sound.len(), 44 + 30 * 800 * 4);
        let stats = dir.json("stats.json");
        let counts = [
            "ticks",
            "frames_drawn",
            "frames_dropped",
            "context_losses",
            "gl_errors",
            "backend",
        ]
        .map(|key| &stats[key]);
        assert_eq!(json!(counts), json!([30, 30, 0, 5, 0, backend]));
    }
    assert!(picture_difference(&dir.image("es1.png"), &dir.image("es2.png"), 12) < 0.005);
}

#[test]
fn a_script_resizes_pauses_and_points_in_physical_pixels() {
    let dir = Scratch::new();
    dir.write("input", "\u{feff}2 resize 64 48 2\r\n3 down 0 20 10\r\n3 up 0 20 10\r\n4 pause\r\n5 resize 0 0\r\n7 resume\r\n8 text é");
    let ended = dir.ok("probe witness --headless --ticks 9 --input input --screenshot shot.png");
    assert_eq!(
        ended.out,
        "0 size [160, 120] scale 1\n2 size [32, 24] scale 2\n3 tap [10, 5]\n4 pause\n7 resume\n8 text é"
    );
    assert_eq!(dir.image("shot.png").size(), uvec2(64, 48));
}

#[test]
fn the_seed_alone_decides_a_headless_run() {
    let dir = Scratch::new();
    let shot = |seed: &str| {
        dir.ok(&format!(
            "probe witness --headless --ticks 5 --screenshot shot.png {seed}"
        ));
        dir.image("shot.png")
    };
    assert_eq!(shot(""), shot("--seed 0"));
    assert_ne!(shot(""), shot("--seed 1"));
}

#[test]
fn the_gl_log_has_one_call_a_line_and_agrees_with_the_statistics() {
    let dir = Scratch::new();
    dir.ok("tickreel-demos sprites --count 50 --gl recording --ticks 3 --gl-log gl.txt --stats stats.json");
    let log = String::from_utf8(dir.read("gl.txt")).unwrap();
    assert!(log.lines().all(|line| line.starts_with("gl")));
    assert_eq!(
        log.lines()
            .filter(|line| line.starts_with("glDraw"))
            .count(),
        3
    );
    assert_eq!(dir.json("stats.json")["draw_calls"], 1);
}
