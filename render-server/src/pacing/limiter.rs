//! Holding the frame rate to the display's where swaps do not block.

use std::time::{Duration, Instant};

/// Drivers queue a few frames without blocking, so only a longer streak proves anything.
const STREAK: u32 = 8;

/// Watches swaps, and takes over the pacing if they turn out not to wait for the display.
#[derive(Debug, Default)]
pub(crate) struct Limiter {
    active: bool,
    streak: u32,
    last_start: Option<Instant>,
    next: Option<Instant>,
}

impl Limiter {
    /// Whether the limiter, rather than the swap, sets the pace.
    pub(crate) fn is_active(&self) -> bool {
        self.active
    }

    /// The earliest time for the next frame.
    pub(crate) fn next(&self) -> Option<Instant> {
        self.next.filter(|_| self.active)
    }

    /// Notes a frame that was begun at `start` and whose swap took `swap`.
    pub(crate) fn presented(&mut self, start: Instant, swap: Duration, refresh: Duration) {
        let hurried = self
            .last_start
            .replace(start)
            .is_some_and(|last| start - last < refresh * 3 / 4);
        let contrary = if self.active {
            swap > refresh * 3 / 4
        } else {
            hurried
        };
        self.streak = if contrary { self.streak + 1 } else { 0 };
        if self.streak == STREAK {
            self.active = !self.active;
            self.streak = 0;
        }
        // Keeping to the grid absorbs oversleeping; a frame far from it starts a new grid.
        let slot = self
            .next
            .filter(|&next| next <= start && start - next < refresh / 2);
        self.next = Some(slot.unwrap_or(start) + refresh);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many frames are drawn in ten seconds at 100 Hz, and whether the limiter ends up active.
    fn run(swap: Duration) -> (u32, bool) {
        let start = Instant::now();
        let mut limiter = Limiter::default();
        let mut frames = 0;
        let mut now = start;
        while now - start < Duration::from_secs(10) {
            now = limiter
                .next()
                .map_or(now, |next| now.max(next + Duration::from_micros(300)));
            limiter.presented(now, swap, Duration::from_millis(10));
            now += swap;
            frames += 1;
        }
        (frames, limiter.is_active())
    }

    #[test]
    fn swaps_that_do_not_block_are_held_to_the_refresh_rate() {
        let (frames, active) = run(Duration::from_micros(100));
        assert!(active && frames.abs_diff(1000) <= STREAK + 2, "{frames}");
    }

    #[test]
    fn swaps_that_block_are_left_alone() {
        assert_eq!(run(Duration::from_millis(10)), (1000, false));
    }
}
