//! Durations, summed up in constant space.

use std::time::Duration;

/// Each doubling of duration has this many buckets, which makes percentiles good to 2%.
const STEPS: u32 = 32;
const BUCKETS: usize = (STEPS * 61) as usize;

/// A histogram of durations. Adding to it never allocates.
#[derive(Clone, Debug)]
pub struct Timings {
    buckets: Box<[u32; BUCKETS]>,
    count: u64,
    total: Duration,
    max: Duration,
}

impl Timings {
    /// Adds one duration.
    pub fn add(&mut self, duration: Duration) {
        let nanos = u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX);
        let shift = nanos.max(1).ilog2().saturating_sub(STEPS.ilog2());
        let bucket = &mut self.buckets[(shift * STEPS) as usize + (nanos >> shift) as usize];
        *bucket = bucket.saturating_add(1);
        self.count += 1;
        self.total = self.total.saturating_add(duration);
        self.max = self.max.max(duration);
    }

    /// How many have been added.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The average.
    pub fn mean(&self) -> Duration {
        self.total.div_f64(self.count.max(1) as f64)
    }

    /// The longest.
    pub fn max(&self) -> Duration {
        self.max
    }

    /// The duration that `percent` of them do not exceed.
    pub fn percentile(&self, percent: u64) -> Duration {
        let mut below = (self.count * percent).div_ceil(100).saturating_sub(1);
        let found = self.buckets.iter().position(|&count| {
            below
                .checked_sub(count.into())
                .map(|rest| below = rest)
                .is_none()
        });
        found.map_or(self.max, |bucket| {
            let shift = (bucket as u32 / STEPS).saturating_sub(1);
            let start = u64::from(bucket as u32 - shift * STEPS) << shift;
            Duration::from_nanos(start + (1 << shift) / 2).min(self.max)
        })
    }
}

impl Default for Timings {
    fn default() -> Self {
        Self {
            buckets: Box::new([0; BUCKETS]),
            count: 0,
            total: Duration::ZERO,
            max: Duration::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_within_two_percent() {
        let mut timings = Timings::default();
        (1..=1000).for_each(|millis| timings.add(Duration::from_millis(millis)));
        for (percent, expected) in [(1, 0.01), (50, 0.5), (99, 0.99)] {
            assert!((timings.percentile(percent).as_secs_f64() / expected - 1.0).abs() < 0.02);
        }
        timings.add(Duration::MAX);
        assert_eq!(
            (timings.max(), Timings::default().percentile(50)),
            (Duration::MAX, Duration::ZERO)
        );
    }
}
