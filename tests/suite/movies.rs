//! Movies, beside what ffmpeg makes of them.

use tickreel::testing::picture_difference;

use crate::process::Scratch;

/// Two seconds at 30 frames a second, with B-frames, and a beep that starts after one.
fn film() -> Scratch {
    let dir = Scratch::new();
    dir.ffmpeg("-f lavfi -i testsrc2=s=200x114:r=30:d=2 -f lavfi -i sine=d=1:r=48000,adelay=1000 -c:v libx264 -g 24 -pix_fmt yuv420p -c:a aac -movflags +faststart film.mp4",
    );
    dir
}

#[test]
fn a_movie_shows_ffmpegs_frames_with_its_sound_in_step_and_replays_from_a_small_reel() {
    let dir = film();
    dir.ffmpeg(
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
    dir.ffmpeg("-i live.wav -ac 1 -f s16le live.raw");
    let onset = dir
        .read("live.raw")
        .as_chunks()
        .0
        .iter()
        .position(|&sample| i16::from_le_bytes(sample) > 500)
        .unwrap();
    assert!(
        onset.abs_diff(48_000) < 100,
        "the beep starts within 2 ms of its time, not at sample {onset}"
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

#[test]
fn a_turned_or_stretched_movie_is_shown_upright_with_square_pixels() {
    let dir = film();
    for (change, filter) in [
        ("-metadata:s:v rotate=90", "null"),
        ("-metadata:s:v rotate=180", "null"),
        ("-metadata:s:v rotate=270", "null"),
        ("-aspect 300:114", "scale=300:114:flags=bilinear"),
    ] {
        dir.ffmpeg(&format!("-i film.mp4 -c copy {change} changed.mp4"));
        dir.ffmpeg(&format!(
            "-i changed.mp4 -vf format=rgb24,{filter} -frames:v 1 theirs.png"
        ));
        dir.ok("tickreel view changed.mp4 --native --headless --ticks 1 --screenshot ours.png");
        let [ours, theirs] = ["ours.png", "theirs.png"].map(|name| dir.image(name));
        assert_eq!(ours.size(), theirs.size(), "{change}");
        assert!(picture_difference(&ours, &theirs, 40) < 0.03, "{change}");
    }
}

#[test]
fn a_movies_sound_follows_its_edit_list() {
    let dir = film();
    for (edit, due) in [
        ("-ss 0.5 -i film.mp4", 0.5),
        (
            "-i film.mp4 -itsoffset 0.25 -i film.mp4 -map 0:v -map 1:a",
            1.25,
        ),
    ] {
        dir.ffmpeg(&format!("{edit} -c copy edited.mp4"));
        dir.ok("tickreel view edited.mp4 --gl recording --ticks 90 --audio-out ours.wav");
        let onset = dir
            .sound("ours.wav")
            .iter()
            .position(|&sample| sample > 0.02)
            .unwrap();
        assert!(
            (onset as f32 / 96_000.0 - due).abs() < 0.003,
            "{edit}: {onset}"
        );
    }
}
