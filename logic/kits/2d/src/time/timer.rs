//! Counting ticks down.

/// Fires after a number of ticks, once or again and again. The default is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    left: u32,
    period: u32,
}

impl Timer {
    /// Fires at the `ticks`th call of [`tick`](Self::tick), and stops.
    pub const fn after(ticks: u32) -> Self {
        Self {
            left: if ticks == 0 { 1 } else { ticks },
            period: 0,
        }
    }

    /// Fires at every `ticks`th call.
    pub const fn every(ticks: u32) -> Self {
        let Self { left, .. } = Self::after(ticks);
        Self { left, period: left }
    }

    /// Counts one tick, and returns whether it fires.
    pub fn tick(&mut self) -> bool {
        let fires = self.left == 1;
        self.left = if fires {
            self.period
        } else {
            self.left.saturating_sub(1)
        };
        fires
    }

    /// Whether it has yet to fire.
    pub fn is_running(self) -> bool {
        self.left > 0
    }

    /// The ticks until it fires.
    pub fn remaining(self) -> u32 {
        self.left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timers_fire_on_their_ticks() {
        let fired = |mut timer: Timer| (1..=7).filter(|_| timer.tick()).collect::<Vec<_>>();
        assert_eq!(
            [Timer::after(3), Timer::every(3), Timer::default()].map(fired),
            [vec![3], vec![3, 6], vec![]]
        );
    }
}
