//! `replay` and `info`.

use serde_json::json;

use crate::shell::Shell;

/// The bytes of a WAV file's header, and of each tick's samples.
const HEADER: usize = 44;
const TICK: usize = 800 * 4;

#[test]
fn a_replay_has_the_pixels_and_sound_of_the_game() {
    let shell = Shell::with_reel();
    for backend in ["es1", "es2"] {
        shell.ok(&format!("gems --fixed --headless --backend {backend} --input player.txt --ticks 130 --screenshot game.png"));
        shell.ok(&format!(
            "tickreel replay a.reel --headless --backend {backend} --to 129 --screenshot reel.png"
        ));
        assert!(
            shell.read("game.png") == shell.read("reel.png"),
            "{backend}"
        );
    }
    shell.ok("tickreel replay a.reel --gl recording --audio-out reel.wav");
    assert!(shell.read("a.wav") == shell.read("reel.wav"));
}

#[test]
fn seeking_gives_the_same_picture_and_sounds_carry_on() {
    let shell = Shell::with_reel();
    shell.ok("tickreel replay a.reel --headless --to 310 --screenshot through.png");
    shell.ok("tickreel replay a.reel --headless --from 305 --to 310 --screenshot sought.png --audio-out sought.wav");
    assert!(shell.read("through.png") == shell.read("sought.png"));
    let sought = &shell.read("sought.wav")[HEADER..];
    assert!(
        sought.iter().any(|byte| *byte != 0),
        "the chime of tick 290 crosses the keyframe at 300"
    );
    assert!(*sought == shell.read("a.wav")[HEADER + 305 * TICK..HEADER + 311 * TICK]);
}

#[test]
fn shards_add_up_to_the_whole() {
    let shell = Shell::with_reel();
    shell.ok("for i in 1 2 3; do tickreel replay a.reel --gl recording --shard $i/3 --audio-out $i.wav; done");
    let joined: Vec<u8> = ["1.wav", "2.wav", "3.wav"]
        .iter()
        .flat_map(|name| shell.read(name).split_off(HEADER))
        .collect();
    assert!(joined == shell.read("a.wav")[HEADER..]);
}

#[test]
fn a_reel_plays_at_any_size() {
    let shell = Shell::with_reel();
    shell.ok("tickreel replay a.reel --headless --from 399 --size 64x36 --screenshot small.png");
    assert_eq!(
        shell.info("small.png"),
        json!({ "kind": "image", "width": 64, "height": 36, "opaque": true })
    );
}

#[test]
fn in_a_window_keys_seek_and_step() {
    let shell = Shell::with_reel();
    shell.write(
        "drive.sh",
        r#"tickreel replay a.reel --paused --screenshot window.png &
        window=$(timeout 30 xdotool search --sync --name 'tick 0 of 399')
        xdotool windowfocus --sync "$window" key End Prior Right Right Left
        timeout 30 xdotool search --sync --name 'tick 100 of 399'
        xdotool key Escape
        wait $!"#,
    );
    shell.ok("xvfb-run -a sh -e drive.sh");
    shell.ok("tickreel replay a.reel --headless --from 100 --to 100 --screenshot headless.png");
    assert!(shell.read("window.png") == shell.read("headless.png"));
}

#[test]
fn in_a_window_a_reel_plays_to_its_end_and_closes() {
    let shell = Shell::with_reel();
    shell.ok(
        "xvfb-run -a timeout 60 tickreel replay a.reel --from 280 --to 309 --audio-out window.wav",
    );
    assert!(
        shell.read("window.wav")[HEADER..]
            == shell.read("a.wav")[HEADER + 280 * TICK..HEADER + 310 * TICK]
    );
}

#[test]
fn info_counts_ticks_bytes_labels_and_markers() {
    let shell = Shell::with_reel();
    let info = shell.info("a.reel");
    assert_eq!(
        (&info["ticks"], &info["complete"], &info["sounds"]),
        (&json!(400), &json!(true), &json!(3))
    );
    assert_eq!(info["bytes"]["total"], shell.read("a.reel").len());
    assert_eq!(
        info["markers"][2],
        json!({ "tick": 290, "text": "gem taken" })
    );
    let group = |name: &str| {
        info["groups"]
            .as_array()
            .unwrap()
            .iter()
            .find(|group| group["name"] == name)
            .unwrap()["draws"]
            .clone()
    };
    assert_eq!(
        [group("ring"), group("gems")],
        [400, 120 * 4 + 50 * 3 + 120 * 2 + 110]
    );
    shell.says(0, "tickreel info a.reel", "3  sound #0.0 \"chime\"");
    let sound = shell.info("a.wav");
    assert_eq!(
        (&sound["sample_rate"], &sound["channels"], &sound["frames"]),
        (&json!(48_000), &json!(2), &json!(320_000))
    );
}

#[test]
fn a_killed_game_leaves_a_reel_that_plays_and_resimulates() {
    let shell = Shell::new();
    shell.ok(r#"gems --gl recording --record killed.reel &
        until [ -f killed.reel ] && [ "$(wc -c < killed.reel)" -gt 150000 ]; do sleep 0.01; done
        kill -9 $!"#);
    let info = shell.info("killed.reel");
    assert!(
        info["complete"] == false && info["ticks"].as_u64() > Some(29),
        "{info}"
    );
    shell.says(
        0,
        "tickreel replay killed.reel --gl recording",
        "is incomplete",
    );
    shell.says(0, "gems --resim killed.reel", "identical");
}

#[test]
fn a_full_disk_stops_the_reel_and_not_the_game() {
    let shell = Shell::new();
    shell.says(2, "trap '' XFSZ; ulimit -f 240; gems --gl recording --ticks 3000 --record full.reel --stats stats.json", "full.reel");
    let stats: serde_json::Value = serde_json::from_slice(&shell.read("stats.json")).unwrap();
    let info = shell.info("full.reel");
    assert!(
        stats["ticks"] == 3000 && info["complete"] == false && info["ticks"].as_u64() > Some(0),
        "{info}"
    );
    shell.ok("tickreel check full.reel");
}

#[test]
fn a_reel_from_a_real_window_resimulates_and_so_does_its_flight_reel() {
    let shell = Shell::new();
    shell.write(
        "drive.sh",
        r#"timeout 60 gems --record live.reel --data-dir . &
        window=$(timeout 30 xdotool search --sync --onlyvisible --name Gems)
        xdotool windowfocus --sync "$window" key --delay 100 Right Right Right space space
        wait $!"#,
    );
    shell.says(101, "xvfb-run -a sh -e drive.sh", "saved a reel");
    shell.ok("tickreel diff live.reel reels/*.reel");
    shell.says(
        101,
        "gems --resim reels/*.reel",
        "this is the failure that the reel recorded",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_sound_device_one_line_says_so() {
    let shell = Shell::with_reel();
    shell.write("alsa.conf", "");
    let said = shell.ok("ALSA_CONFIG_PATH=alsa.conf xvfb-run -a tickreel replay a.reel --to 59");
    let about_sound: Vec<_> = said
        .lines()
        .filter(|line| line.contains("sound") || line.contains("ALSA"))
        .collect();
    assert!(
        matches!(about_sound[..], [line] if line.starts_with("warning: no sound device")),
        "{said}"
    );
}
