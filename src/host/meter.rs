//! Measuring the host, for a game that has asked.

use std::time::Duration;

use tickreel_protocol::Tick;
use tickreel_protocol::event::Statistics;
use tickreel_server::ServerLink;

/// Memory is asked of the system only this often, in ticks.
const MEMORY_INTERVAL: u64 = 30;

#[derive(Debug, Default)]
pub(crate) struct Meter {
    memory: u64,
}

impl Meter {
    /// One frame a tick, exactly on time: what a headless game is told.
    pub(crate) fn ideal(tick_rate: u32) -> Statistics {
        let mut statistics = Statistics::default();
        statistics.frames = 1;
        statistics.frame_time = 1.0 / tick_rate as f32;
        statistics.longest_frame = statistics.frame_time;
        statistics
    }

    pub(super) fn read(
        &mut self,
        on: bool,
        connection: &dyn ServerLink,
        tick: Tick,
        tick_rate: u32,
        tick_time: Duration,
    ) -> Option<Statistics> {
        // Taken even when it is not wanted, so that the first reading covers one tick.
        let measured = connection.take_statistics();
        let Some(mut statistics) = measured.filter(|_| on) else {
            return on.then(|| Self::ideal(tick_rate));
        };
        if self.memory == 0 || tick.0.is_multiple_of(MEMORY_INTERVAL) {
            self.memory = memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem as u64);
        }
        statistics.tick_time = tick_time.as_secs_f32();
        statistics.memory = self.memory;
        Some(statistics)
    }
}
