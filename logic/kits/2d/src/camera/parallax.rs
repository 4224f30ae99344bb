//! Scenery that seems far away because it moves less.

use tickreel_logic::draw::{Canvas, Sprite};
use tickreel_logic::math::{Rect, Vec2};

use super::Wrapping;

/// A picture that keeps only part of the world's pace, and may repeat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallax {
    sprite: Sprite,
    area: Rect,
    factor: Vec2,
    repeat: Vec2,
}

impl Parallax {
    /// `sprite` stretched over `area`, which is where it lies while the camera is at (0, 0). With a
    /// `factor` of 1 it moves with the world, and with 0 it stays on the screen.
    pub fn new(sprite: impl Into<Sprite>, area: Rect, factor: Vec2) -> Self {
        Self {
            sprite: sprite.into().pivot(Vec2::ZERO).size(area.size()),
            area,
            factor,
            repeat: Vec2::ZERO,
        }
    }

    /// Repeats it without end, across and down.
    pub fn repeating(self, across: bool, down: bool) -> Self {
        Self {
            repeat: self.area.size() * Vec2::new(across.into(), down.into()),
            ..self
        }
    }

    /// Draws it for the canvas's camera.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let lag = canvas
            .camera()
            .map(|camera| camera.center * (1.0 - self.factor));
        let swept = lag.motion(canvas.tick()).map(|lag| self.area.moved(lag));
        for copy in
            Wrapping::new(self.repeat).copies(swept.before.union(swept.now), canvas.visible())
        {
            canvas.sprite(self.sprite, lag.map(|lag| lag + (self.area.min + copy)));
        }
    }
}
