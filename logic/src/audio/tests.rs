//! The game's sound calls, checked by the commands that they give.

use glam::{Vec3, vec3};
use tickreel_protocol::audio::AudioCommand;
use tickreel_protocol::resource::{Ledger, Resource, ResourceOp, SoundData};
use tickreel_protocol::wire::Array;
use tickreel_protocol::{Handle, Id, Sound, Tick};

use super::*;

/// Two sounds of a tenth of a second.
struct Rig {
    playback: Playback,
    ledger: Ledger,
    tick: Tick,
    commands: Vec<AudioCommand>,
}

fn sound(index: u32) -> Sound {
    Sound::from_id(Id {
        index,
        generation: 0,
    })
}

impl Rig {
    fn new() -> Self {
        let mut ledger = Ledger::default();
        for index in 0..2 {
            let data = SoundData {
                sample_rate: 44_100,
                channels: 1,
                samples: Array::new(&[0.0; 4410]),
            };
            ledger
                .apply(&ResourceOp::Create {
                    id: sound(index).id(),
                    resource: Resource::Sound { data },
                })
                .unwrap();
        }
        Self {
            playback: Playback::default(),
            ledger,
            tick: Tick(0),
            commands: Vec::with_capacity(16),
        }
    }

    fn audio(&mut self) -> Audio<'_> {
        Audio::new(&mut self.playback, &self.ledger)
    }

    fn step(&mut self, paused: bool) -> &[AudioCommand] {
        self.commands.clear();
        self.playback
            .end_tick(self.tick, 60, paused, &mut self.commands);
        self.tick = self.tick.next();
        &self.commands
    }

    fn ticks_until_end(&mut self, voice: VoiceId) -> usize {
        (0..100)
            .take_while(|_| self.audio().is_playing(voice) && self.step(false).len() < 99)
            .count()
    }
}

#[test]
fn a_sound_ends_after_its_length_at_its_pitch() {
    for (play, ticks) in [
        (Play::new(sound(0)), 6),
        (Play::new(sound(0)).pitch(0.5), 12),
        (Play::new(sound(0)).skip(0.05), 3),
    ] {
        let mut rig = Rig::new();
        let voice = rig.audio().play(play.clone()).unwrap();
        assert_eq!(rig.ticks_until_end(voice), ticks, "{play:?}");
    }
}

#[test]
fn sounds_wait_while_the_game_is_paused() {
    let mut rig = Rig::new();
    let voice = rig.audio().play(sound(0)).unwrap();
    assert_eq!(
        rig.step(true).last(),
        Some(&AudioCommand::Suspend { suspended: true })
    );
    for _ in 0..50 {
        assert_eq!(rig.step(true), []);
    }
    assert_eq!(rig.ticks_until_end(voice), 6);
}

#[test]
fn a_channel_keeps_its_loop_and_cross_fades_to_another() {
    let mut rig = Rig::new();
    let first = rig
        .audio()
        .play_on("music", Play::new(sound(0)).looping())
        .unwrap();
    rig.step(false);
    let again = allocation_counter::measure(|| {
        assert_eq!(
            rig.audio().play_on("music", Play::new(sound(0)).looping()),
            Ok(first)
        );
        assert_eq!(rig.step(false), []);
    });
    assert_eq!(again.count_total, 0);
    let second = rig
        .audio()
        .play_on("music", Play::new(sound(1)).looping().fade_in(0.5))
        .unwrap();
    assert!(
        matches!(rig.step(false), [AudioCommand::Play { fade: 24_000, .. }, AudioCommand::Stop { voice, fade: 24_000 }] if *voice == first)
    );
    assert_eq!(rig.audio().channel("music"), Some(second));
}

#[test]
fn a_placed_sound_follows_the_listener() {
    let mut rig = Rig::new();
    let listener = Listener::at(Vec3::ZERO).range(1.0, 4.0);
    rig.audio().set_listener(listener).unwrap();
    let voice = rig
        .audio()
        .play(
            Play::new(sound(0))
                .looping()
                .volume(0.75)
                .at(vec3(2.0, 0.0, 0.0)),
        )
        .unwrap();
    let heard = |rig: &mut Rig| match rig.step(false) {
        [AudioCommand::Play { levels, .. } | AudioCommand::Change { levels, .. }] => {
            Some((levels.volume, levels.pan))
        }
        _ => None,
    };
    assert_eq!(heard(&mut rig), Some((0.25, 1.0)));
    assert_eq!(heard(&mut rig), None);
    rig.audio().set_listener(listener.facing(Vec3::Z)).unwrap();
    assert_eq!(heard(&mut rig), Some((0.25, -1.0)));
    rig.audio()
        .set_position(voice, vec3(0.0, 0.0, 9.0))
        .unwrap();
    assert_eq!(heard(&mut rig), Some((0.0, 0.0)));
}

#[test]
fn bad_input_is_a_named_error_and_sends_nothing() {
    let mut rig = Rig::new();
    assert!(matches!(
        rig.audio().play(sound(7)),
        Err(AudioError::Resource(_))
    ));
    assert_eq!(
        rig.audio().play(Play::new(sound(0)).pitch(f32::NAN)),
        Err(AudioError::NotFinite)
    );
    assert_eq!(
        rig.audio().set_bus_muted(Bus { index: 16 }, true),
        Err(AudioError::NoSuchBus(16))
    );
    assert_eq!(
        rig.audio()
            .set_listener(Listener::default().range(2.0, 1.0)),
        Err(AudioError::BadListener)
    );
    assert_eq!(rig.step(false), []);
}

#[test]
fn a_voices_levels_are_changed_together_within_their_ranges() {
    let mut rig = Rig::new();
    let voice = rig.audio().play(Play::new(sound(0)).looping()).unwrap();
    rig.step(false);
    let levels = Levels {
        volume: 0.5,
        pan: -1.0,
        pitch: 2.0,
    };
    rig.audio()
        .set_levels(
            voice,
            Levels {
                pan: -7.0,
                ..levels
            },
            0.25,
        )
        .unwrap();
    assert!(
        rig.audio()
            .set_levels(
                voice,
                Levels {
                    pan: f32::NAN,
                    ..levels
                },
                0.0
            )
            .is_err()
    );
    assert_eq!(
        rig.step(false),
        [AudioCommand::Change {
            voice,
            levels,
            fade: 12_000
        }]
    );
}
