//! How a text looks.

use glam::Vec2;

use super::Font;
use crate::draw::Color;

/// Where each line sits within the width of the longest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// The side where reading starts.
    #[default]
    Start,
    /// The middle.
    Center,
    /// The side where reading ends.
    End,
}

/// Which way a paragraph reads. Words of the other direction still read their own way within it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// As its first letter does.
    #[default]
    Auto,
    /// As English.
    LeftToRight,
    /// As Arabic.
    RightToLeft,
}

/// All that decides where glyphs go.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setting {
    pub(super) font: Font,
    pub(super) size: f32,
    pub(super) wrap: f32,
    pub(super) spacing: f32,
    pub(super) align: Align,
    pub(super) direction: Direction,
}

/// A font, a size and the rest of a text's look. Making or cloning one allocates nothing.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct TextStyle {
    pub(super) setting: Setting,
    pub(super) color: Color,
    pub(super) outline: (f32, Color),
    pub(super) pivot: Vec2,
}

impl TextStyle {
    /// White text in the default font, `size` units to the em, placed by its top left.
    pub fn new(size: f32) -> Self {
        Self {
            setting: Setting {
                font: Font::default(),
                size: positive(size),
                wrap: f32::INFINITY,
                spacing: 1.0,
                align: Align::Start,
                direction: Direction::Auto,
            },
            color: Color::WHITE,
            outline: (0.0, Color::BLACK),
            pivot: Vec2::ZERO,
        }
    }

    /// In another font.
    pub fn font(mut self, font: &Font) -> Self {
        self.setting.font = font.clone();
        self
    }

    /// In another colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// With a border of `width` units round each letter.
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self {
            outline: (positive(width), color),
            ..self
        }
    }

    /// Broken into lines of at most `width` units.
    pub fn wrap(mut self, width: f32) -> Self {
        self.setting.wrap = width.max(0.0);
        self
    }

    /// With lines `factor` times as far apart as the font asks.
    pub fn line_spacing(mut self, factor: f32) -> Self {
        self.setting.spacing = positive(factor);
        self
    }

    /// With its lines aligned another way.
    pub fn align(mut self, align: Align) -> Self {
        self.setting.align = align;
        self
    }

    /// With its paragraphs reading one way, whatever they start with.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.setting.direction = direction;
        self
    }

    /// The point that sits on its position, from (0, 0) at the top left to (1, 1).
    pub fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }
    }

    /// Centred on its position, line by line.
    pub fn centered(self) -> Self {
        self.align(Align::Center).pivot(Vec2::splat(0.5))
    }
}

fn positive(number: f32) -> f32 {
    if number.is_finite() {
        number.max(0.0)
    } else {
        0.0
    }
}
