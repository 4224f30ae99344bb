//! A tune as a MIDI file, and a SoundFont of one bell to play it on.

use tickreel::math::{TAU, sin};

/// A MIDI file that plays `keys` one after another, each for a fifth of a second.
pub fn score(keys: &[u8]) -> Vec<u8> {
    let mut track = vec![0, 0xff, 0x51, 3, 0x03, 0x0d, 0x40];
    track.extend(
        keys.iter()
            .flat_map(|&key| [0, 0x90, key, 100, 96, 0x80, key, 0]),
    );
    track.extend([0, 0xff, 0x2f, 0]);
    [
        b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk",
        &(track.len() as u32).to_be_bytes()[..],
        &track,
    ]
    .concat()
}

/// A SoundFont whose one instrument loops a single cycle of the A at 440 Hz.
pub fn sound_font() -> Vec<u8> {
    let chunk = |tag: &[u8], parts: &[&[u8]]| {
        [
            tag,
            &(parts.concat().len() as u32).to_le_bytes(),
            &parts.concat(),
        ]
        .concat()
    };
    let words = |words: &[i16]| {
        words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect::<Vec<_>>()
    };
    let named =
        |name: &str, rest: &[i16]| [format!("{name:\0<20}").into_bytes(), words(rest)].concat();
    let phase = |index: i16| f32::from(index) * TAU / 100.0;
    let wave: Vec<_> = (0..400)
        .map(|index| (20_000.0 * sin(phase(index)) + 4000.0 * sin(3.0 * phase(index))) as i16)
        .collect();
    // Each pair is a generator and its value: decay, sustain, release, looping and the sample.
    let generators = [36, 1200, 37, 600, 38, -1200, 54, 1, 53, 0, 0, 0];
    let presets = [
        chunk(
            b"phdr",
            &[
                &named("bell", &[0; 9]),
                &named("EOP", &[0, 0, 1, 0, 0, 0, 0, 0, 0]),
            ],
        ),
        chunk(b"pbag", &[&words(&[0, 0, 1, 0])]),
        chunk(b"pmod", &[&[0; 10]]),
        chunk(b"pgen", &[&words(&[41, 0, 0, 0])]),
        chunk(b"inst", &[&named("bell", &[0]), &named("EOI", &[1])]),
        chunk(b"ibag", &[&words(&[0, 0, 5, 0])]),
        chunk(b"imod", &[&[0; 10]]),
        chunk(b"igen", &[&words(&generators)]),
        chunk(
            b"shdr",
            &[
                &named(
                    "bell",
                    &[
                        0,
                        0,
                        300,
                        0,
                        100,
                        0,
                        200,
                        0,
                        44_000_u16.cast_signed(),
                        0,
                        69,
                        0,
                        1,
                    ],
                ),
                &named("EOS", &[0; 13]),
            ],
        ),
    ];
    let about = chunk(
        b"LIST",
        &[
            b"INFO",
            &chunk(b"ifil", &[&words(&[2, 1])]),
            &chunk(b"INAM", &[b"Bell\0\0"]),
        ],
    );
    let samples = chunk(b"LIST", &[b"sdta", &chunk(b"smpl", &[&words(&wave)])]);
    chunk(
        b"RIFF",
        &[
            b"sfbk",
            &about,
            &samples,
            &chunk(b"LIST", &[b"pdta", &presets.concat()]),
        ],
    )
}
