//! What the player does on the shell's own pages.

use super::menu::{Menu, cancelled, confirmed};
use super::{Arcade, Phase, Shell};
use crate::audio::Bus;
use crate::input::{Binding, Key};
use crate::{Context, Result};

const NAME_LENGTH: usize = 8;
const NAMELESS: &str = "PLAYER";
/// The rows of the title and pause menus.
pub(super) const MAIN_ROWS: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Pages {
    pub(super) main: Menu,
    /// The page of controls, while it is open.
    pub(super) controls: Option<Menu>,
    /// Whether its chosen action is waiting for a control.
    pub(super) listening: bool,
    /// `None` once the score has been entered.
    pub(super) name: Option<String>,
    /// Set when the window has been away, so that play resumes from the pause menu.
    pub(super) interrupted: bool,
}

impl Pages {
    pub(super) fn reset(&mut self) {
        *self = Self {
            name: Some(String::new()),
            ..Self::default()
        };
    }
}

impl<G: Arcade> Shell<G> {
    pub(super) fn work_page(&mut self, cx: &mut Context) -> Result<()> {
        match self.phase() {
            Phase::Title | Phase::Paused if self.pages.controls.is_some() => self.work_controls(cx),
            Phase::Title | Phase::Paused => return self.work_main(cx),
            Phase::Naming => self.work_name(cx),
            _ => {}
        }
        Ok(())
    }

    fn work_main(&mut self, cx: &mut Context) -> Result<()> {
        let paused = self.phase() == Phase::Paused;
        match self
            .pages
            .main
            .work(cx, MAIN_ROWS)
            .or((paused && cancelled(cx.input())).then_some(0))
        {
            Some(0) => self
                .phase
                .switch(if paused { Phase::Playing } else { Phase::Ready }),
            Some(1) => self.pages.controls = Some(Menu::default()),
            Some(2) => {
                let on = !self.records.sound();
                cx.audio().mute_bus(Bus::MASTER, !on)?;
                self.records.settings.set("sound", on);
                self.records.save(cx);
            }
            Some(_) if paused => self.phase.switch(Phase::GameOver { won: false }),
            Some(_) => cx.quit(),
            None => {}
        }
        Ok(())
    }

    /// Its rows are the actions, then "Defaults" and "Back".
    fn work_controls(&mut self, cx: &mut Context) {
        let (Some(menu), count) = (&mut self.pages.controls, self.actions.iter().len()) else {
            return;
        };
        if self.pages.listening {
            let action = self
                .actions
                .iter()
                .nth(menu.chosen)
                .map(|(action, ..)| action);
            let Some((action, binding)) = action.zip(Binding::pressed(cx.input())) else {
                self.pages.listening = cx.input().taps().next().is_none();
                return;
            };
            self.pages.listening = false;
            if binding == Binding::Key(Key::Escape) {
                return;
            }
            self.actions.rebind(action, binding);
        } else {
            match menu
                .work(cx, count + 2)
                .or(cancelled(cx.input()).then_some(count + 1))
            {
                Some(row) if row < count => return self.pages.listening = true,
                Some(row) if row == count => self.actions = G::controls(),
                Some(_) => return self.pages.controls = None,
                None => return,
            }
        }
        self.actions.store(&mut self.records.settings);
        self.records.save(cx);
    }

    fn work_name(&mut self, cx: &mut Context) {
        let (Some(name), input) = (&mut self.pages.name, cx.input()) else {
            return;
        };
        if input.key(Key::Backspace).repeated() {
            name.pop();
        }
        let room = NAME_LENGTH - name.chars().count();
        name.extend(
            input
                .text()
                .chars()
                .filter(|next| next.is_alphanumeric())
                .flat_map(char::to_uppercase)
                .take(room),
        );
        if confirmed(input) && !input.key(Key::Space).pressed() || input.taps().next().is_some() {
            self.enter_score(cx);
        }
    }

    pub(super) fn enter_score(&mut self, cx: &mut Context) {
        if let Some(name) = self.pages.name.take() {
            self.records.add(
                if name.is_empty() { NAMELESS } else { &name },
                self.progress.score,
            );
            self.records.save(cx);
            self.phase.switch(Phase::Title);
        }
    }
}
