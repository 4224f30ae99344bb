//! Sound files as tools write them, beside what ffmpeg makes of them.

use tickreel::audio::Music;

use crate::process::Scratch;

const TONE: &str = "-f lavfi -i sine=440:44100:d=1";

/// Checks that as a sound and as music a mono file has this many frames, to within `slack`.
#[track_caller]
fn assert_lasts(dir: &Scratch, name: &str, frames: usize, slack: usize) {
    let found = dir.sound(name).len();
    assert!(found.abs_diff(frames) <= slack, "{name} has {found} frames");
    let music = Music::decode(dir.read(name)).unwrap();
    assert_eq!((music.seconds() * 44_100.0).round() as usize, found);
}

fn distance(ours: &[f32], theirs: &[f32]) -> f32 {
    ours.iter()
        .zip(theirs)
        .map(|(a, b)| (a - b).abs())
        .fold(0.0, f32::max)
}

fn set_word(file: &mut [u8], after: &[u8; 4], offset: usize, value: u32) {
    let at = file.windows(4).position(|it| it == after).unwrap() + 4 + offset;
    file[at..at + 4].copy_from_slice(&value.to_le_bytes());
}

#[test]
fn an_mp3_is_whole_with_no_length_in_its_header_or_one_that_is_too_short() {
    let dir = Scratch::new();
    dir.ffmpeg("-f lavfi -i anoisesrc=d=0.6:r=44100:seed=1,apad=whole_dur=4 -q:a 2 -write_xing 0 fading.mp3");
    dir.ffmpeg("-i fading.mp3 fading.wav");
    assert_lasts(&dir, "fading.mp3", dir.sound("fading.wav").len(), 0);
    dir.ffmpeg(&format!("{TONE} -id3v2_version 0 one.mp3"));
    dir.write("two.mp3", dir.read("one.mp3").repeat(2));
    assert_lasts(&dir, "two.mp3", 88_200, 2400);
}

#[test]
fn every_link_of_a_chained_ogg_is_heard_whatever_its_rate_and_channels() {
    let dir = Scratch::new();
    dir.ffmpeg(&format!("{TONE} first.ogg"));
    for (format, slack) in [("-ar 44100", 0), ("-ar 22050 -ac 2", 2)] {
        dir.ffmpeg(&format!("{TONE} {format} second.ogg"));
        dir.write(
            "chain.ogg",
            ["first.ogg", "second.ogg", "first.ogg"]
                .map(|name| dir.read(name))
                .concat(),
        );
        assert_lasts(&dir, "chain.ogg", 3 * 44_100, slack);
        let middle = &dir.sound("chain.ogg")[50_000..72_050];
        let crossings = middle
            .windows(2)
            .filter(|it| it[0] < 0.0 && it[1] >= 0.0)
            .count();
        assert!(crossings.abs_diff(220) <= 1, "{format}: {crossings}");
    }
}

#[test]
fn adpcm_keeps_its_short_last_block_and_loses_its_padding() {
    let dir = Scratch::new();
    for codec in ["adpcm_ima_wav", "adpcm_ms"] {
        dir.ffmpeg(&format!("{TONE} -c:a {codec} padded.wav"));
        dir.ffmpeg("-i padded.wav plain.wav");
        let padded = dir.sound("plain.wav").len();
        for (stated, frames) in [(44_100, 44_100), (22_050, padded), (90_000, padded)] {
            let mut file = dir.read("padded.wav");
            set_word(&mut file, b"fact", 4, stated);
            dir.write("stated.wav", &file);
            assert_lasts(&dir, "stated.wav", frames, 0);
        }
        let file = dir.read("padded.wav");
        dir.write("short.wav", &file[..file.len() - 100]);
        assert_lasts(&dir, "short.wav", padded - 200, 0);
        assert!(distance(&dir.sound("short.wav"), &dir.sound("plain.wav")) < 0.01);
    }
}

#[test]
fn each_channel_of_surround_vorbis_stays_in_its_place() {
    let dir = Scratch::new();
    let tones = [300, 500, 700, 60, 1100, 1300]
        .map(|pitch| format!("0.2*sin({pitch}*2*PI*t)*gt(mod(t\\,0.3)\\,0.1)"));
    dir.ffmpeg(&format!(
        "-f lavfi -i aevalsrc={}:c=5.1:d=1 -q:a 3 six.ogg",
        tones.join("|")
    ));
    dir.ffmpeg("-i six.ogg -c:a pcm_f32le six.wav");
    let [ours, theirs] = ["six.ogg", "six.wav"].map(|name| dir.sound(name));
    assert_eq!(ours.len(), 88_200);
    assert!(
        distance(&ours, &theirs) < 0.001,
        "{}",
        distance(&ours, &theirs)
    );
}

#[test]
fn a_wav_with_careless_sizes_reads_like_a_clean_one() {
    let dir = Scratch::new();
    dir.ffmpeg(&format!("{TONE} -bitexact clean.wav"));
    let clean = dir.read("clean.wav");
    let length = clean.len() as u32;
    let with_sizes = |riff, data| {
        let mut file = clean.clone();
        set_word(&mut file, b"RIFF", 0, riff);
        set_word(&mut file, b"data", 0, data);
        file
    };
    let mut long_format = [&clean[..36], &[0; 4], &clean[36..]].concat();
    set_word(&mut long_format, b"fmt ", 0, 20);
    for file in [
        with_sizes(length - 16, 88_200),
        with_sizes(length + 99, 90_000),
        with_sizes(0, 0),
        with_sizes(u32::MAX, u32::MAX),
        long_format,
        [&clean[..36], b"note\x01\0\0\0!", &clean[36..]].concat(),
        [&clean[..12], &clean[36..], &clean[12..36]].concat(),
    ] {
        dir.write("careless.wav", &file);
        assert!(
            dir.sound("careless.wav") == dir.sound("clean.wav"),
            "{:?}",
            &file[..48]
        );
    }
}
