//! Windowed-sinc filters that read a sound between its samples.

use std::f64::consts::PI;
use std::sync::LazyLock;

/// Positions between two samples for which weights are stored; the rest are interpolated.
const PHASE_BITS: u32 = 7;
const PHASES: usize = 1 << PHASE_BITS;
const BELOW_PHASE: u32 = 1 << (32 - PHASE_BITS);
/// The Kaiser window's shape, for about 90 dB of rejection.
const BETA: f64 = 9.0;
/// Filter lengths. Reading faster needs a lower cut-off, and so a longer filter, not to alias.
const LENGTHS: [usize; 6] = [16, 24, 32, 48, 64, MAX_TAPS];
pub(super) const MAX_TAPS: usize = 128;

static KERNELS: LazyLock<[Kernel; LENGTHS.len()]> = LazyLock::new(|| LENGTHS.map(Kernel::new));

/// Readings start within this many frames of a plane's start.
pub(super) const SPAN: usize = 1024;

/// One channel of a stretch of sound.
pub(super) type Plane = [f32; SPAN + MAX_TAPS];

/// Four numbers that the compiler handles with one vector instruction.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Quad([f32; 4]);

#[derive(Clone, Copy)]
struct Group {
    weight: Quad,
    /// The change in `weight` for each unit of the fraction below a phase.
    slope: Quad,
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
            let slope = |tap: usize| (pair[1][tap] - pair[0][tap]) / BELOW_PHASE as f32;
            (0..taps).step_by(4).map(move |at| Group {
                weight: Quad(std::array::from_fn(|lane| pair[0][at + lane])),
                slope: Quad(std::array::from_fn(|lane| slope(at + lane))),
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
        planes: [&Plane; CHANNELS],
        mut position: u64,
        step: u64,
        out: &mut [[f32; CHANNELS]],
    ) {
        // Adding up each reading's lanes in a second pass lets both passes become vector code,
        // which doubles the speed.
        let mut lanes = [[Quad::default(); CHANNELS]; 48];
        for part in out.chunks_mut(lanes.len()) {
            let lanes = &mut lanes[..part.len()];
            match self.taps {
                16 => self.filter::<4, CHANNELS>(planes, position, step, lanes),
                24 => self.filter::<6, CHANNELS>(planes, position, step, lanes),
                32 => self.filter::<8, CHANNELS>(planes, position, step, lanes),
                48 => self.filter::<12, CHANNELS>(planes, position, step, lanes),
                64 => self.filter::<16, CHANNELS>(planes, position, step, lanes),
                _ => self.filter::<{ MAX_TAPS / 4 }, CHANNELS>(planes, position, step, lanes),
            }
            position += step * part.len() as u64;
            for (reading, lanes) in part.iter_mut().zip(lanes) {
                *reading = lanes.map(|Quad([a, b, c, d])| (a + c) + (b + d));
            }
        }
    }

    #[inline(never)]
    fn filter<const GROUPS: usize, const CHANNELS: usize>(
        &self,
        planes: [&Plane; CHANNELS],
        mut position: u64,
        step: u64,
        out: &mut [[Quad; CHANNELS]],
    ) {
        let rows = &self.groups.as_chunks::<GROUPS>().0[..PHASES];
        for reading in out {
            // The remainder changes nothing, but shows the compiler that no index needs checking.
            let frame = (position >> 32) as usize % SPAN;
            let fraction = position as u32;
            let between = (fraction % BELOW_PHASE) as f32;
            let mut sums = [[-0.0; 4]; CHANNELS];
            for (index, Group { weight, slope }) in
                rows[(fraction / BELOW_PHASE) as usize].iter().enumerate()
            {
                let weight: [f32; 4] =
                    std::array::from_fn(|lane| weight.0[lane] + slope.0[lane] * between);
                for channel in 0..CHANNELS {
                    for lane in 0..4 {
                        sums[channel][lane] +=
                            weight[lane] * planes[channel][frame + index * 4 + lane];
                    }
                }
            }
            *reading = sums.map(Quad);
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
