//! When ticks fall due.

use std::time::Duration;

/// A point in real time.
#[cfg(not(target_family = "wasm"))]
pub type Moment = std::time::Instant;
/// A browser has no `Instant`, so there it is the time since 1970.
#[cfg(target_family = "wasm")]
pub type Moment = Duration;

/// How long after `earlier` it is at `later`, or nothing if it is not later.
pub fn between(earlier: Moment, later: Moment) -> Duration {
    later.max(earlier) - earlier
}

/// A source of real time.
pub trait Clock {
    /// The time now.
    fn now(&self) -> Moment;
}

/// The machine's own clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemClock;

#[cfg(not(target_family = "wasm"))]
impl Clock for SystemClock {
    fn now(&self) -> Moment {
        Moment::now()
    }
}

/// The schedule of a fixed tick rate. The first tick is due at once.
#[derive(Clone, Debug)]
pub struct Ticker<C = SystemClock> {
    clock: C,
    rate: u32,
    catch_up: u32,
    period: Duration,
    due: Moment,
}

impl<C: Clock> Ticker<C> {
    /// `rate` ticks a second, of which at most `catch_up` are owed after a delay.
    pub fn new(clock: C, rate: u32, catch_up: u32) -> Self {
        let mut ticker = Self {
            due: clock.now(),
            clock,
            rate: rate.max(1),
            catch_up: catch_up.max(1),
            period: Duration::ZERO,
        };
        ticker.set_speed(1.0);
        ticker
    }

    /// Runs `speed` times as fast, from 1/64 to 64.
    pub fn set_speed(&mut self, speed: f32) {
        let speed = if speed.is_nan() {
            1.0
        } else {
            f64::from(speed).clamp(1.0 / 64.0, 64.0)
        };
        let last = self.due.checked_sub(self.period).unwrap_or(self.due);
        let period = Duration::from_secs_f64(1.0 / (f64::from(self.rate) * speed));
        if !self.period.is_zero() {
            self.due = last + period;
        }
        self.period = period;
    }

    /// Makes the next tick due now, and forgets any that are owed.
    pub fn restart(&mut self) {
        self.due = self.clock.now();
    }

    /// The real time between ticks.
    pub fn period(&self) -> Duration {
        self.period
    }

    /// Takes the next tick and returns the time that it was scheduled for, or says how long there
    /// is still to wait.
    pub fn poll(&mut self) -> Result<Moment, Duration> {
        let now = self.clock.now();
        if now < self.due {
            return Err(self.due - now);
        }
        let owed = (now - self.due).as_nanos() / self.period.as_nanos() + 1;
        let forgiven = owed.saturating_sub(self.catch_up.into());
        let due = self.due + Duration::from_nanos((forgiven * self.period.as_nanos()) as u64);
        self.due = due + self.period;
        Ok(due)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::time::Instant;

    use super::*;

    impl Clock for &Cell<Instant> {
        fn now(&self) -> Instant {
            self.get()
        }
    }

    /// Moves the clock on and returns the ticks that fall due, in milliseconds from `start`.
    fn advance(ticker: &mut Ticker<&Cell<Instant>>, start: Instant, to: u64) -> Vec<u128> {
        ticker.clock.set(start + Duration::from_millis(to));
        std::iter::from_fn(|| ticker.poll().ok())
            .map(|due| (due - start).as_millis())
            .collect()
    }

    #[test]
    fn late_ticks_keep_their_scheduled_times_and_a_long_delay_is_let_go() {
        let start = Instant::now();
        let clock = Cell::new(start);
        let mut ticker = Ticker::new(&clock, 100, 5);
        assert_eq!(advance(&mut ticker, start, 27), [0, 10, 20]);
        assert_eq!(ticker.poll(), Err(Duration::from_millis(3)));
        assert_eq!(
            advance(&mut ticker, start, 2003),
            [1960, 1970, 1980, 1990, 2000]
        );
    }

    #[test]
    fn speed_changes_the_rate_from_the_next_tick() {
        let start = Instant::now();
        let clock = Cell::new(start);
        let mut ticker = Ticker::new(&clock, 100, 5);
        advance(&mut ticker, start, 0);
        ticker.set_speed(2.0);
        assert_eq!(advance(&mut ticker, start, 16), [5, 10, 15]);
    }
}
