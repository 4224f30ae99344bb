//! Keyframes, and the easing between them.

use glam::FloatExt;
use tickreel_logic::math::{PI, Vec2, cos};

#[derive(Debug)]
pub(super) enum Tween {
    Hold,
    /// 0 is linear; down to -1 eases in, up to 1 out, and up to 2 both.
    Strength(f32),
    /// Joined cubic curves from (0, 0) to (1, 1), both included.
    Curve(Vec<Vec2>),
}

impl Tween {
    fn apply(&self, time: f32) -> f32 {
        match *self {
            Self::Hold => 0.0,
            Self::Strength(by) if by < 0.0 => time.lerp(time * time, -by),
            Self::Strength(by) if by <= 1.0 => time.lerp(time * (2.0 - time), by),
            Self::Strength(by) => time.lerp((1.0 - cos(time * PI)) / 2.0, by - 1.0),
            Self::Curve(ref points) => {
                let Some(&[a, b, c, d]) = points
                    .windows(4)
                    .step_by(3)
                    .find(|piece| time <= piece[3].x)
                else {
                    return time;
                };
                let at = |t: f32| {
                    a.lerp(b, t)
                        .lerp(b.lerp(c, t), t)
                        .lerp(b.lerp(c, t).lerp(c.lerp(d, t), t), t)
                };
                let (low, high) = (0..20).fold((0.0_f32, 1.0), |(low, high), _| {
                    let middle = low.midpoint(high);
                    if at(middle).x < time {
                        (middle, high)
                    } else {
                        (low, middle)
                    }
                });
                at(low.midpoint(high)).y
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct Keyframe<T> {
    pub(super) start: f32,
    pub(super) length: f32,
    pub(super) tween: Tween,
    pub(super) value: T,
}

#[derive(Debug)]
pub(super) struct Track<T>(pub(super) Vec<Keyframe<T>>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Track<T> {
    /// The number of the key that holds at `frame`.
    pub(super) fn index(&self, frame: f32) -> Option<usize> {
        self.0
            .partition_point(|key| key.start <= frame)
            .checked_sub(1)
    }

    /// The values on either side of `frame`, and how far it is between them. The last key leads
    /// back to the first.
    pub(super) fn at(&self, frame: f32) -> Option<(&T, &T, f32)> {
        let index = self.index(frame)?;
        let key = &self.0[index];
        let next = &self.0[(index + 1) % self.0.len()];
        let share = if key.length > 0.0 {
            key.tween.apply(((frame - key.start) / key.length).min(1.0))
        } else {
            0.0
        };
        Some((&key.value, &next.value, share))
    }
}
