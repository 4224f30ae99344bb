//! The lantern's pixel art and sounds.

use tickreel::prelude::*;
use tickreel::sprite::{Animation, Pose, Sheet, SheetData};

use crate::synth::{Wave, tune};

pub(super) const CELL: u32 = 16;

/// Two frames each of the keeper, a shade, and a brazier that is cold and then alight.
const FIGURES: [&str; 12] = [
    "....hhhh........hhhh......................................ff.........f..",
    "...hhhhhh......hhhhhh.......ssss.........................ffff......fff..",
    "..hhhhhhhh....hhhhhhhh.....ssssss.......ssss............fflff.....fflff.",
    "...hkkkkh......hkkkkh.....ssssssss.....ssssss...........flllf.....flllf.",
    "...kkdkdk......kkdkdk.....ssessess....ssssssss.....dd....fllf......fllf.",
    "...hkkkkh.i....hkkkkh.i...ssessess....ssessess..iiiiiiiiiiiiiiiiiiiiiiii",
    "..hhhhhhhill..hhhhhhhill..ssssssss....ssessess...iiiiii..iiiiii..iiiiii.",
    "..hhhhhhkill..hhhhhhkill..ssssssss....ssssssss....iiii....iiii....iiii..",
    "..hhhhhh..ii..hhhhhh..ii..ssssssss....ssssssss.....ii......ii......ii...",
    "..hhhhhh......hhhhhh......ssssssss....ssssssss.....ii......ii......ii...",
    "...d..d.......d....d......s.ss.s.s....ss.ss.ss....iiii....iiii....iiii..",
    "...dd.dd......dd...dd.....s..s...s.....s..s..s...iiiiii..iiiiii..iiiiii.",
];

#[derive(Debug)]
pub(super) struct Art {
    pub(super) keeper: Animation,
    pub(super) shade: Animation,
    pub(super) cold: Animation,
    pub(super) alight: Animation,
    pub(super) throw: Sound,
    pub(super) hit: Sound,
    pub(super) kindle: Sound,
}

impl Art {
    pub(super) fn new(cx: &mut Context) -> Result<Self> {
        let figures = cx.texture(
            &Image::from_fn(uvec2(48, 12), figures_pixel),
            Sampling::NEAREST,
        )?;
        let braziers = Image::from_fn(uvec2(24, 12), |at| figures_pixel(at + uvec2(48, 0)));
        let braziers = Sheet::new(
            cx,
            SheetData::grid(braziers, uvec2(8, 12)),
            Sampling::NEAREST,
        )?;
        let walk = |first: f32, seconds| {
            let pose = |frame: f32| {
                let sprite =
                    Sprite::new(figures).region(Rect::new((first + frame) * 12.0, 0.0, 12.0, 12.0));
                Pose::new(sprite.pivot(vec2(0.5, 0.75)), seconds)
            };
            [0.0, 1.0].map(pose).into_iter().collect()
        };
        Ok(Self {
            keeper: walk(0.0, 0.14),
            shade: walk(2.0, 0.25),
            cold: braziers.sprite(0)?.into(),
            alight: braziers.sequence(1..3, 0.12)?,
            throw: tune(cx, "throw", Wave::Square, &[12.0], 0.07, -10.0)?,
            hit: tune(cx, "hit", Wave::Noise, &[20.0], 0.2, -20.0)?,
            kindle: tune(cx, "kindle", Wave::Bell, &[0.0, 7.0, 12.0], 0.2, 0.0)?,
        })
    }
}

fn figures_pixel(at: UVec2) -> Color {
    Color::hex(match FIGURES[at.y as usize].as_bytes()[at.x as usize] {
        b'h' => 0xc8443c,
        b'k' => 0xf4cfa0,
        b'd' => 0x2a2030,
        b'i' => 0x8a8496,
        b'l' => 0xfff2a8,
        b'f' => 0xff8c2e,
        b's' => 0x6a58b8,
        b'e' => 0xffffff,
        _ => return Color::TRANSPARENT,
    })
}

/// Sixteen hedges, numbered by the sides that they join, then three lawns and a bog.
pub(super) fn ground() -> Image {
    let mut random = Random::new(5);
    Image::from_fn(uvec2(20 * CELL, CELL), |at| {
        let tile = at.x / CELL;
        let [x, y] = [at.x % CELL, at.y];
        let grain = random.unit();
        let open = |side: u32| tile & side == 0;
        let rim = [(1, y), (2, 15 - x), (4, 15 - y), (8, x)]
            .into_iter()
            .filter(|it| open(it.0));
        Color::hex(match tile {
            19 => {
                if grain > 0.93 {
                    0x7fa8b0
                } else {
                    0x3c5a66
                }
            }
            18 if grain > 0.98 => 0xe8d8f0,
            16.. => {
                if grain > 0.88 {
                    0x8a9a60
                } else {
                    0x788a58
                }
            }
            _ if rim.clone().any(|it| it.1 == 0) => 0x14261c,
            _ if open(4) && y > 9 => {
                if grain > 0.7 {
                    0x1c3a28
                } else {
                    0x244830
                }
            }
            _ if open(1) && y == 1 || grain > 0.85 => 0x58a050,
            _ => {
                if grain < 0.25 {
                    0x2e6a3c
                } else {
                    0x3a7e44
                }
            }
        })
    })
}

/// A yew, two cells tall.
pub(super) fn tree() -> Image {
    let mut random = Random::new(9);
    Image::from_fn(uvec2(CELL, CELL * 2), |at| {
        let across = (at.x as f32 - 7.5).abs();
        let width = (at.y as f32 * 0.2 + (at.y % 8) as f32 * 0.45 + 0.6).min(8.0);
        match at.y {
            24.. if across < 2.0 => Color::hex(0x5a3c2c),
            ..24 if across < width => Color::hex(if random.chance(0.3) || at.x > 10 {
                0x1e5040
            } else {
                0x2e7454
            }),
            _ => Color::TRANSPARENT,
        }
    })
}
