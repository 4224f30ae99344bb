//! A value that moves in a straight line over a whole number of samples.

use super::MIN_FADE;
use crate::wire;

wire! {
    /// A value on its way from one level to another.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Ramp {
        from: f32,
        to: f32,
        length: u32,
        remaining: u32,
    }
}

impl Ramp {
    /// A value that stays put.
    pub const fn steady(value: f32) -> Self {
        Self {
            from: value,
            to: value,
            length: 0,
            remaining: 0,
        }
    }

    /// The value `samples` from now.
    pub fn after(&self, samples: u32) -> f32 {
        match self.remaining.saturating_sub(samples) {
            0 => self.to,
            left => self.to + (self.from - self.to) * (left as f32 / self.length as f32),
        }
    }

    /// Where the value ends up.
    pub fn target(&self) -> f32 {
        self.to
    }

    /// Heads for `to` from wherever the value is now, no faster than [`MIN_FADE`] allows.
    pub(super) fn glide(&mut self, to: f32, fade: u32) {
        let length = fade.max(MIN_FADE);
        *self = Self {
            from: self.after(0),
            to,
            length,
            remaining: length,
        };
    }

    /// Heads for 1 or 0 quickly, unless it is on its way there already.
    pub(super) fn switch(&mut self, on: bool) {
        let to = f32::from(u8::from(on));
        if self.to != to {
            self.glide(to, MIN_FADE);
        }
    }

    /// Samples until the value comes to rest at zero, if that is where it is heading.
    pub(super) fn until_closed(&self) -> Option<u32> {
        (self.to == 0.0).then_some(self.remaining)
    }

    pub(super) fn advance(&mut self, samples: u32) {
        self.remaining = self.remaining.saturating_sub(samples);
    }
}
