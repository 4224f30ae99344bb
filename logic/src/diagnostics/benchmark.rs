//! One number for how well a device runs a scene.

use super::Statistics;

const WARM_UP: u64 = 30;

/// Sums up frame times. Play a scripted scene with fixed settings, and give it each tick's
/// [`Context::statistics`](crate::Context::statistics). Scores compare only at one screen size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Benchmark {
    frames: u64,
    seconds: f64,
    longest: f32,
}

impl Benchmark {
    /// Takes in a tick's frames.
    pub fn add(&mut self, statistics: Statistics) {
        if self.frames >= WARM_UP {
            self.longest = self.longest.max(statistics.longest_frame.min(1.0));
        }
        self.frames += u64::from(statistics.frames);
        self.seconds += f64::from(statistics.frame_time);
    }

    /// Frames a second over the whole run.
    pub fn average_fps(&self) -> f32 {
        if self.seconds > 0.0 {
            (self.frames as f64 / self.seconds) as f32
        } else {
            0.0
        }
    }

    /// The rate of the longest frame after the first 30, and at least 1.
    pub fn minimum_fps(&self) -> f32 {
        if self.longest > 0.0 {
            1.0 / self.longest
        } else {
            self.average_fps()
        }
    }

    /// `25 (3 average + minimum)`: a steady 60 frames a second is 6000.
    pub fn score(&self) -> u32 {
        (25.0 * (3.0 * self.average_fps() + self.minimum_fps())).round() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostics::frames_of;

    #[test]
    fn a_spike_lowers_the_score_unless_it_is_in_the_warm_up() {
        let score = |spike_at| {
            let mut benchmark = Benchmark::default();
            for frame in 0..595 {
                benchmark.add(frames_of(if Some(frame) == spike_at {
                    0.1
                } else {
                    1.0 / 60.0
                }))
            }
            benchmark.score()
        };
        assert_eq!(score(None), 6000);
        assert!(score(Some(5)).abs_diff(5962) <= 1 && score(Some(99)).abs_diff(4712) <= 1);
    }
}
