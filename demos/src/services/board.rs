//! The cards that say how each service is getting on.

use tickreel::prelude::*;

const SIZE: Vec2 = vec2(360.0, 128.0);

/// Which card.
#[derive(Clone, Debug, Copy)]
pub(super) enum Card {
    Save,
    Database,
    News,
    Score,
    Music,
    Device,
}

const LOOKS: [(&str, u32); 6] = [
    ("Save", 0x7bf178),
    ("SQLite", 0x3fe0d0),
    ("HTTP GET", 0x4cb3ff),
    ("HTTP POST", 0x9d8cff),
    ("Music", 0xff8ae2),
    ("Device", 0xffe066),
];

#[derive(Debug, Default)]
pub(super) struct Board([String; 6]);

impl Board {
    pub(super) fn write(&mut self, card: Card, text: std::fmt::Arguments<'_>) {
        self.0[card as usize].clear();
        _ = std::fmt::write(&mut self.0[card as usize], text);
    }

    /// Shows what came of a request, or why nothing did.
    pub(super) fn report(&mut self, card: Card, outcome: Result<String>) {
        self.0[card as usize] =
            outcome.unwrap_or_else(|error| format!("Failed:\n{:.40}", error.to_string()));
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.debug_text(
            "Services",
            DebugText::new(32.0).centered().shadow(),
            vec2(400.0, 52.0),
        );
        for ((text, (title, color)), index) in self.0.iter().zip(LOOKS).zip(0_u32..) {
            let corner = vec2(30.0, 100.0) + uvec2(index % 2, index / 2).as_vec2() * (SIZE + 20.0);
            let color = Color::hex(color);
            canvas.rounded_rect(
                Rect::at(corner, SIZE),
                12.0,
                Color::hex(0x1d2240).faded(0.9),
            );
            canvas.rounded_rect(
                Rect::at(corner, SIZE),
                12.0,
                Paint::stroke(color.faded(0.5), 2.0),
            );
            canvas.circle(
                corner + 26.0,
                7.0,
                color.faded(if text.is_empty() { 0.2 } else { 1.0 }),
            );
            canvas.debug_text(
                title,
                DebugText::new(16.0).color(color),
                corner + vec2(44.0, 18.0),
            );
            let (lead, detail) = text.split_once('\n').unwrap_or(("Waiting", text));
            canvas.debug_text(lead, DebugText::new(16.0), corner + vec2(20.0, 58.0));
            canvas.debug_text(
                detail,
                DebugText::new(8.0).color(Color::hex(0xb8c0e8)),
                corner + vec2(20.0, 90.0),
            );
        }
        let hint = DebugText::new(8.0).centered().color(Color::hex(0xb8c0e8));
        canvas.debug_text(
            "Space or a tap posts a score    M switches the music    F3 shows diagnostics",
            hint,
            vec2(400.0, 562.0),
        );
    }
}
