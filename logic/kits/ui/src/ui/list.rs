//! A scrolling list, which holds only the rows in sight.

use std::fmt::Display;
use std::ops::Range;

use tickreel_logic::text::{Text, TextStyle};

/// Distances are in rows, as `f64` so that the millionth scrolls as finely as the first.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) count: usize,
    pub(super) selected: usize,
    pub(super) scroll: f64,
    /// Rows a second, after a flick.
    pub(super) speed: f64,
    /// How many fit.
    pub(super) height: f64,
    /// Row `n` is at `n` modulo the length, so scrolling lays out only what comes into sight.
    texts: Vec<(usize, Text)>,
}

impl Rows {
    pub(super) fn fit(&mut self, height: f64) {
        self.height = height.min(1000.0);
        self.scroll_by(0.0);
    }

    pub(super) fn scroll_by(&mut self, rows: f64) {
        self.scroll = (self.scroll + rows)
            .min(self.count as f64 - self.height)
            .max(0.0);
    }

    pub(super) fn coast(&mut self, dt: f32) {
        self.scroll_by(self.speed * f64::from(dt));
        self.speed *= if self.speed.abs() < 0.1 {
            0.0
        } else {
            f64::from(1.0 - dt * 3.0).max(0.0)
        };
    }

    pub(super) fn select(&mut self, row: usize) {
        self.selected = row.min(self.count.saturating_sub(1));
        self.speed = 0.0;
        self.scroll = self
            .scroll
            .max(self.selected as f64 + 1.0 - self.height)
            .min(self.selected as f64);
    }

    pub(super) fn set<T: Display>(
        &mut self,
        count: usize,
        style: &TextStyle,
        mut row: impl FnMut(usize) -> T,
    ) {
        self.count = count;
        self.selected = self.selected.min(count.saturating_sub(1));
        self.scroll_by(0.0);
        let slots = self.height.ceil() as usize + 1;
        self.texts
            .resize_with(slots, || (usize::MAX, Text::new("", style)));
        for index in self.in_sight() {
            let (held, text) = &mut self.texts[index % slots];
            *held = index;
            text.update(row(index), style);
        }
    }

    pub(super) fn in_sight(&self) -> Range<usize> {
        self.scroll as usize..((self.scroll + self.height).ceil() as usize).min(self.count)
    }

    pub(super) fn text(&self, row: usize) -> Option<&Text> {
        let (held, text) = &self.texts[row.checked_rem(self.texts.len())?];
        (*held == row).then_some(text)
    }
}
