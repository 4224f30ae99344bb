//! What the shell draws over the game.

use tickreel_logic::draw::Frame;
use tickreel_logic::math::{Vec2, vec2};
use tickreel_logic::text::TextStyle;

use super::widgets::SHADE;
use super::{Arcade, Phase, Progress, Shell};

impl<G: Arcade> Shell<G> {
    pub(super) fn draw_over(&self, frame: &mut Frame) {
        if self.phase() != Phase::Title {
            let Progress {
                score,
                lives,
                level,
            } = self.progress;
            let size = frame.size();
            let canvas = &mut frame.canvas();
            let unit = size.min_element() / 27.0;
            let text = TextStyle::new(unit).outline(unit / 10.0, SHADE);
            let top = unit / 4.0;
            canvas.text(
                format_args!("SCORE {score:06}"),
                &text,
                vec2(unit / 2.0, top),
            );
            canvas.text(
                format_args!("LEVEL {level}"),
                &text.clone().pivot(Vec2::X / 2.0),
                vec2(size.x / 2.0, top),
            );
            canvas.text(
                format_args!("LIVES {lives}"),
                &text.pivot(Vec2::X).color(G::ACCENT),
                vec2(size.x - unit / 2.0, top),
            );
        }
        if self.phase() != Phase::Playing {
            self.widgets.ui.draw(frame);
        }
    }
}
