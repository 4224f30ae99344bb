//! All that surrounds an arcade game: title, levels, lives, pause, high scores, a sound switch and
//! key configuration. Implement [`Arcade`] and run [`Shell`] of it.
//!
//! ```
//! # use tickreel_kitui::arcade::*;
//! # use tickreel_logic::{*, draw::*, input::*};
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! struct Masher;
//!
//! impl Arcade for Masher {
//!     type Action = ();
//!
//!     fn config() -> Config {
//!         Config::new().title("Masher")
//!     }
//!     fn controls() -> Actions<()> {
//!         Actions::new().with((), "Hit", [Key::Space.into()])
//!     }
//!     fn new(_: &mut Context) -> Result<Self> {
//!         Ok(Self)
//!     }
//!     fn start(&mut self, _: &mut Context, _: &Progress, _retry: bool) -> Result<()> {
//!         Ok(())
//!     }
//!     fn tick(&mut self, _: &mut Context, actions: &Actions<()>, progress: &mut Progress) -> Result<Outcome> {
//!         progress.score += u32::from(actions.get(()).pressed());
//!         Ok(if progress.score < 20 * progress.level { Outcome::Playing } else { Outcome::LevelWon })
//!     }
//!     fn draw(&self, _: &mut Frame) {}
//! }
//!
//! // `main` is `tickreel::run::<Shell<Masher>>()`.
//! # assert_eq!(Shell::<Masher>::new(cx)?.phase(), Phase::Title);
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

mod course;
mod draw;
mod pages;
mod records;
mod shell;
mod widgets;

use std::fmt::Debug;

pub use records::HighScore;
pub use shell::{Phase, Shell};
use tickreel_logic::draw::{Color, Frame};
use tickreel_logic::input::Actions;
use tickreel_logic::{Config, Context, Result};

/// The part of an arcade game that is its own.
pub trait Arcade: Sized + 'static {
    /// What the player can do.
    type Action: Copy + PartialEq;

    /// Lives at the start.
    const LIVES: u32 = 3;
    /// The colour of headings and of the chosen menu item.
    const ACCENT: Color = Color::hex(0xffd166);
    /// A line under the title, such as how to play.
    const HINT: &str = "";

    /// The title, and the rest of the configuration.
    fn config() -> Config;

    /// The controls, until the player changes them.
    fn controls() -> Actions<Self::Action>;

    /// Makes the game. It is then started at level 1, as a backdrop for the title.
    fn new(cx: &mut Context) -> Result<Self>;

    /// Sets up `progress.level`: afresh, or with `retry` after a life was lost on it.
    fn start(&mut self, cx: &mut Context, progress: &Progress, retry: bool) -> Result<()>;

    /// Plays a tick.
    fn tick(
        &mut self,
        cx: &mut Context,
        actions: &Actions<Self::Action>,
        progress: &mut Progress,
    ) -> Result<Outcome>;

    /// Moves what should not freeze behind a banner or the title, such as particles.
    fn idle(&mut self, _cx: &mut Context) {}

    /// Draws the world. The shell adds score, level and lives along the top.
    fn draw(&self, frame: &mut Frame);

    /// As [`Game::inspect`](tickreel_logic::Game::inspect). The shell adds its `phase` and `progress`.
    fn inspect(&self) -> Option<&dyn Debug> {
        None
    }
}

/// How a player is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Points so far.
    pub score: u32,
    /// Lives left, counting this one.
    pub lives: u32,
    /// The level, from 1.
    pub level: u32,
}

/// How a tick of play ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Play goes on.
    Playing,
    /// On to the next level.
    LevelWon,
    /// Try again, if there is a life left.
    LifeLost,
    /// That was the last level.
    GameWon,
}
