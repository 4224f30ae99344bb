//! The shell's course through a game.

use std::fmt::Debug;

use tickreel_kit2d::time::StateMachine;
use tickreel_logic::audio::Bus;
use tickreel_logic::draw::Frame;
use tickreel_logic::host::Configured;
use tickreel_logic::input::{Key, PadButton};
use tickreel_logic::{Config, Context, Game, Result};

use super::records::Records;
use super::shell::{Pages, Phase, Shell};
use super::widgets::Widgets;
use super::{Arcade, Outcome, Progress};

impl<G: Arcade> Shell<G> {
    const FRESH: Progress = Progress {
        score: 0,
        lives: G::LIVES,
        level: 1,
    };

    /// Does what the phase that has just begun starts with.
    fn enter(&mut self, cx: &mut Context, left: Phase) -> Result<()> {
        let second = cx.tick_rate();
        if left == Phase::Paused || self.phase() == Phase::Paused {
            cx.audio()
                .set_bus_paused(Bus::MASTER, self.phase() == Phase::Paused)?;
        }
        match self.phase() {
            Phase::Title => {
                cx.audio().stop_bus(Bus::MASTER, 0.3)?;
                self.progress = Self::FRESH;
                self.game.start(cx, &self.progress, false)?;
            }
            Phase::Ready => {
                self.progress.level += u32::from(left == Phase::LevelWon);
                self.game
                    .start(cx, &self.progress, left == Phase::LifeLost)?;
                self.phase.switch_after(second, Phase::Playing);
            }
            Phase::LifeLost => {
                cx.mark("life lost");
                self.progress.lives = self.progress.lives.saturating_sub(1);
                self.phase.switch_after(
                    second,
                    if self.progress.lives > 0 {
                        Phase::Ready
                    } else {
                        Phase::GameOver { won: false }
                    },
                );
            }
            Phase::LevelWon => {
                cx.mark("level won");
                self.phase.switch_after(second, Phase::Ready);
            }
            Phase::GameOver { won } => {
                cx.mark(if won { "game won" } else { "game over" });
                self.phase.switch_after(
                    2 * second,
                    if self.records.qualifies(self.progress.score) {
                        Phase::Naming
                    } else {
                        Phase::Title
                    },
                );
            }
            Phase::Playing | Phase::Paused | Phase::Naming => {}
        }
        self.open_page(cx);
        Ok(())
    }

    fn play(&mut self, cx: &mut Context) -> Result<()> {
        let input = cx.input();
        let pause = input.key(Key::Escape).pressed()
            || input
                .pads()
                .iter()
                .any(|pad| pad.button(PadButton::Start).pressed());
        match self.game.tick(cx, &self.actions, &mut self.progress)? {
            Outcome::Playing if pause || self.pages.interrupted => self.phase.switch(Phase::Paused),
            Outcome::Playing => {}
            Outcome::LevelWon => self.phase.switch(Phase::LevelWon),
            Outcome::LifeLost => self.phase.switch(Phase::LifeLost),
            Outcome::GameWon => self.phase.switch(Phase::GameOver { won: true }),
        }
        Ok(())
    }
}

impl<G: Arcade> Game for Shell<G> {
    fn config() -> Config {
        G::config()
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let mut game = G::new(cx)?;
        game.start(cx, &Self::FRESH, false)?;
        let mut shell = Self {
            game,
            title: Configured::from(&G::config()).title,
            phase: StateMachine::new(Phase::Title),
            progress: Self::FRESH,
            actions: G::controls(),
            records: Records::load(cx),
            pages: Pages::default(),
            widgets: Widgets::new::<G>(G::controls().iter().len()),
        };
        shell.open_page(cx);
        Ok(shell)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if self.records.poll() {
            self.actions.restore(&self.records.settings);
            cx.audio()
                .set_bus_muted(Bus::MASTER, !self.records.sound())?;
        }
        if let Some(left) = self.phase.tick() {
            self.enter(cx, left)?;
        }
        self.actions.tick(cx);
        match self.phase() {
            Phase::Playing => return self.play(cx),
            Phase::Paused => {}
            _ => self.game.idle(cx),
        }
        self.work_page(cx)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.label("game", |frame| self.game.draw(frame));
        frame.label("shell", |frame| self.draw_over(frame));
    }

    fn inspect(&self) -> Option<&dyn Debug> {
        self.game.inspect().and(Some(self))
    }

    fn pause(&mut self, cx: &mut Context) -> Result<()> {
        // A score whose owner is still typing must outlast a closed window.
        if self.phase() == Phase::Naming {
            self.enter_score(cx);
        }
        self.pages.interrupted = true;
        Ok(())
    }
}
