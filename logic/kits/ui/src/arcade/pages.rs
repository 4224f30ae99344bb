//! What the shell's own pages say, and what the player does on them.

use std::fmt;
use std::fmt::Display;

use tickreel_logic::audio::Bus;
use tickreel_logic::input::{Binding, Key, PadButton};
use tickreel_logic::kit::draws_as_first_release;
use tickreel_logic::{Context, Result};

use super::shell::Pages;
use super::widgets::Widgets;
use super::{Arcade, HighScore, Phase, Progress, Shell};
use crate::ui::UiEvent;

const NAMELESS: &str = "PLAYER";

impl<G: Arcade> Shell<G> {
    /// Shows the page of the phase that has just begun.
    pub(super) fn open_page(&mut self, cx: &mut Context) {
        let phase = self.phase();
        let Progress {
            score,
            lives,
            level,
        } = self.progress;
        let Widgets {
            ui,
            main,
            heading,
            choices,
            naming,
            name,
            banner,
            banner_lines,
            ..
        } = &mut self.widgets;
        let mut announce = |title: &dyn Display, detail: &dyn Display| {
            ui.set_text(banner_lines[0], title);
            ui.set_text(banner_lines[1], detail);
            ui.show(*banner);
        };
        match phase {
            Phase::Ready => announce(&format_args!("Level {level}"), &"Get ready"),
            Phase::LifeLost => announce(&"Ouch!", &format_args!("Lives left: {lives}")),
            Phase::LevelWon => announce(&"Well done!", &format_args!("Level {level} cleared")),
            Phase::GameOver { won } => announce(
                &if won { "You win!" } else { "Game over" },
                &format_args!("Score {score}"),
            ),
            Phase::Title | Phase::Paused => {
                let texts = if phase == Phase::Title {
                    [self.title.as_str(), "Play", "Quit"]
                } else {
                    ["Paused", "Resume", "End game"]
                };
                for (id, text) in [*heading, choices[0], choices[3]].into_iter().zip(texts) {
                    ui.set_text(id, text);
                }
                ui.focus(choices[0]);
                ui.show(*main);
            }
            Phase::Naming => {
                ui.set_text(*name, "");
                ui.focus(*name);
                ui.show(*naming);
            }
            Phase::Playing => ui.hide(),
        }
        ui.lay_out(cx);
        self.pages = Pages::default();
    }

    pub(super) fn work_page(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(row) = self.pages.listening {
            self.listen(cx, row);
        } else {
            let start = cx
                .input()
                .pads()
                .iter()
                .any(|pad| pad.button(PadButton::Start).pressed());
            let Widgets {
                ui,
                main,
                controls,
                naming,
                ..
            } = &mut self.widgets;
            ui.tick(cx);
            let back = start
                || ui
                    .events()
                    .iter()
                    .any(|event| matches!(event, UiEvent::Back(_)));
            match ui.current() {
                page if page == Some(*main) => self.work_main(cx, back)?,
                page if page == Some(*controls) => self.work_controls(cx, back),
                page if page == Some(*naming) => self.work_name(cx),
                _ => {}
            }
        }
        self.refresh(cx);
        Ok(())
    }

    fn refresh(&mut self, cx: &mut Context) {
        let titled = self.phase() == Phase::Title;
        let scores = &self.records.scores;
        let Widgets {
            ui,
            choices,
            table: [panel, names, points],
            actions,
            ..
        } = &mut self.widgets;
        let lines = |line: fn(&mut fmt::Formatter<'_>, usize, &HighScore) -> fmt::Result| {
            fmt::from_fn(move |f| {
                scores.iter().enumerate().try_for_each(|(index, entry)| {
                    f.write_str(if index > 0 { "\n" } else { "" })
                        .and(line(f, index + 1, entry))
                })
            })
        };
        ui.set_on(choices[2], self.records.sound());
        ui.set_visible(*panel, titled && !scores.is_empty());
        ui.set_text(
            *names,
            lines(|f, place, entry| write!(f, "{place}. {:.8}", entry.name)),
        );
        ui.set_text(*points, lines(|f, _, entry| write!(f, "{}", entry.score)));
        ui.lay_out(cx);
        let listening = self.pages.listening;
        let all = &self.actions;
        let by_name = draws_as_first_release(cx);
        let input = cx.input();
        let label = move |binding: Binding| {
            fmt::from_fn(move |f| match by_name {
                true => binding.fmt(f),
                false => binding.label(input).fmt(f),
            })
        };
        ui.set_rows(*actions, all.iter().len(), |row| {
            fmt::from_fn(move |f| match all.iter().nth(row) {
                Some((_, name, _)) if listening == Some(row) => {
                    write!(f, "{name}: press a control")
                }
                Some((_, name, [])) => write!(f, "{name}: none"),
                Some((_, name, [only])) => write!(f, "{name}: {}", label(*only)),
                Some((_, name, [first, second, ..])) => {
                    write!(f, "{name}: {}, {}", label(*first), label(*second))
                }
                None => Ok(()),
            })
        });
    }

    fn work_main(&mut self, cx: &mut Context, back: bool) -> Result<()> {
        let paused = self.phase() == Phase::Paused;
        let Widgets {
            ui,
            choices,
            controls,
            actions,
            ..
        } = &mut self.widgets;
        match choices
            .iter()
            .position(|&choice| ui.clicked(choice))
            .or((paused && back).then_some(0))
        {
            Some(0) => self
                .phase
                .switch(if paused { Phase::Playing } else { Phase::Ready }),
            Some(1) => {
                ui.select(*actions, 0);
                ui.focus(*actions);
                ui.show(*controls);
            }
            Some(2) => {
                let on = ui.is_on(choices[2]);
                cx.audio().set_bus_muted(Bus::MASTER, !on)?;
                self.records.settings.set("sound", on);
                self.records.save(cx);
            }
            Some(_) if paused => self.phase.switch(Phase::GameOver { won: false }),
            Some(_) => cx.quit(),
            None => {}
        }
        Ok(())
    }

    fn work_controls(&mut self, cx: &mut Context, cancelled: bool) {
        let Widgets {
            ui,
            main,
            defaults,
            back,
            ..
        } = &mut self.widgets;
        if let Some(&UiEvent::Chose(_, row)) = ui.events().first() {
            self.pages.listening = Some(row);
        } else if cancelled || ui.clicked(*back) {
            ui.show(*main);
        } else if ui.clicked(*defaults) {
            self.actions = G::controls();
            self.save_controls(cx);
        }
    }

    fn listen(&mut self, cx: &mut Context, row: usize) {
        let action = self.actions.iter().nth(row).map(|(action, ..)| action);
        let binding = Binding::pressed(cx.input());
        if binding.is_some() || cx.input().taps().next().is_some() {
            self.pages.listening = None;
        }
        if let Some((action, binding)) =
            action.zip(binding.filter(|&it| it != Binding::Key(Key::Escape)))
        {
            self.actions.rebind(action, binding);
            self.save_controls(cx);
        }
    }

    fn save_controls(&mut self, cx: &mut Context) {
        self.actions.store(&mut self.records.settings);
        self.records.save(cx);
    }

    fn work_name(&mut self, cx: &mut Context) {
        let Widgets { ui, name, done, .. } = &mut self.widgets;
        if ui.changed(*name) {
            let plain: String = ui
                .text(*name)
                .chars()
                .filter(|it| it.is_alphanumeric())
                .flat_map(char::to_uppercase)
                .collect();
            if plain != ui.text(*name) {
                ui.set_text(*name, plain);
            }
        }
        if ui.clicked(*name) || ui.clicked(*done) {
            self.enter_score(cx);
        }
    }

    pub(super) fn enter_score(&mut self, cx: &mut Context) {
        if !std::mem::replace(&mut self.pages.entered, true) {
            let name = self.widgets.ui.text(self.widgets.name);
            self.records.add(
                if name.is_empty() { NAMELESS } else { name },
                self.progress.score,
            );
            self.records.save(cx);
            self.phase.switch(Phase::Title);
        }
    }
}
