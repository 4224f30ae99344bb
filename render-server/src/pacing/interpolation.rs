//! The mapping from real time to a point between two ticks.

use std::time::Duration;

use tickreel_protocol::link::Timing;
use tickreel_protocol::schedule::{Moment, between};

const MARGIN: Duration = Duration::from_micros(500);

/// Shows each tick's motion over the period that starts at its scheduled time plus a lag. The lag
/// follows how long logic takes to deliver, so that a frame is in hand before it is wanted.
#[derive(Debug, Default)]
pub(crate) struct Interpolation {
    lag: Duration,
}

impl Interpolation {
    /// Learns from a frame that was delivered at `sent`.
    pub(crate) fn observe(&mut self, timing: Timing, sent: Moment) {
        let needed = (between(timing.due, sent) + MARGIN).min(timing.period);
        // Each change of lag warps time a little, so it rises in steps and sinks very slowly.
        self.lag = match needed.checked_sub(self.lag) {
            Some(short) => self.lag + short / 4,
            None => self.lag - (self.lag - needed) / 128,
        }
        .min(timing.period);
    }

    /// When a frame's turn comes.
    pub(crate) fn starts(&self, timing: Timing) -> Moment {
        timing.due + self.lag
    }

    /// How far through a frame's motion `now` is.
    pub(crate) fn fraction(&self, timing: Timing, now: Moment) -> f32 {
        between(self.starts(timing), now)
            .div_duration_f32(timing.period)
            .min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    /// The game time, in ticks, shown at each refresh of a minute. Logic runs at 60 Hz and
    /// delivers each tick `late(tick)` after it was due.
    fn shown(hertz: f64, late: impl Fn(u32) -> Duration) -> Vec<f64> {
        let start = Instant::now();
        let period = Duration::from_secs_f64(1.0 / 60.0);
        let timing = |tick: u32| Timing {
            due: start + period * tick,
            period,
            input: None,
        };
        let sent = |tick: u32| timing(tick).due + late(tick);
        let mut interpolation = Interpolation::default();
        let mut tick = 0;
        let refreshes = (0..(60.0 * hertz) as u32)
            .map(|refresh| start + Duration::from_secs_f64(f64::from(refresh) / hertz));
        refreshes
            .map(|now| {
                while sent(tick + 1) <= now && interpolation.starts(timing(tick + 1)) <= now {
                    tick += 1;
                    interpolation.observe(timing(tick), sent(tick));
                }
                f64::from(tick) + f64::from(interpolation.fraction(timing(tick), now))
            })
            .collect()
    }

    #[test]
    fn steps_are_even_at_any_refresh_rate_however_ticks_jitter() {
        for hertz in [50.0, 59.94, 60.0, 75.0, 144.0] {
            let shown = shown(hertz, |tick| {
                Duration::from_micros(2000 + u64::from(tick) * 7919 % 4000)
            });
            for pair in shown[hertz as usize * 2..].windows(2) {
                let step = (pair[1] - pair[0]) * hertz / 60.0;
                assert!((step - 1.0).abs() < 0.05, "a step of {step} at {hertz} Hz");
            }
        }
    }

    #[test]
    fn latency_drains_after_a_stall() {
        let late = |tick: u32| {
            Duration::from_millis(if (600..606).contains(&tick) {
                100 - u64::from(tick - 600) * 16
            } else {
                1
            })
        };
        let stalled = shown(60.0, late);
        let calm = shown(60.0, |_| Duration::from_millis(1));
        assert!(calm[604] - stalled[604] > 3.0);
        assert!(calm[610] - stalled[610] < 1.0);
        assert!(calm[1500] - stalled[1500] < 0.01);
    }
}
