//! How a widget comes and goes with its page.

use tickreel_kit2d::time::{Curve, Ease};
use tickreel_logic::math::{Rect, Vec2};

/// The way that a slide moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
}

impl Heading {
    pub(super) fn vector(self) -> Vec2 {
        match self {
            Self::Up => Vec2::NEG_Y,
            Self::Down => Vec2::Y,
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
        }
    }
}

/// A slide from or to beyond the screen's edge, a fade, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transition {
    pub(super) slide: Option<Heading>,
    pub(super) fade: bool,
    seconds: f32,
    delay: f32,
}

impl Transition {
    /// One that does nothing yet, for `seconds`.
    pub fn new(seconds: f32) -> Self {
        Self {
            slide: None,
            fade: false,
            seconds: seconds.max(1e-3),
            delay: 0.0,
        }
    }

    /// Moving this way.
    pub fn slide(self, heading: Heading) -> Self {
        Self {
            slide: Some(heading),
            ..self
        }
    }

    /// Fading.
    pub fn fade(self) -> Self {
        Self { fade: true, ..self }
    }

    /// Starting later.
    pub fn delay(self, seconds: f32) -> Self {
        Self {
            delay: seconds.max(0.0),
            ..self
        }
    }

    pub(super) fn end(self) -> f32 {
        self.delay + self.seconds
    }

    /// The offset and opacity of a widget that rests at `area`, `clock` seconds in.
    pub(super) fn at(self, clock: f32, leaving: bool, area: Rect, screen: Vec2) -> (Vec2, f32) {
        let time = (clock - self.delay) / self.seconds;
        let away = Ease::In(Curve::Cubic).apply(if leaving { time } else { 1.0 - time });
        let outwards =
            self.slide.map_or(Vec2::ZERO, Heading::vector) * if leaving { 1.0 } else { -1.0 };
        let distance = Vec2::select(outwards.cmpgt(Vec2::ZERO), screen - area.min, area.max);
        let faded = if leaving { 1.0 - time } else { time }.clamp(0.0, 1.0);
        (
            outwards * distance * away,
            if self.fade { faded } else { 1.0 },
        )
    }
}
