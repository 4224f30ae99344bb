//! Where a widget goes, and how large it is.

use std::str::FromStr;

use tickreel_logic::math::{Vec2, vec2};

/// A distance along one axis. A plain number converts to `Units`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// What the contents need. As a position, 0.
    #[default]
    Auto,
    /// Units of the reference resolution.
    Units(f32),
    /// Of the room inside the parent, from 0 to 100.
    Percent(f32),
    /// All the room there is; along a row or column, an equal share of what the others leave.
    Fill,
}

impl Length {
    pub(super) fn of(self, room: f32) -> Option<f32> {
        let length = match self {
            Self::Auto => return None,
            Self::Units(units) => units,
            Self::Percent(percent) => room * percent / 100.0,
            Self::Fill => room,
        };
        Some(length).filter(|length| length.is_finite())
    }
}

impl From<f32> for Length {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

impl FromStr for Length {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|it: &f32| it.abs() <= 1e6)
                .ok_or("not a number, percentage, `auto` or `fill`")
        };
        match text.strip_suffix('%') {
            Some(percent) => number(percent).map(Self::Percent),
            None if text.eq_ignore_ascii_case("auto") => Ok(Self::Auto),
            None if text.eq_ignore_ascii_case("fill") => Ok(Self::Fill),
            None => number(text).map(Self::Units),
        }
    }
}

/// The point of its parent from which a widget's position is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor(pub(super) Vec2);

#[allow(missing_docs, reason = "the names say it")]
impl Anchor {
    pub const TOP_LEFT: Self = Self(vec2(0.0, 0.0));
    pub const TOP: Self = Self(vec2(0.5, 0.0));
    pub const TOP_RIGHT: Self = Self(vec2(1.0, 0.0));
    pub const LEFT: Self = Self(vec2(0.0, 0.5));
    pub const CENTER: Self = Self(vec2(0.5, 0.5));
    pub const RIGHT: Self = Self(vec2(1.0, 0.5));
    pub const BOTTOM_LEFT: Self = Self(vec2(0.0, 1.0));
    pub const BOTTOM: Self = Self(vec2(0.5, 1.0));
    pub const BOTTOM_RIGHT: Self = Self(vec2(1.0, 1.0));
}

impl FromStr for Anchor {
    type Err = &'static str;

    /// Reads sides joined by bars, such as `top|left`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split('|').try_fold(Self::CENTER, |Self(at), side| {
            Ok(Self(match side.trim().to_ascii_lowercase().as_str() {
                "left" => at.with_x(0.0),
                "right" => at.with_x(1.0),
                "top" => at.with_y(0.0),
                "bottom" => at.with_y(1.0),
                "center" | "centre" | "middle" => at,
                _ => return Err("the sides are left, right, top, bottom and center"),
            }))
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) anchor: Anchor,
    pub(super) position: [Length; 2],
    /// The anchor, unless set.
    pub(super) pivot: Option<Vec2>,
    pub(super) size: [Length; 2],
    pub(super) max_size: Vec2,
    pub(super) scale: Vec2,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            anchor: Anchor::CENTER,
            position: Default::default(),
            pivot: None,
            size: Default::default(),
            max_size: Vec2::INFINITY,
            scale: Vec2::ONE,
        }
    }
}
