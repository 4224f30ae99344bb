//! The mixer, checked against tones worked out from their formulas.

use std::f64::consts::TAU;

use tickreel_protocol::audio::{
    AudioCommand, AudioState, Bus, Levels, MAX_VOICES, Source, StreamData, VoiceId, tick_start,
};
use tickreel_protocol::resource::SoundData;
use tickreel_protocol::wire::Array;
use tickreel_protocol::{Handle, Id, Sound, Tick};

use super::live::{self, MAX_WAIT};
use super::rate_adapter::RateAdapter;
use super::{AudioOut, Mixer, StereoSample};

fn clip(rate: u32, channels: u8, samples: impl IntoIterator<Item = f32>) -> Source {
    let data = SoundData {
        sample_rate: rate,
        channels,
        samples: Array::new(&Vec::from_iter(samples)),
    };
    Source::Clip {
        sound: Sound::from_id(Id {
            index: 0,
            generation: 0,
        }),
        data,
    }
}

fn tone(rate: u32, hertz: f64, frames: u32) -> Source {
    clip(
        rate,
        1,
        (0..frames).map(|i| 0.5 * (TAU * hertz * f64::from(i) / f64::from(rate)).sin() as f32),
    )
}

fn constant(value: f32) -> Source {
    clip(48_000, 1, [value; 100])
}

fn start(id: u64, source: &Source, levels: Levels, looping: bool, priority: u8) -> AudioCommand {
    let voice = VoiceId { serial: id };
    let source = source.clone();
    AudioCommand::Play {
        voice,
        source,
        bus: Bus::EFFECTS,
        levels,
        looping,
        priority,
        start: 0,
        fade: 0,
    }
}

fn play_loop(id: u64, source: &Source) -> AudioCommand {
    start(id, source, Levels::default(), true, 0)
}

fn mix(
    mixer: &mut Mixer,
    ticks: std::ops::Range<u64>,
    script: &[(u64, AudioCommand)],
) -> Vec<StereoSample> {
    let mut all = Vec::new();
    let mut out = Vec::new();
    for tick in ticks {
        let due: Vec<_> = script
            .iter()
            .filter(|(at, _)| *at == tick)
            .map(|(_, c)| c.clone())
            .collect();
        mixer.mix_tick(Tick(tick), 60, &due, &mut out);
        all.extend(&out);
    }
    all
}

fn left(ticks: u64, script: &[(u64, AudioCommand)]) -> Vec<f32> {
    mix(&mut Mixer::default(), 0..ticks, script)
        .iter()
        .map(|sample| sample[0])
        .collect()
}

/// What remains, in dB below the tone, once the best-fitting tone of `cycles` a sample is taken away.
fn distortion(samples: &[f32], cycles: f64) -> f64 {
    let angle = |i: usize| TAU * cycles * i as f64;
    let part = |wave: fn(f64) -> f64| {
        let sum: f64 = samples
            .iter()
            .enumerate()
            .map(|(i, &s)| f64::from(s) * wave(angle(i)))
            .sum();
        2.0 * sum / samples.len() as f64
    };
    let sin = part(f64::sin);
    let cos = part(f64::cos);
    let rest = |(i, &s): (usize, &f32)| {
        (f64::from(s) - sin * angle(i).sin() - cos * angle(i).cos()).powi(2)
    };
    let noise = samples.iter().enumerate().map(rest).sum::<f64>() / samples.len() as f64;
    10.0 * (noise / ((sin * sin + cos * cos) / 2.0)).log10()
}

fn largest_step(samples: &[f32]) -> f32 {
    samples
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).abs())
        .fold(0.0, f32::max)
}

#[test]
fn sound_starts_on_the_first_sample_of_its_tick_and_is_unchanged() {
    let source = clip(48_000, 2, [0.25, -0.5, 0.125, 0.75]);
    let out = mix(
        &mut Mixer::default(),
        0..4,
        &[(3, start(1, &source, Levels::default(), false, 0))],
    );
    assert_eq!(
        out[2399..2403],
        [[0.0, 0.0], [0.25, -0.5], [0.125, 0.75], [0.0, 0.0]]
    );
}

#[test]
fn loop_is_sample_exact() {
    let samples: Vec<f32> = (0..37).map(|i| i as f32 / 64.0).collect();
    let out = left(5, &[(0, play_loop(1, &clip(48_000, 1, samples.clone())))]);
    assert!(out.iter().eq(samples.iter().cycle().take(4000)));
}

#[test]
fn resampled_tones_keep_distortion_under_80_db_across_loop_joins() {
    let cases = [
        (44_100, 1000.0, 1.0),
        (44_100, 12_000.0, 1.0),
        (8_000, 2000.0, 1.0),
        (96_000, 5000.0, 1.0),
        (22_050, 440.0, 1.5),
        (48_000, 1000.0, 4.0),
        (48_000, 100.0, 16.0),
    ];
    for (rate, hertz, pitch) in cases {
        let levels = Levels {
            pitch,
            ..Levels::default()
        };
        let out = left(
            30,
            &[(0, start(1, &tone(rate, hertz, rate / 10), levels, true, 0))],
        );
        let level = distortion(&out, hertz * f64::from(pitch) / 48_000.0);
        assert!(
            level < -80.0,
            "{hertz} Hz at {rate} Hz and pitch {pitch}: {level:.1} dB"
        );
    }
}

#[test]
fn tone_above_the_mix_s_range_is_removed_instead_of_folding_down() {
    let out = left(6, &[(0, play_loop(1, &tone(96_000, 40_000.0, 9600)))]);
    assert!(out.iter().all(|sample| sample.abs() < 1e-4));
}

#[test]
fn no_change_clicks_and_each_reaches_its_level() {
    let voice = VoiceId { serial: 1 };
    let bus = Bus::EFFECTS;
    let changes = [
        (AudioCommand::Stop { voice, fade: 0 }, 0.0),
        (
            AudioCommand::StopBus {
                bus: Bus::MASTER,
                fade: 0,
            },
            0.0,
        ),
        (
            AudioCommand::Change {
                voice,
                levels: Levels {
                    volume: 0.5,
                    ..Levels::default()
                },
                fade: 0,
            },
            0.4,
        ),
        (
            AudioCommand::Change {
                voice,
                levels: Levels {
                    pan: 0.75,
                    ..Levels::default()
                },
                fade: 0,
            },
            0.2,
        ),
        (
            AudioCommand::BusVolume {
                bus,
                volume: 0.25,
                fade: 0,
            },
            0.2,
        ),
        (AudioCommand::BusMute { bus, muted: true }, 0.0),
        (
            AudioCommand::BusMute {
                bus: Bus::MUSIC,
                muted: true,
            },
            0.8,
        ),
        (
            AudioCommand::BusPause {
                bus: Bus::MASTER,
                paused: true,
            },
            0.0,
        ),
        (AudioCommand::Suspend { suspended: true }, 0.0),
    ];
    for (change, level) in changes {
        let out = left(3, &[(0, play_loop(1, &constant(0.8))), (1, change.clone())]);
        assert!(
            largest_step(&out) < 0.004,
            "{change:?} steps by {}",
            largest_step(&out)
        );
        assert_eq!(
            (out[799], out[1040], out[2399]),
            (0.8, level, level),
            "{change:?}"
        );
    }
}

#[test]
fn pause_holds_a_voice_where_mute_lets_it_run_on() {
    let slope = clip(48_000, 1, (0..8192).map(|i| i as f32 / 8192.0));
    let position_after =
        |off, on| left(6, &[(0, play_loop(1, &slope)), (1, off), (4, on)])[4000] * 8192.0;
    let mute = |muted| AudioCommand::BusMute {
        bus: Bus::EFFECTS,
        muted,
    };
    let pause = |suspended| AudioCommand::Suspend { suspended };
    assert_eq!(position_after(mute(true), mute(false)), 4000.0);
    assert_eq!(
        position_after(pause(true), pause(false)),
        4000.0 - 2400.0 + 240.0
    );
}

#[test]
fn oldest_voice_of_the_lowest_priority_gives_way() {
    let hum = constant(0.001);
    let voice = |id, priority| (0, start(id, &hum, Levels::default(), true, priority));
    let mut script: Vec<_> = (0..MAX_VOICES as u64)
        .map(|id| voice(id, if id < 2 { 9 } else { 5 }))
        .collect();
    script.extend([voice(1000, 4), voice(1001, 5)]);
    let mut mixer = Mixer::default();
    mix(&mut mixer, 0..1, &script);
    let playing =
        [0, 1, 2, 3, 1000, 1001].map(|id| mixer.state().voice(VoiceId { serial: id }).is_some());
    assert_eq!(playing, [true, true, false, true, false, true]);
    assert_eq!(mixer.state().voices().len(), MAX_VOICES);
}

#[test]
fn limiter_scales_a_loud_mix_without_bending_it() {
    let loud = Levels {
        volume: 8.0,
        ..Levels::default()
    };
    let out = left(
        30,
        &[(0, start(1, &tone(48_000, 100.0, 480), loud, true, 0))],
    );
    assert_eq!(out.iter().copied().fold(0.0, f32::max), 1.0);
    assert!(distortion(&out[4800..], 100.0 / 48_000.0) < -80.0);
}

#[test]
fn hostile_values_leave_the_mix_finite() {
    let bad = Levels {
        volume: f32::INFINITY,
        pan: f32::NAN,
        pitch: -1.0,
    };
    let fast = Levels {
        pitch: f32::MAX,
        ..Levels::default()
    };
    let sources = [
        clip(0, 1, [1.0]),
        clip(u32::MAX, 7, [f32::NAN; 30]),
        clip(44_100, 0, [1.0]),
        clip(44_100, 2, []),
    ];
    for (source, levels) in sources
        .iter()
        .flat_map(|source| [(source, bad), (source, fast)])
    {
        for looping in [false, true] {
            let out = left(2, &[(0, start(1, source, levels, looping, 0))]);
            assert!(out.iter().all(|sample| sample.abs() <= 1.0));
        }
    }
}

#[test]
fn mixer_restored_mid_fade_gives_the_same_bits_as_playing_through() {
    let levels = Levels {
        volume: 0.3,
        pan: -0.5,
        pitch: 1.37,
    };
    let script = [
        (1, play_loop(1, &tone(44_100, 440.0, 3000))),
        (2, start(2, &tone(22_050, 300.0, 9000), levels, false, 0)),
        (
            4,
            AudioCommand::Change {
                voice: VoiceId { serial: 1 },
                levels,
                fade: 9000,
            },
        ),
    ];
    let whole = mix(&mut Mixer::default(), 0..30, &script);
    let mut state = AudioState::default();
    for tick in 0..7 {
        let due: Vec<_> = script
            .iter()
            .filter(|(at, _)| *at == tick)
            .map(|(_, c)| c.clone())
            .collect();
        state.fold(Tick(tick), 60, &due);
    }
    let mut restored = Mixer::default();
    restored.restore(&state);
    assert_eq!(mix(&mut restored, 7..30, &script), whole[5600..]);
}

#[test]
fn device_at_another_rate_gets_a_clean_tone() {
    for rate in [44_100, 96_000, 16_000] {
        let mut adapter = RateAdapter::new(rate);
        let mut at = 0.0;
        let mut out = vec![[0.0; 2]; rate as usize / 10];
        for buffer in out.chunks_mut(333) {
            adapter.fill(buffer, |mix| {
                for sample in mix {
                    *sample = [(TAU * at / 48.0).sin() as f32; 2];
                    at += 1.0;
                }
            });
        }
        let right: Vec<f32> = out.iter().map(|sample| sample[1]).collect();
        assert!(
            distortion(&right, 1000.0 / f64::from(rate)) < -80.0,
            "{rate} Hz"
        );
    }
}

/// Plays a one-sample blip each tick, with `device_samples` passing for each, and gives for every
/// blip heard the device's sample at which it was sent and at which it sounded.
fn blips(device_samples: impl Fn(u64) -> usize) -> Vec<(usize, usize)> {
    let (mut feeder, mut mixer) = live::connect();
    let blip = clip(48_000, 1, [1.0 / 1024.0]);
    let state = AudioState::default();
    let mut out = Vec::new();
    let mut sent = Vec::new();
    let mut now = 0;
    feeder.feed(0, &state, &[]);
    mixer.fill(&mut [[0.0; 2]; 512]);
    for tick in 0..306 {
        if tick < 300 {
            feeder.feed(
                tick_start(Tick(tick), 60),
                &state,
                &[start(tick, &blip, Levels::default(), false, 0)],
            );
            sent.push(now);
        }
        now += device_samples(tick);
        while out.len() < now {
            let mut buffer = [[0.0; 2]; 512];
            mixer.fill(&mut buffer);
            out.extend(buffer);
        }
    }
    let heard = out
        .iter()
        .enumerate()
        .flat_map(|(at, s)| std::iter::repeat_n(at, (s[0] * 1024.0) as usize));
    let pairs: Vec<_> = sent.into_iter().zip(heard).collect();
    assert_eq!(pairs.len(), 300, "every blip is heard");
    pairs
}

#[test]
fn live_sounds_keep_the_spacing_of_their_ticks() {
    let heard = blips(|tick| [700, 900][tick as usize % 2]);
    assert!(
        heard[20..]
            .windows(2)
            .all(|pair| pair[1].1 - pair[0].1 == 800)
    );
}

#[test]
fn live_latency_stays_bounded_through_drift_and_stalls() {
    let clocks: [fn(u64) -> usize; 4] = [
        |_| 760,
        |_| 840,
        |tick| if tick == 50 { 96_000 } else { 800 },
        |tick| if (50..150).contains(&tick) { 0 } else { 800 },
    ];
    for clock in clocks {
        let worst = blips(clock).iter().map(|(sent, heard)| heard - sent).max();
        assert!(worst <= Some(MAX_WAIT as usize + 1024), "{worst:?}");
    }
}

#[test]
fn stalled_callback_catches_up_from_the_state() {
    let (mut feeder, mut mixer) = live::connect();
    let mut state = AudioState::default();
    let mut out = [[0.0; 2]; 800];
    for tick in 0..6010 {
        let command = match tick {
            5999 => play_loop(1, &constant(0.5)),
            _ => AudioCommand::BusMute {
                bus: Bus::MUSIC,
                muted: true,
            },
        };
        feeder.feed(
            tick_start(Tick(tick), 60),
            &state,
            std::slice::from_ref(&command),
        );
        state.fold(Tick(tick), 60, &[command]);
        if tick >= 6000 {
            mixer.fill(&mut out);
        }
    }
    assert_eq!(out[799], [0.5; 2]);
}

#[test]
fn callback_neither_allocates_nor_frees() {
    let (mut feeder, mut mixer) = live::connect();
    let state = AudioState::default();
    let mut out = [[0.0; 2]; 800];
    for tick in 0..20 {
        // The callback is left holding the only reference to each of these sounds.
        let plays: Vec<_> = (0..300)
            .map(|id| start(id, &tone(44_100, 440.0, 99), Levels::default(), false, 0))
            .collect();
        let sent =
            allocation_counter::measure(|| feeder.feed(tick_start(Tick(tick), 60), &state, &plays));
        drop(plays);
        let mixed = allocation_counter::measure(|| mixer.fill(&mut out));
        assert_eq!(
            (sent.count_total, mixed.count_total, mixed.count_current),
            (0, 0, 0)
        );
    }
}

#[test]
fn wav_appears_when_finished_and_holds_the_mix() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mix.wav");
    let mut out = AudioOut::new(70).with_wav(&path).unwrap();
    for tick in 0..7 {
        out.play(
            Tick(tick),
            &if tick == 1 {
                vec![play_loop(1, &constant(0.25))]
            } else {
                vec![]
            },
        );
    }
    assert!(!path.exists());
    out.finish().unwrap();
    let samples: Vec<i16> = hound::WavReader::open(&path)
        .unwrap()
        .samples()
        .map(Result::unwrap)
        .collect();
    assert_eq!(samples.len(), 2 * 4800);
    assert_eq!(samples[2 * 684..2 * 686], [0, 0, 8192, 8192]);
}

#[test]
fn music_that_cannot_be_decoded_gives_an_error_and_no_silent_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mix.wav");
    let data = StreamData {
        file: b"MThd"[..].into(),
        sound_font: Some(b"RIFF"[..].into()),
        sample_rate: 48_000,
        frames: 48_000,
    };
    let mut out = AudioOut::new(60).with_wav(&path).unwrap();
    out.play(Tick(0), &[play_loop(1, &Source::Stream { data })]);
    let error = out.finish().unwrap_err().to_string();
    assert!(error.contains("its music cannot play"), "{error}");
    assert!(!path.exists());
}
