//! A made-up game that uses every stream of a tick, and helpers for reading reels back.

use std::sync::Arc;

use tickreel_protocol::audio::{AudioCommand, Bus, Levels, Source, VoiceId};
use tickreel_protocol::event::{Event, FileContents, FileRead};
use tickreel_protocol::frame::{Blend, Command, FrameBuffer, SpriteLook, SpritePlace};
use tickreel_protocol::glam::{Vec2, uvec2, vec2};
use tickreel_protocol::resource::{
    ListData, Resource, ResourceOp, Sampling, SoundData, TextureData, TextureSource,
};
use tickreel_protocol::wire::{Array, Blob, Items};
use tickreel_protocol::{
    Camera2d, Color, Handle, Id, Rect, Request, Sound, Texture, Tick, TickRecord,
};
use tickreel_reel::{Header, Reel, ReelError, ReelWriter, Snapshot};

const fn id(index: u32) -> Id {
    Id {
        index,
        generation: 0,
    }
}

pub(crate) fn header() -> Header {
    Header::new("Sample \"game\"", 60).with_arguments(["--count", "3"])
}

/// Bytes that do not compress.
pub(crate) fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    blake3::Hasher::new()
        .update(&seed.to_le_bytes())
        .finalize_xof()
        .fill(&mut bytes);
    bytes
}

pub(crate) fn image(index: u32, side: u32, pixels: Blob) -> ResourceOp {
    let data = TextureData {
        size: uvec2(side, side),
        sampling: Sampling::LINEAR,
        source: TextureSource::Image { pixels },
    };
    ResourceOp::Create {
        id: id(index),
        resource: Resource::Texture { data },
    }
}

pub(crate) fn places(tick: u64, count: usize) -> Vec<SpritePlace> {
    let at = |index: usize, tick: f32| {
        let start = vec2((index * 7919 % 800) as f32, (index * 104_729 % 600) as f32);
        start + vec2((index % 97) as f32 / 53.0, (index % 89) as f32 / -47.0) * tick
    };
    let place = |index| SpritePlace {
        before: at(index, tick as f32 - 1.0),
        now: at(index, tick as f32),
        tint: Color::WHITE,
    };
    (0..count).map(place).collect()
}

fn sprites(places: &[SpritePlace]) -> Command<'_> {
    let look = SpriteLook {
        texture: Some(Texture::from_id(id(0))),
        uv: Rect::UNIT,
        quad: Rect::new(-8.0, -8.0, 16.0, 16.0),
        angle: 0.0.into(),
        transposed: false,
        blend: Blend::Alpha,
    };
    Command::Sprites {
        look,
        places: Items::new(places),
    }
}

pub(crate) fn frame(tick: u64, places: &[SpritePlace]) -> Arc<FrameBuffer> {
    let mut frame = FrameBuffer::with_capacity(512 + size_of_val(places));
    let camera = Camera2d::at(vec2(160.0, 120.0)).into();
    let label = "x".repeat(tick as usize % 5);
    frame
        .push(&Command::Canvas {
            viewport: Rect::new(0.0, 0.0, 320.0, 240.0),
            camera,
        })
        .unwrap();
    if tick % 7 == 3 {
        frame.push(&Command::Layer { order: -1 }).unwrap();
    }
    for command in [
        Command::PushLabel { name: &label },
        Command::PopLabel,
        Command::PushLabel { name: "swarm" },
        sprites(places),
        Command::PopLabel,
    ] {
        frame.push(&command).unwrap();
    }
    Arc::new(frame)
}

/// Ticks with a pause from 20 to 24, in which the frame is repeated.
pub(crate) fn game(ticks: u64) -> Vec<TickRecord> {
    let hum = SoundData {
        sample_rate: 8000,
        channels: 1,
        samples: Array::new(&[0.25; 9000]),
    };
    let mut records = Vec::<TickRecord>::new();
    for tick in 0..ticks {
        let mut record = TickRecord {
            tick: Tick(tick),
            frame: frame(tick, &places(tick, 3 + tick as usize / 9 % 3)),
            ..TickRecord::default()
        };
        if tick == 0 {
            let file = FileRead {
                path: "hero.png".into(),
                contents: FileContents::Bytes {
                    bytes: noise(1, 100).into(),
                },
            };
            record.events = vec![
                Event::Started {
                    seed: 7,
                    tick_rate: 60,
                },
                Event::Resized {
                    size: uvec2(320, 240),
                    scale: 1.0,
                },
                Event::Read { file },
            ];
            let mut list = FrameBuffer::with_capacity(256);
            list.push(&sprites(&places(0, 2))).unwrap();
            record.resources = vec![
                image(0, 8, noise(0, 256).into()),
                ResourceOp::Name {
                    id: id(0),
                    name: "hero <1>".into(),
                },
                ResourceOp::Create {
                    id: id(1),
                    resource: Resource::Sound { data: hum.clone() },
                },
                ResourceOp::Create {
                    id: id(2),
                    resource: Resource::List {
                        data: ListData {
                            in_scene: false,
                            commands: list[..].into(),
                        },
                    },
                },
            ];
        } else if tick % 40 == 10 {
            let source = Source::Clip {
                sound: Sound::from_id(id(1)),
                data: hum.clone(),
            };
            let levels = Levels::default();
            let voice = VoiceId { serial: tick };
            record.events.push(Event::PointerDown {
                pointer: 0,
                position: Vec2::splat(tick as f32),
            });
            record.audio.push(AudioCommand::Play {
                voice,
                source,
                bus: Bus::EFFECTS,
                levels,
                looping: false,
                priority: 0,
                start: 0,
                fade: 0,
            });
            record.requests.push(Request::Marker {
                text: format!("tap\n{tick}"),
            });
            let texture = Texture::from_id(id(0));
            let pixels = noise(tick, 4).into();
            record.resources.push(ResourceOp::WriteTexture {
                texture,
                origin: uvec2(1, 1),
                size: uvec2(1, 1),
                pixels,
            });
        } else if (20..25).contains(&tick) {
            record.frame = records[19].frame.clone();
        }
        records.push(record);
    }
    records
}

pub(crate) fn write(records: &[TickRecord]) -> Vec<u8> {
    let mut writer = ReelWriter::new(Vec::new(), &header(), Snapshot::default()).unwrap();
    records
        .iter()
        .for_each(|record| writer.tick(record).unwrap());
    writer.finish().unwrap()
}

pub(crate) fn open(bytes: &[u8]) -> Reel {
    Reel::from_bytes("sample.reel", bytes.to_vec()).unwrap()
}

pub(crate) fn rest(reel: &mut Reel) -> Result<Vec<TickRecord>, ReelError> {
    std::iter::from_fn(|| reel.next_tick().map(Option::<&_>::cloned).transpose()).collect()
}

pub(crate) fn state_after(records: &[TickRecord]) -> Snapshot {
    let mut state = Snapshot::default();
    records.iter().for_each(|record| state.apply(record, 60));
    state
}

#[track_caller]
pub(crate) fn assert_same_state(left: &Snapshot, right: &Snapshot) {
    assert_eq!(
        (left.tick, left.size, &left.audio),
        (right.tick, right.size, &right.audio)
    );
    assert_eq!(left.ledger.to_ops(), right.ledger.to_ops());
}

/// The settings for a property test: seeded, with `PROPTEST_CASES` to make it search for longer.
pub(crate) fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
