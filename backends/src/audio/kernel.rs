//! Windowed-sinc filters that read a sound between its samples.

use std::f64::consts::PI;
use std::sync::LazyLock;

/// Positions between two samples for which weights are stored; the rest are interpolated.
const PHASE_BITS: u32 = 7;
const PHASES: usize = 1 << PHASE_BITS;
/// Weights are handled in groups that the compiler turns into vector instructions.
const LANES: usize = 8;
/// The Kaiser window's shape, for about 90 dB of rejection.
const BETA: f64 = 9.0;
/// Filter lengths. Reading faster needs a lower cut-off, and so a longer filter, not to alias.
const LENGTHS: [usize; 6] = [16, 24, 32, 48, 64, MAX_TAPS];
pub(super) const MAX_TAPS: usize = 128;

static KERNELS: LazyLock<[Kernel; LENGTHS.len()]> = LazyLock::new(|| LENGTHS.map(Kernel::new));

#[derive(Clone, Copy)]
struct Group {
    weight: [f32; LANES],
    /// The change in `weight` up to the next phase.
    slope: [f32; LANES],
}

/// A low-pass filter for one range of reading speeds.
pub(super) struct Kernel {
    taps: usize,
    groups: Vec<Group>,
}

impl Kernel {
    /// Builds every table, which must not be left to the audio callback.
    pub(super) fn prepare() {
        LazyLock::force(&KERNELS);
    }

    /// The filter for moving `step` frames a sample, in 32.32 fixed point.
    pub(super) fn for_step(step: u64) -> &'static Self {
        // An eighth of slack: what folds back from there lies above hearing or in the roll-off.
        let fits = |kernel: &&Self| step <= kernel.taps as u64 * (9 << 25);
        KERNELS
            .iter()
            .find(fits)
            .unwrap_or(&KERNELS[LENGTHS.len() - 1])
    }

    fn new(taps: usize) -> Self {
        let rows: Vec<_> = (0..=PHASES).map(|phase| weights(taps, phase)).collect();
        let groups = rows.windows(2).flat_map(|pair| {
            (0..taps).step_by(LANES).map(|at| Group {
                weight: std::array::from_fn(|lane| pair[0][at + lane]),
                slope: std::array::from_fn(|lane| pair[1][at + lane] - pair[0][at + lane]),
            })
        });
        Self {
            taps,
            groups: groups.collect(),
        }
    }

    /// How many frames one reading spans.
    pub(super) fn taps(&self) -> usize {
        self.taps
    }

    /// How many of those come before the frame at or just before the position.
    pub(super) fn lead_in(&self) -> usize {
        self.taps / 2 - 1
    }

    /// Fills `out` with readings of `planes`, from `position` on. Each plane is one channel, and
    /// begins [`Kernel::lead_in`] frames before position 0.
    pub(super) fn read<const CHANNELS: usize>(
        &self,
        planes: [&[f32]; CHANNELS],
        position: u64,
        step: u64,
        out: &mut [[f32; CHANNELS]],
    ) {
        // A length known when compiling lets the usual cases unroll.
        match self.taps {
            16 => self.read_with(2, planes, position, step, out),
            24 => self.read_with(3, planes, position, step, out),
            32 => self.read_with(4, planes, position, step, out),
            taps => self.read_with(taps / LANES, planes, position, step, out),
        }
    }

    #[inline(always)]
    fn read_with<const CHANNELS: usize>(
        &self,
        row_length: usize,
        planes: [&[f32]; CHANNELS],
        mut position: u64,
        step: u64,
        out: &mut [[f32; CHANNELS]],
    ) {
        for reading in out {
            let (frame, fraction) = ((position >> 32) as usize, position as u32);
            let phase = (fraction >> (32 - PHASE_BITS)) as usize;
            let between = (fraction << PHASE_BITS >> 8) as f32 / (1 << 24) as f32;
            let row = &self.groups[phase * row_length..][..row_length];
            for (value, plane) in reading.iter_mut().zip(planes) {
                let (window, _) = plane[frame..][..row_length * LANES].as_chunks::<LANES>();
                let mut sums = [0.0; LANES];
                for (group, samples) in row.iter().zip(window) {
                    for lane in 0..LANES {
                        sums[lane] +=
                            (group.weight[lane] + group.slope[lane] * between) * samples[lane];
                    }
                }
                let half: [f32; 4] = std::array::from_fn(|lane| sums[lane] + sums[lane + 4]);
                *value = (half[0] + half[2]) + (half[1] + half[3]);
            }
            position += step;
        }
    }
}

/// One phase of a filter, scaled to pass a constant unchanged. `libm` keeps the table, and so
/// the mix, the same on every machine.
fn weights(taps: usize, phase: usize) -> Vec<f32> {
    let half = taps as f64 / 2.0;
    let raw: Vec<f64> = (0..taps)
        .map(|tap| {
            let distance = tap as f64 - (half - 1.0) - phase as f64 / PHASES as f64;
            let angle = PI * distance * LENGTHS[0] as f64 / taps as f64;
            let sinc = if angle == 0.0 {
                1.0
            } else {
                libm::sin(angle) / angle
            };
            let edge = distance / half;
            sinc * bessel_i0(BETA * (1.0 - edge * edge).max(0.0).sqrt())
        })
        .collect();
    let total: f64 = raw.iter().sum();
    raw.iter().map(|weight| (weight / total) as f32).collect()
}

fn bessel_i0(x: f64) -> f64 {
    let terms = (1..24).scan(1.0, |term, k| {
        *term *= x * x / f64::from(4 * k * k);
        Some(*term)
    });
    1.0 + terms.sum::<f64>()
}
