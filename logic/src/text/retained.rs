//! A text that keeps its layout.

use std::fmt::{Display, Write};
use std::ops::Range;

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::layout::{Glyph, HEADROOM, Layout};
use super::spans::Spans;
use super::{MAX_TEXT_BYTES, TextStyle};
use crate::draw::Color;

/// A text that is laid out only when it changes, and can be measured.
///
/// ```
/// # use tickreel_logic::{draw::*, math::*, text::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let mut tip = Text::new("Mind the lava", &TextStyle::new(16.0));
/// tip.color_span(9..13, Color::hex(0xff5533));
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// let corner = (frame.size() - tip.size()) / 2.0;
/// tip.draw(&mut frame.canvas(), corner);
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone)]
pub struct Text {
    string: String,
    /// Where the next contents are written, to be compared.
    draft: String,
    pub(super) style: TextStyle,
    pub(super) layout: Layout,
    pub(super) spans: Spans,
}

crate::brief_debug!(Text, |it| string: it.string);

impl Text {
    /// Lays out `contents`.
    pub fn new(contents: impl Display, style: &TextStyle) -> Self {
        let [string, draft] = [(); 2].map(|()| String::with_capacity(HEADROOM));
        let mut text = Self {
            string,
            draft,
            style: style.clone(),
            layout: Layout::new(),
            spans: Spans::default(),
        };
        text.write(contents);
        text.layout.set(&text.string, &style.setting);
        text
    }

    /// Changes the contents. If they differ, coloured spans are dropped.
    pub fn set(&mut self, contents: impl Display) {
        if self.write(contents) {
            self.layout.set(&self.string, &self.style.setting);
        }
    }

    /// Changes the look.
    pub fn set_style(&mut self, style: &TextStyle) {
        if std::mem::replace(&mut self.style, style.clone()).setting != style.setting {
            self.layout.set(&self.string, &style.setting);
        }
    }

    /// Gives some of its bytes a colour of their own, over any that they had.
    pub fn color_span(&mut self, bytes: Range<usize>, color: Color) {
        self.spans.paint(bytes, color);
    }

    /// The contents.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The width of the longest line, and the height of all.
    pub fn size(&self) -> Vec2 {
        self.layout.size
    }

    /// How many lines it takes.
    pub fn lines(&self) -> usize {
        self.layout.lines.len()
    }

    /// Changes contents and look, with one layout at most.
    #[doc(hidden)]
    pub fn update(&mut self, contents: impl Display, style: &TextStyle) {
        let restyled = std::mem::replace(&mut self.style, style.clone()).setting != style.setting;
        if self.write(contents) || restyled {
            self.layout.set(&self.string, &style.setting);
        }
    }

    /// How far from the left a caret before `byte` stands.
    #[doc(hidden)]
    pub fn caret(&self, byte: usize) -> f32 {
        let last = self.string.len().saturating_sub(1);
        let cluster = self
            .layout
            .glyphs
            .iter()
            .filter(|glyph| glyph.bytes.contains(&byte.min(last)));
        let Some(first) = cluster.clone().next() else {
            return 0.0;
        };
        let along = (byte - first.bytes.start) as f32 / first.bytes.len() as f32;
        let width: f32 = cluster.map(|glyph| glyph.advance).sum();
        first.pen.x
            + width
                * if first.level % 2 == 1 {
                    1.0 - along
                } else {
                    along
                }
    }

    /// The place for a caret that is nearest to `x`.
    #[doc(hidden)]
    pub fn byte_at(&self, x: f32) -> usize {
        // Finding a caret takes a pass over the glyphs, so only those near the nearest are tried.
        const NEAR: usize = 128;
        let glyphs = self.layout.glyphs.iter();
        let away = |glyph: &&Glyph| (glyph.pen.x - x).abs();
        let nearest = glyphs.min_by(|a, b| away(a).total_cmp(&away(b)));
        let around = nearest.map_or(0, |glyph| glyph.bytes.start);
        let places = self
            .string
            .grapheme_indices(true)
            .map(|(at, _)| at)
            .filter(|at| at.abs_diff(around) <= NEAR)
            .chain([self.string.len()]);
        let nearest = places
            .map(|at| (at, (self.caret(at) - x).abs()))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map_or(0, |(at, _)| at)
    }

    /// The stretches from the left that `bytes` cover, which in mixed directions need not touch.
    #[doc(hidden)]
    pub fn stretches(&self, bytes: Range<usize>) -> impl Iterator<Item = Range<f32>> {
        let within = self
            .layout
            .glyphs
            .iter()
            .filter(move |glyph| bytes.contains(&glyph.bytes.start));
        within.map(|glyph| glyph.pen.x..glyph.pen.x + glyph.advance)
    }

    /// Whether its first paragraph reads from the right.
    #[doc(hidden)]
    pub fn is_right_to_left(&self) -> bool {
        self.layout.levels(0).1 == 1
    }

    /// Returns whether the contents changed.
    fn write(&mut self, contents: impl Display) -> bool {
        self.draft.clear();
        _ = write!(self.draft, "{contents}");
        self.draft
            .truncate(self.draft.floor_char_boundary(MAX_TEXT_BYTES));
        let changed = self.draft != self.string;
        if changed {
            self.string.clone_from(&self.draft);
            self.spans.clear();
        }
        changed
    }
}
