//! The drawing thread's latest figures, for the client's thread to read without a lock.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use tickreel_protocol::event::Statistics;

#[derive(Debug, Default)]
pub(crate) struct Gauges {
    /// A count of frames above their microseconds, in one word so that they are taken together.
    frames: AtomicU64,
    longest: AtomicU32,
    draw_calls: AtomicU32,
}

impl Gauges {
    /// `interval` is the time since the last swap, unless the server has been idle since then.
    pub(crate) fn presented(&self, interval: Option<Duration>, draw_calls: u32) {
        self.draw_calls.store(draw_calls, Relaxed);
        if let Some(micros) = interval.map(|interval| interval.as_micros().min(60_000_000) as u32) {
            self.frames.fetch_add(1 << 40 | u64::from(micros), Relaxed);
            self.longest.fetch_max(micros, Relaxed);
        }
    }

    pub(crate) fn take(&self) -> Statistics {
        let mut statistics = Statistics::default();
        let frames = self.frames.swap(0, Relaxed);
        statistics.frames = (frames >> 40) as u32;
        statistics.frame_time = (frames % (1 << 40)) as f32 / 1e6;
        statistics.longest_frame = self.longest.swap(0, Relaxed) as f32 / 1e6;
        statistics.draw_calls = self.draw_calls.load(Relaxed);
        statistics
    }
}
