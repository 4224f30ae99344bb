//! The scissor and effect that a draw is made under.

use tickreel_protocol::frame::Effect;
use tickreel_protocol::{Color, Rect};

/// What earlier commands of a view add to a draw.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub(super) scissor: Option<Rect>,
    /// An effect that can run.
    pub(super) effect: Option<Effect>,
    /// What stands in for one that cannot.
    pub(super) tint: Color,
}

impl Style {
    pub(super) const PLAIN: Self = Self {
        scissor: None,
        effect: None,
        tint: Color::WHITE,
    };

    #[inline]
    pub(super) fn tinted(&self, color: Color) -> Color {
        if self.tint == Color::WHITE {
            color
        } else {
            color * self.tint
        }
    }
}
