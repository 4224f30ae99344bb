//! Converts the mix for a device that does not run at the mix's rate.

use tickreel_protocol::audio::MIX_RATE;

use super::StereoSample;
use super::kernel::{Kernel, MAX_TAPS, Plane, SPAN};

/// Samples of the mix that are fetched at a time.
const FETCH: usize = 128;

pub(super) struct RateAdapter {
    step: u64,
    position: u64,
    filled: usize,
    planes: [Plane; 2],
}

impl RateAdapter {
    pub(super) fn new(device_rate: u32) -> Self {
        Kernel::prepare();
        let step = (u64::from(MIX_RATE) << 32) / u64::from(device_rate.max(1));
        Self {
            step,
            position: 0,
            filled: 0,
            planes: [[0.0; SPAN + MAX_TAPS]; 2],
        }
    }

    /// Fills `out` at the device's rate, calling `mix` for as much of the mix as that takes.
    pub(super) fn fill(
        &mut self,
        out: &mut [StereoSample],
        mut mix: impl FnMut(&mut [StereoSample]),
    ) {
        if self.step == 1 << 32 {
            return mix(out);
        }
        let kernel = Kernel::for_step(self.step);
        for sample in out {
            while (self.position >> 32) as usize + kernel.taps() > self.filled {
                let used = ((self.position >> 32) as usize).min(self.filled);
                let mut fresh = [[0.0; 2]; FETCH];
                mix(&mut fresh);
                for (side, plane) in self.planes.iter_mut().enumerate() {
                    plane.copy_within(used..self.filled, 0);
                    for (value, fresh) in plane[self.filled - used..].iter_mut().zip(fresh) {
                        *value = fresh[side];
                    }
                }
                self.filled = self.filled - used + FETCH;
                self.position -= (used as u64) << 32;
            }
            let planes = self.planes.each_ref();
            kernel.read(
                planes,
                self.position,
                self.step,
                std::slice::from_mut(sample),
            );
            self.position += self.step;
        }
    }
}
