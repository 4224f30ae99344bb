//! A value on its way from one place to another.

use tickreel_logic::math::{Lerp, Motion};
use tickreel_logic::{Smooth, Tick};

use super::Ease;
use crate::sprite::Repeat;

/// Moves a number, point, colour or transform over some ticks.
///
/// ```
/// # use tickreel_kit2d::time::*;
/// let mut fade = Tween::new(1.0, 0.0, 30);
/// while !fade.is_finished() {
///     fade.tick();
/// }
/// assert_eq!(fade.get(), 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T> {
    from: T,
    to: T,
    length: u32,
    delay: u32,
    elapsed: u64,
    ease: Ease,
    repeat: Repeat,
}

impl<T: Lerp> Tween<T> {
    /// At a steady pace, once.
    pub fn new(from: T, to: T, ticks: u32) -> Self {
        Self {
            from,
            to,
            length: ticks.max(1),
            delay: 0,
            elapsed: 0,
            ease: Ease::Linear,
            repeat: Repeat::Once,
        }
    }

    /// With another pace.
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Waiting `ticks` before it starts.
    pub fn delay(self, ticks: u32) -> Self {
        Self {
            delay: ticks,
            ..self
        }
    }

    /// Going on after its end.
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Moves on a tick, and returns the new value.
    pub fn tick(&mut self) -> T {
        self.elapsed += 1;
        self.get()
    }

    /// The value now.
    pub fn get(&self) -> T {
        self.at(self.elapsed)
    }

    /// The value and its last step, for drawing in a tick in which it was moved on.
    pub fn smooth(&self, tick: Tick) -> Smooth<T> {
        let restarted = self.repeat == Repeat::Loop
            && self
                .running_for(self.elapsed)
                .is_multiple_of(self.length.into());
        let before = self.at(self.elapsed.saturating_sub((!restarted).into()));
        Smooth::moving(
            tick,
            Motion {
                before,
                now: self.get(),
            },
        )
    }

    /// Whether one that runs once has arrived.
    pub fn is_finished(&self) -> bool {
        self.repeat == Repeat::Once && self.running_for(self.elapsed) >= self.length.into()
    }

    fn running_for(&self, elapsed: u64) -> u64 {
        elapsed.saturating_sub(self.delay.into())
    }

    fn at(&self, elapsed: u64) -> T {
        let ticks = self.running_for(elapsed);
        let length = u64::from(self.length);
        let step = match self.repeat {
            Repeat::Once => ticks.min(length),
            Repeat::Loop => ticks % length,
            Repeat::PingPong => length - length.abs_diff(ticks % (2 * length)),
        };
        if step == 0 {
            self.from
        } else {
            self.from
                .lerp(self.to, self.ease.apply(step as f32 / length as f32))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tweens_wait_arrive_and_repeat() {
        let run = |mut tween: Tween<f32>| [(); 5].map(|()| tween.tick());
        let tween = Tween::new(0.0, 8.0, 2);
        assert_eq!(run(tween.delay(1)), [0.0, 4.0, 8.0, 8.0, 8.0]);
        assert_eq!(run(tween.repeat(Repeat::Loop)), [4.0, 0.0, 4.0, 0.0, 4.0]);
        assert_eq!(
            run(tween.repeat(Repeat::PingPong)),
            [4.0, 8.0, 4.0, 0.0, 4.0]
        );
    }
}
