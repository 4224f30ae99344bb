//! Drawing text on a canvas.

use std::fmt::Display;

use glam::Vec2;

use super::ink::Brush;
use super::{Text, TextStyle};
use crate::Smooth;
use crate::draw::Canvas;

/// The texts of the last frame, in the order drawn. Most frames draw the same ones again.
#[derive(Default)]
struct Recent {
    texts: Vec<Text>,
    next: usize,
    tick: tickreel_protocol::Tick,
}

impl Canvas<'_> {
    /// Draws text with its pivot at `position`. Pass `format_args!` to draw numbers without
    /// allocating.
    pub fn text(
        &mut self,
        contents: impl Display,
        style: &TextStyle,
        position: impl Into<Smooth<Vec2>>,
    ) {
        const KEPT: usize = 4096;
        self.with_cache(|recent: &mut Recent, canvas| {
            if std::mem::replace(&mut recent.tick, canvas.tick()) != canvas.tick() {
                recent.next = 0;
            }
            match recent.texts.get_mut(recent.next) {
                Some(text) => text.update(contents, style),
                None => recent.texts.push(Text::new(contents, style)),
            }
            recent.texts[recent.next].draw(canvas, position);
            recent.next = (recent.next + 1).min(KEPT);
        });
    }
}

impl Text {
    /// Draws it with its pivot at `position`.
    pub fn draw(&self, canvas: &mut Canvas<'_>, position: impl Into<Smooth<Vec2>>) {
        let corner = position
            .into()
            .map(|at| at - self.style.pivot * self.size());
        Brush::paint(canvas, corner, |brush| {
            brush.text(self, Vec2::ZERO, 1.0, None)
        });
    }
}
