//! Choosing a level of quality from the frame rate.

use super::Statistics;

/// Seconds that are ignored after the start and after each change.
const SETTLING: u32 = 2;

/// Lowers the level after 3 seconds in a row under 24 frames a second, and raises it after 10 at 57
/// or more, but never back to a level that proved too heavy. What a level means is up to the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Governor {
    levels: u32,
    level: u32,
    ceiling: u32,
    /// A rate, and for how many seconds.
    lower: (f32, u32),
    raise: (f32, u32),
    /// The second being measured.
    frames: u32,
    elapsed: f32,
    settling: u32,
    slow: u32,
    fast: u32,
}

impl Governor {
    /// `levels` levels from 0, the lightest, starting at `level`.
    pub fn new(levels: u32, level: u32) -> Self {
        let top = levels.max(1) - 1;
        Self {
            levels: top + 1,
            level: level.min(top),
            ceiling: top,
            lower: (24.0, 3),
            raise: (57.0, 10),
            frames: 0,
            elapsed: 0.0,
            settling: SETTLING,
            slow: 0,
            fast: 0,
        }
    }

    /// Lowers after `seconds` in a row under `fps`.
    pub fn lower_below(self, fps: f32, seconds: u32) -> Self {
        Self {
            lower: (fps, seconds.max(1)),
            ..self
        }
    }

    /// Raises after `seconds` in a row at `fps` or more.
    pub fn raise_at(self, fps: f32, seconds: u32) -> Self {
        Self {
            raise: (fps, seconds.max(1)),
            ..self
        }
    }

    /// The level to draw at.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The highest level that it will still try.
    pub fn ceiling(&self) -> u32 {
        self.ceiling
    }

    /// Goes to a level, and forgets which were too heavy.
    pub fn reset(&mut self, level: u32) {
        *self = Self {
            lower: self.lower,
            raise: self.raise,
            ..Self::new(self.levels, level)
        };
    }

    /// Takes in a tick's frames, and returns whether the level has changed.
    pub fn tick(&mut self, statistics: Statistics) -> bool {
        self.frames = self.frames.saturating_add(statistics.frames);
        self.elapsed += statistics.frame_time;
        if self.elapsed < 0.999 {
            return false;
        }
        let fps = std::mem::take(&mut self.frames) as f32 / std::mem::take(&mut self.elapsed);
        if self.settling > 0 {
            self.settling -= 1;
            return false;
        }
        self.slow = if fps < self.lower.0 { self.slow + 1 } else { 0 };
        self.fast = if fps >= self.raise.0 {
            self.fast + 1
        } else {
            0
        };
        if self.slow >= self.lower.1 && self.level > 0 {
            self.level -= 1;
            self.ceiling = self.level;
        } else if self.fast >= self.raise.1 && self.level < self.ceiling {
            self.level += 1;
        } else {
            return false;
        }
        self.settling = SETTLING;
        self.slow = 0;
        self.fast = 0;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostics::frames_of;

    #[test]
    fn it_climbs_until_a_level_is_too_heavy_and_then_stays_below_it() {
        let mut governor = Governor::new(4, 1);
        let mut changes = Vec::new();
        let mut seconds = 0.0_f32;
        while seconds < 120.0 {
            let frame = if governor.level() >= 2 {
                1.0 / 20.0
            } else {
                1.0 / 60.0
            };
            seconds += frame;
            if governor.tick(frames_of(frame)) {
                changes.push((seconds.round(), governor.level()));
            }
        }
        assert_eq!(
            (changes, governor.ceiling()),
            (vec![(12.0, 2), (17.0, 1)], 1)
        );
    }
}
