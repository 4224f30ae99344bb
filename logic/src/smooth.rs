//! Values that the server can interpolate between ticks.

use tickreel_protocol::{Motion, Tick};

/// A value that remembers what it was a tick ago, so that it moves smoothly at any display rate.
///
/// Draw calls take either a `Smooth` or a plain value, which stands still. A `Smooth` that
/// was not set in the tick being drawn stands still too.
///
/// ```
/// # use tickreel_logic::{Smooth, Tick};
/// let mut x = Smooth::new(0.0);
/// x.set(Tick(1), 10.0); // Frames between ticks 0 and 1 show it on its way.
/// x.teleport(500.0); // No frame shows it on its way.
/// assert_eq!(x.get(), 500.0);
/// ```
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Smooth<T> {
    motion: Motion<T>,
    changed: Tick,
}

impl<T: std::fmt::Debug> std::fmt::Debug for Smooth<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Smooth").field(&self.motion.now).finish()
    }
}

impl<T: Copy> Smooth<T> {
    /// A value at rest.
    #[inline]
    pub fn new(value: T) -> Self {
        Self {
            motion: value.into(),
            changed: Tick(0),
        }
    }

    /// The value now.
    #[inline]
    pub fn get(&self) -> T {
        self.motion.now
    }

    /// Moves to `value` over the course of `tick`. It may be set any number of times in a tick.
    #[inline]
    pub fn set(&mut self, tick: Tick, value: T) {
        if tick != self.changed {
            self.motion.before = self.motion.now;
            self.changed = tick;
        }
        self.motion.now = value;
    }

    /// Jumps to `value` with nothing shown in between.
    #[inline]
    pub fn teleport(&mut self, value: T) {
        self.motion = value.into();
    }

    /// Changes the value and its past alike, so that it jumps and goes on moving: for wrapping.
    #[inline]
    pub fn shift(&mut self, change: impl FnMut(T) -> T) {
        self.motion = self.motion.map(change);
    }

    /// Derives another value that moves with this one.
    #[inline]
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Smooth<U> {
        Smooth {
            motion: self.motion.map(convert),
            changed: self.changed,
        }
    }

    /// Pairs two values, each of which keeps its own motion.
    #[inline]
    pub fn zip<U: Copy>(self, other: Smooth<U>) -> Smooth<(T, U)> {
        let changed = self.changed.max(other.changed);
        Smooth {
            motion: self.motion(changed).zip(other.motion(changed)),
            changed,
        }
    }

    /// How the value moved during `tick`, which is the current one.
    #[inline]
    pub fn motion(self, tick: Tick) -> Motion<T> {
        if self.changed == tick {
            self.motion
        } else {
            self.motion.now.into()
        }
    }

    /// Its last motion, and the tick of that motion.
    #[inline]
    pub(crate) fn parts(self) -> (Motion<T>, Tick) {
        (self.motion, self.changed)
    }

    /// A value that makes `motion` during `tick`.
    #[inline]
    pub fn moving(tick: Tick, motion: Motion<T>) -> Self {
        Self {
            motion,
            changed: tick,
        }
    }
}

impl<T: Copy> From<T> for Smooth<T> {
    #[inline]
    fn from(still: T) -> Self {
        Self::new(still)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_twice_in_a_tick_keeps_the_previous_ticks_value() {
        let mut value = Smooth::new(1);
        value.set(Tick(4), 2);
        value.set(Tick(4), 3);
        assert_eq!(value.motion(Tick(4)), Motion { before: 1, now: 3 });
    }

    #[test]
    fn a_value_that_is_no_longer_set_stands_still() {
        let mut early = Smooth::new(1);
        let mut late = Smooth::new(7);
        early.set(Tick(4), 2);
        late.set(Tick(5), 8);
        assert_eq!(early.motion(Tick(5)), 2.into());
        assert_eq!(
            early.zip(late).motion(Tick(5)),
            Motion {
                before: (2, 7),
                now: (2, 8)
            }
        );
    }
}
