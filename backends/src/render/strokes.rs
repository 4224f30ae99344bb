//! The order in which a canvas's draws, and the single sprites of its batches, are painted.

use tickreel_protocol::frame::{Command, SpriteRecord};

use super::plan::{Draw, Shape};

/// A whole draw, or one sprite of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Stroke {
    key: u64,
    pub(super) draw: u32,
    sprite: u32,
}

const WHOLE: u32 = u32::MAX;
/// With fewer strokes than this, comparing them is quicker than counting.
const FEW: usize = 256;

impl Stroke {
    #[inline]
    pub(super) fn sprite(self) -> Option<usize> {
        (self.sprite != WHOLE).then_some(self.sprite as usize)
    }
}

#[derive(Default)]
pub(super) struct Strokes {
    strokes: Vec<Stroke>,
    spare: Vec<Stroke>,
}

impl Strokes {
    /// By layer, then by depth, and then as written.
    pub(super) fn order(&mut self, draws: &[Draw<'_>]) -> &[Stroke] {
        self.strokes.clear();
        self.strokes.reserve(FEW);
        let own_key = |sprite: SpriteRecord| key(sprite.layer, sprite.depth);
        for (each, draw) in draws.iter().zip(0..) {
            let key = match each.shape {
                Shape::Command(Command::SpriteBatch {
                    level: false,
                    sprites,
                    ..
                }) => {
                    let stroke = |(sprite, key)| Stroke {
                        key,
                        draw,
                        sprite: sprite as u32,
                    };
                    self.strokes
                        .extend(sprites.iter().map(own_key).enumerate().map(stroke));
                    continue;
                }
                Shape::Command(Command::SpriteBatch { sprites, .. }) => {
                    sprites.at(0).map_or(0, own_key)
                }
                _ => key(each.layer, each.depth),
            };
            self.strokes.push(Stroke {
                key,
                draw,
                sprite: WHOLE,
            });
        }
        if self.strokes.len() < FEW {
            self.strokes
                .sort_unstable_by_key(|it| (it.key, it.draw, it.sprite));
        } else if !self.strokes.is_sorted_by_key(|it| it.key) {
            self.sort_by_counting();
        }
        &self.strokes
    }

    /// A radix sort, over only those bytes in which keys differ.
    fn sort_by_counting(&mut self) {
        let first = self.strokes[0].key;
        let differing = self.strokes.iter().fold(0, |any, it| any | it.key ^ first);
        self.spare.resize(self.strokes.len(), Stroke::default());
        for shift in (0..64)
            .step_by(8)
            .filter(|shift| differing >> shift & 0xff != 0)
        {
            let byte = |stroke: &Stroke| usize::from((stroke.key >> shift) as u8);
            let mut next = [0; 256];
            for stroke in &self.strokes {
                next[byte(stroke)] += 1;
            }
            next.iter_mut()
                .fold(0, |start, count| start + std::mem::replace(count, start));
            for stroke in &self.strokes {
                let place = &mut next[byte(stroke)];
                self.spare[*place] = *stroke;
                *place += 1;
            }
            std::mem::swap(&mut self.strokes, &mut self.spare);
        }
    }
}

/// A number that orders as the pair does.
#[inline]
fn key(layer: i32, depth: f32) -> u64 {
    const SIGN: u32 = 1 << 31;
    // Adding 0 turns -0 into it.
    let bits = (depth + 0.0).to_bits();
    let depth = if bits < SIGN { bits | SIGN } else { !bits };
    u64::from(layer as u32 ^ SIGN) << 32 | u64::from(depth)
}
