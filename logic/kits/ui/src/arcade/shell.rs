//! The shell's state.

use std::fmt;

use tickreel_kit2d::time::StateMachine;
use tickreel_logic::input::Actions;

use super::records::Records;
use super::widgets::Widgets;
use super::{Arcade, HighScore, Progress};

/// What the shell is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The title, its menu and the high scores.
    Title,
    /// The level's number, before play starts.
    Ready,
    /// The game itself.
    Playing,
    /// The pause menu.
    Paused,
    /// A moment after losing a life.
    LifeLost,
    /// A moment after winning a level.
    LevelWon,
    /// The end, and whether by winning.
    GameOver {
        /// Whether the last level was won.
        won: bool,
    },
    /// Asking the name for a high score.
    Naming,
}

/// A [`Game`](tickreel_logic::Game) that runs an [`Arcade`]. Escape or Start pauses it.
pub struct Shell<G: Arcade> {
    pub(super) game: G,
    pub(super) title: String,
    pub(super) phase: StateMachine<Phase>,
    pub(super) progress: Progress,
    pub(super) actions: Actions<G::Action>,
    pub(super) records: Records,
    pub(super) pages: Pages,
    pub(super) widgets: Widgets,
}

impl<G: Arcade> fmt::Debug for Shell<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shell = f.debug_struct("Shell");
        if let Some(game) = self.game.inspect() {
            shell.field("game", game);
        }
        shell
            .field("phase", &self.phase())
            .field("progress", &self.progress)
            .field("high_scores", &self.high_scores())
            .finish_non_exhaustive()
    }
}

impl<G: Arcade> Shell<G> {
    /// The game inside.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// What is showing.
    pub fn phase(&self) -> Phase {
        *self.phase.state()
    }

    /// How the player is getting on.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The best scores, highest first.
    pub fn high_scores(&self) -> &[HighScore] {
        &self.records.scores
    }
}

#[derive(Debug, Default)]
pub(super) struct Pages {
    /// The action that is waiting for a control.
    pub(super) listening: Option<usize>,
    /// Whether the score has been entered.
    pub(super) entered: bool,
    /// Set when the window has been away, so that play resumes from the pause menu.
    pub(super) interrupted: bool,
}
