//! What the shell draws over the game.

use std::fmt::{self, Display};

use glam::{Vec2, vec2};
use tickreel_protocol::Rect;

use super::menu::{Menu, unit};
use super::pages::MAIN_ROWS;
use super::{Arcade, Phase, Progress, Shell};
use crate::draw::{Canvas, Color, DebugText, Frame};

const SHADE: Color = Color::hex(0x0b0d1a);

impl<G: Arcade> Shell<G> {
    pub(super) fn draw_over(&self, frame: &mut Frame) {
        let canvas = &mut frame.canvas();
        let Progress { score, level, .. } = self.progress;
        if self.phase() != Phase::Title {
            self.status(canvas);
        }
        match self.phase() {
            Phase::Title | Phase::Paused if self.pages.controls.is_some() => self.controls(canvas),
            Phase::Title => {
                self.main_menu(canvas, &self.title, ["Play", "Quit"]);
                self.table(canvas);
            }
            Phase::Paused => self.main_menu(canvas, "Paused", ["Resume", "End game"]),
            Phase::Playing => {}
            Phase::Ready => banner::<G>(canvas, format_args!("Level {level}"), "Get ready"),
            Phase::LifeLost => banner::<G>(
                canvas,
                "Ouch!",
                format_args!("Lives left: {}", self.progress.lives),
            ),
            Phase::LevelWon => {
                banner::<G>(canvas, "Well done!", format_args!("Level {level} cleared"))
            }
            Phase::GameOver { won } => banner::<G>(
                canvas,
                if won { "You win!" } else { "Game over" },
                format_args!("Score {score}"),
            ),
            Phase::Naming => banner::<G>(
                canvas,
                "High score!",
                format_args!(
                    "Type your name, then Enter: {}_",
                    self.pages.name.as_deref().unwrap_or_default()
                ),
            ),
        }
    }

    fn status(&self, canvas: &mut Canvas<'_>) {
        let (
            size,
            Progress {
                score,
                lives,
                level,
            },
        ) = (canvas.size(), self.progress);
        let (unit, text) = (unit(size), DebugText::new(unit(size)).shadow());
        canvas.debug_text(
            format_args!("SCORE {score:06}"),
            text,
            Vec2::splat(unit / 2.0),
        );
        canvas.debug_text(
            format_args!("LEVEL {level}"),
            text.pivot(vec2(0.5, 0.0)),
            vec2(size.x, unit) / 2.0,
        );
        canvas.debug_text(
            format_args!("LIVES {lives}"),
            text.pivot(Vec2::X).color(G::ACCENT),
            vec2(size.x - unit / 2.0, unit / 2.0),
        );
    }

    fn main_menu(&self, canvas: &mut Canvas<'_>, title: &str, [first, last]: [&str; 2]) {
        let (size, sound) = (
            canvas.size(),
            if self.records.sound() {
                "Sound: on"
            } else {
                "Sound: off"
            },
        );
        heading::<G>(
            canvas,
            title,
            Menu::row(size, 0, MAIN_ROWS).min.y - unit(size) * 6.0,
        );
        let hint = vec2(
            size.x / 2.0,
            Menu::row(size, 0, MAIN_ROWS).min.y - unit(size) * 2.5,
        );
        canvas.debug_text(
            G::HINT,
            DebugText::new(unit(size))
                .centered()
                .color(Color::WHITE.faded(0.7)),
            hint,
        );
        for (index, label) in [first, "Controls", sound, last].into_iter().enumerate() {
            row::<G>(canvas, self.pages.main, index, MAIN_ROWS, label);
        }
    }

    fn table(&self, canvas: &mut Canvas<'_>) {
        let size = canvas.size();
        let (top, text) = (
            Menu::row(size, MAIN_ROWS, MAIN_ROWS).center().y,
            DebugText::new(unit(size))
                .centered()
                .color(G::ACCENT.faded(0.8)),
        );
        for (entry, place) in self.records.scores.iter().zip(1_u8..) {
            let at = vec2(size.x / 2.0, top + f32::from(place - 1) * unit(size) * 1.25);
            canvas.debug_text(
                format_args!("{place}. {:<8.8} {:>6}", entry.name, entry.score),
                text,
                at,
            );
        }
    }

    fn controls(&self, canvas: &mut Canvas<'_>) {
        let (menu, count) = (
            self.pages.controls.unwrap_or_default(),
            self.actions.iter().len() + 2,
        );
        heading::<G>(
            canvas,
            "Controls",
            Menu::row(canvas.size(), 0, count).min.y - unit(canvas.size()) * 3.0,
        );
        for (index, (_, name, bindings)) in self.actions.iter().enumerate() {
            let controls = fmt::from_fn(|f| match bindings {
                _ if self.pages.listening && index == menu.chosen => f.write_str("press a control"),
                [] => f.write_str("none"),
                _ => bindings
                    .iter()
                    .take(2)
                    .enumerate()
                    .try_for_each(|(index, binding)| {
                        write!(f, "{}{binding}", if index > 0 { ", " } else { "" })
                    }),
            });
            row::<G>(
                canvas,
                menu,
                index,
                count,
                format_args!("{name}: {controls}"),
            );
        }
        row::<G>(canvas, menu, count - 2, count, "Defaults");
        row::<G>(canvas, menu, count - 1, count, "Back");
    }
}

/// Dims the game, and writes a page's title at height `y`.
fn heading<G: Arcade>(canvas: &mut Canvas<'_>, title: &str, y: f32) {
    let size = canvas.size();
    canvas.rect(Rect::at(Vec2::ZERO, size), SHADE.faded(0.68));
    canvas.debug_text(
        title,
        DebugText::new(unit(size) * 3.0)
            .centered()
            .color(G::ACCENT)
            .shadow(),
        vec2(size.x / 2.0, y),
    );
}

fn row<G: Arcade>(
    canvas: &mut Canvas<'_>,
    menu: Menu,
    index: usize,
    count: usize,
    label: impl Display,
) {
    let (area, chosen) = (Menu::row(canvas.size(), index, count), index == menu.chosen);
    if chosen {
        canvas.rounded_rect(area, area.size().y / 2.0, G::ACCENT);
    }
    canvas.debug_text(
        label,
        DebugText::new(unit(canvas.size()))
            .centered()
            .color(if chosen { SHADE } else { Color::WHITE }),
        area.center(),
    );
}

fn banner<G: Arcade>(canvas: &mut Canvas<'_>, title: impl Display, detail: impl Display) {
    let (middle, unit) = (canvas.size() / 2.0, unit(canvas.size()));
    canvas.rect(
        Rect::centered(middle, vec2(middle.x * 2.0, unit * 6.0)),
        SHADE.faded(0.75),
    );
    canvas.debug_text(
        title,
        DebugText::new(unit * 2.0)
            .centered()
            .color(G::ACCENT)
            .shadow(),
        middle - vec2(0.0, unit),
    );
    canvas.debug_text(
        detail,
        DebugText::new(unit).centered(),
        middle + vec2(0.0, unit * 1.5),
    );
}
