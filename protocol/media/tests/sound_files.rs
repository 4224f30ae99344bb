//! Decoding sound files. The compressed fixtures hold a quarter of a second of a 440 Hz tone at an
//! eighth of full scale, made by `ffmpeg -f lavfi -i sine=440:44100:d=0.25 tone.EXT`.

use proptest::prelude::*;
use tickreel_media::sound::{DecodeSoundError, decode_sound};

const FILES: [(&str, &[u8], f32); 3] = [
    ("FLAC", include_bytes!("fixtures/tone.flac"), 1e-4),
    ("Vorbis", include_bytes!("fixtures/tone.ogg"), 0.004),
    ("MP3", include_bytes!("fixtures/tone.mp3"), 0.008),
];

fn wav(rate: u32, channels: u16, samples: &[i16]) -> Vec<u8> {
    let data = samples.len() as u32 * 2;
    let block = channels * 2;
    let format = [
        &1u16.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &[16, 0],
    ];
    [
        &b"RIFF"[..],
        &(36 + data).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.concat(),
        b"data",
        &data.to_le_bytes(),
        bytemuck::cast_slice(samples),
    ]
    .concat()
}

fn samples(file: &[u8]) -> Vec<f32> {
    decode_sound(file)
        .unwrap()
        .data
        .samples
        .items()
        .iter()
        .collect()
}

#[test]
fn each_format_gives_the_tone_with_no_padding() {
    for (name, file, tolerance) in FILES {
        let samples = samples(file);
        assert_eq!(samples.len(), 11_025, "{name}");
        let error = |(at, sample): (usize, &f32)| {
            (sample - (at as f32 * 440.0 / 44_100.0 * std::f32::consts::TAU).sin() / 8.0).powi(2)
        };
        let rms = (samples.iter().enumerate().map(error).sum::<f32>() / 11_025.0).sqrt();
        assert!(rms < tolerance, "{name}: {rms}");
    }
}

#[test]
fn wav_is_exact_and_plays_as_far_as_it_goes() {
    let file = wav(22_050, 2, &[16_384, -8192, 0, -32_768]);
    assert_eq!(samples(&file), [0.5, -0.25, 0.0, -1.0]);
    let long = wav(22_050, 1, &[8192; 20_000]);
    assert!((9000..=10_000).contains(&samples(&long[..20_044]).len()));
}

#[test]
fn surround_is_mixed_down_to_its_sides() {
    let rear_left_only = wav(48_000, 6, &[0, 0, 0, 0, 16_384, 0]);
    let sound = decode_sound(&rear_left_only).unwrap();
    assert_eq!((sound.file_channels, sound.data.channels), (6, 2));
    assert!(matches!(samples(&rear_left_only)[..], [left, 0.0] if left > 0.1));
}

#[test]
fn what_is_not_a_sound_says_why() {
    let error = |file: &[u8]| decode_sound(file).unwrap_err();
    assert_eq!(error(b""), DecodeSoundError::UnknownFormat);
    assert_eq!(error(b"just some words"), DecodeSoundError::UnknownFormat);
    assert_eq!(error(&wav(44_100, 1, &[])), DecodeSoundError::Empty);
    assert_eq!(error(&wav(5, 1, &[0])), DecodeSoundError::Rate(5));
    assert!(matches!(
        error(&wav(44_100, 1, &[0])[..30]),
        DecodeSoundError::Damaged { .. }
    ));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_fuzzed_file_is_refused_or_gives_finite_samples(which in 0..4usize, edits in prop::collection::vec((0..200usize, any::<u8>()), 1..4)) {
        let mut file = FILES.get(which).map_or(wav(8000, 2, &[99; 400]), |(_, file, _)| file.to_vec());
        for (at, value) in edits { file[at] = value; }
        if let Ok(sound) = decode_sound(&file) {
            prop_assert!(sound.frames > 0 && sound.data.samples.items().iter().all(f32::is_finite));
        }
    }
}
