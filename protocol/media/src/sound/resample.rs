//! A later link of a chained file, brought to the rate and channels of the first.

/// Draws straight lines between frames, which is enough for so rare a case.
#[derive(Default)]
pub(super) struct Resampler {
    last: [f32; 2],
    /// How far past `last` the next frame falls, where a frame that is read is `to.rate` long.
    phase: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Format {
    pub(super) rate: u32,
    /// 1 or 2.
    pub(super) channels: usize,
}

impl Resampler {
    pub(super) fn append(&mut self, out: &mut Vec<f32>, samples: &[f32], from: Format, to: Format) {
        if from == to {
            return out.extend(samples);
        }
        for frame in samples.chunks_exact(from.channels) {
            let next = [frame[0], frame[from.channels - 1]];
            while self.phase < to.rate {
                let share = self.phase as f32 / to.rate as f32;
                let [left, right] =
                    [0, 1].map(|side| self.last[side] * (1.0 - share) + next[side] * share);
                match to.channels {
                    1 => out.push(left.midpoint(right)),
                    _ => out.extend([left, right]),
                }
                self.phase += from.rate;
            }
            self.phase -= to.rate;
            self.last = next;
        }
    }
}
