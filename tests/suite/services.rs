//! Saves under fire, music, diagnostics, and the demo that uses them all.

use std::process::Command;
use std::time::Duration;

use tickreel::http::HttpFault;
use tickreel::internal::backends::audio::Mixer;
use tickreel::internal::media::sound::decode_sound;
use tickreel::internal::protocol::audio::AudioState;
use tickreel::prelude::*;
use tickreel::testing::Harness;
use tickreel_demos::services::{Services, jukebox};

use crate::api::{idle, sketch};
use crate::process::Scratch;

const SAVER: &str = "probe saver --gl recording --data-dir data";

#[test]
fn two_hundred_kills_during_saving_each_leave_a_whole_save() {
    let dir = Scratch::new();
    let mut random = Random::new(8);
    let mut newest = 0;
    for _ in 0..=200 {
        let mut game = dir.spawn(&mut dir.command(SAVER));
        let version = game.expect("loaded");
        assert!(
            version >= newest && !game.errors().contains("damaged"),
            "{version} after {newest}: {}",
            game.errors()
        );
        newest = version;
        std::thread::sleep(Duration::from_micros(random.int(0..8000) as u64));
        game.child.kill().unwrap();
        assert!(game.end().out.ends_with("whole"));
    }
    assert!(newest > 0);
}

#[test]
fn a_disk_that_takes_no_more_leaves_the_old_save() {
    let dir = Scratch::new();
    dir.ok(&format!("{SAVER} --ticks 4"));
    // With its signal ignored, the limit on a file's size fails a write part-way, as a full disk does.
    let limited = format!(
        "trap '' XFSZ; ulimit -f 100; exec \"$0\" {} --ticks 4",
        &SAVER["probe ".len()..]
    );
    let mut command = Command::new("sh");
    dir.spawn(
        command
            .args(["-c", &limited, env!("CARGO_BIN_EXE_probe")])
            .current_dir(dir.path("")),
    )
    .end()
    .with(0, "warning: slot: ");
    assert_eq!(dir.ok(&format!("{SAVER} --ticks 2")).out, "2 loaded whole");
}

/// Mixes `ticks` ticks of a game that plays what `start` returns, restarting the mixer at `seek`.
fn mix(
    start: impl FnOnce(&mut Context) -> Result<Play> + 'static,
    ticks: u64,
    seek: u64,
) -> Vec<[f32; 2]> {
    let new = |cx: &mut Context| start(cx).and_then(|play| Ok(cx.audio().play(play)?));
    let mut game = sketch(new, idle, |_, _| ()).start();
    let mut mixer = Mixer::default();
    let mut all = Vec::new();
    let mut samples = Vec::new();
    for tick in 0..ticks {
        if tick == seek {
            let state: AudioState = std::mem::take(&mut mixer).state().clone();
            mixer.restore(&state);
        }
        mixer.mix_tick(Tick(tick), 60, game.audio(), &mut samples);
        all.extend_from_slice(&samples);
        game.step(1);
    }
    all
}

#[test]
fn streamed_music_loops_and_seeks_to_the_very_samples_of_a_decoded_sound() {
    let dir = Scratch::new();
    for (name, rate) in [
        ("a.ogg", 48_000),
        ("b.ogg", 44_100),
        ("c.mp3", 44_100),
        ("d.flac", 22_050),
        ("e.wav", 8000),
    ] {
        let line = format!("-v error -f lavfi -i sine=f=431:d=0.37:r={rate} -ac 2 {name}");
        assert!(
            Command::new("ffmpeg")
                .args(line.split(' '))
                .current_dir(dir.path(""))
                .status()
                .expect("ffmpeg is installed")
                .success()
        );
        let data = decode_sound(&dir.read(name)).unwrap().data;
        let music = Music::decode(dir.read(name)).unwrap();
        let decoded = mix(
            move |cx| Ok(Play::new(cx.sound(data)?).looping()),
            90,
            u64::MAX,
        );
        let streamed = mix(move |_| Ok(Play::new(&music).looping()), 90, 57);
        // A decoded loop can see its own end before its first sample, and a stream cannot.
        assert!(
            decoded[100..] == streamed[100..]
                && streamed[60_000..].iter().any(|frame| frame[0] > 0.05),
            "{name}"
        );
    }
}

#[test]
fn midi_plays_its_notes_at_their_pitch() {
    let music = Music::midi(jukebox::score(&[69, 81]), jukebox::sound_font()).unwrap();
    assert!((music.seconds() - 0.4).abs() < 1e-4);
    let samples = mix(move |_| Ok(Play::new(&music)), 30, u64::MAX);
    let strength = |from: usize, hertz: f32| {
        let turned = samples[from..from + 4800]
            .iter()
            .zip(0_u16..)
            .map(|(frame, at)| {
                Vec2::from_angle(f32::from(at) * hertz * math::TAU / 48_000.0) * frame[0]
            });
        turned.sum::<Vec2>().length()
    };
    assert!(
        strength(2400, 440.0) > 20.0 * strength(2400, 880.0)
            && strength(12_000, 880.0) > 20.0 * strength(2400, 880.0)
    );
    assert!(samples[20_000..].iter().all(|frame| *frame == [0.0; 2]));

    let font = jukebox::sound_font();
    assert!(
        (0..font.len())
            .step_by(7)
            .all(|end| Music::midi(jukebox::score(&[69]), &font[..end]).is_err())
    );
}

#[test]
fn the_demo_counts_its_runs_and_resimulates_with_no_server_or_saves() {
    let dir = Scratch::new();
    dir.write("input", "20 key-down Space\n30 key-down F3");
    let demo = "tickreel-demos services --size 400x300";
    dir.ok(&format!("{demo} --gl recording --ticks 3 --data-dir data"));
    dir.ok(&format!("{demo} --headless --ticks 200 --input input --data-dir data --record play.reel --screenshot live.png --audio-out live.wav --trace trace.json"));
    assert!(dir.read("data/visits.save").ends_with(br#"{"runs":2}"#));
    assert!(
        dir.read("live.wav")[400_000..]
            .iter()
            .any(|&byte| byte != 0)
    );
    let scopes = dir.json("trace.json")["traceEvents"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["name"] == "bubbles")
        .count();
    assert_eq!(scopes, 200);

    std::fs::remove_dir_all(dir.path("data")).unwrap();
    dir.ok(&format!(
        "{demo} --resim play.reel --data-dir data --screenshot again.png"
    ));
    dir.ok("tickreel replay play.reel --gl recording --audio-out again.wav");
    assert!(
        dir.image("live.png") == dir.image("again.png")
            && dir.read("live.wav") == dir.read("again.wav")
    );
    assert!(!dir.path("data").exists());
    std::fs::write(dir.path("play.txt"), dir.ok("tickreel dump play.reel").out).unwrap();
    dir.ok("tickreel pack play.txt -o packed.reel");
    dir.ok("tickreel diff play.reel packed.reel");
}

#[test]
fn the_harness_scripts_replies_and_the_overlay_allocates_nothing() {
    let mut game = Harness::<Services>::new();
    assert_eq!(game.http_requests().len(), 3);
    game.fail_request("/news", HttpFault::Timeout)
        .reply("/score", 200, "7")
        .reply("/tune.mid", 200, jukebox::score(&[60]))
        .step(1);
    assert_eq!((game.state().runs(), game.audio().len()), (1, 1));
    let plain = game.commands().len();
    assert!(game.press(Key::F3).step(600).commands().len() > plain + 100);
    assert_eq!(game.allocations(100), 0);
}
