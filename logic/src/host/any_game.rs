//! A game whose type has been erased, so that its own crate compiles nothing of the host.

use std::any::Any;
use std::fmt::Debug;

use crate::draw::{DrawError, Frame};
use crate::{Context, Game, Result};

/// Makes a game, in tick 0.
pub type Constructor = Box<dyn FnOnce(&mut Context) -> Result<Box<dyn AnyGame>>>;

/// The methods of [`Game`] that take a game.
#[allow(missing_docs, reason = "`Game` documents each")]
pub trait AnyGame: Any {
    fn tick(&mut self, cx: &mut Context) -> Result<()>;
    fn draw(&self, frame: &mut Frame);
    fn pause(&mut self, cx: &mut Context) -> Result<()>;
    fn resume(&mut self, cx: &mut Context) -> Result<()>;
    fn draw_refused(&mut self, error: &DrawError) -> Result<()>;
    fn inspect(&self) -> Option<&dyn Debug>;
}

impl<G: Game> AnyGame for G {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        Game::tick(self, cx)
    }

    fn draw(&self, frame: &mut Frame) {
        Game::draw(self, frame);
    }

    fn pause(&mut self, cx: &mut Context) -> Result<()> {
        Game::pause(self, cx)
    }

    fn resume(&mut self, cx: &mut Context) -> Result<()> {
        Game::resume(self, cx)
    }

    fn draw_refused(&mut self, error: &DrawError) -> Result<()> {
        Game::draw_refused(self, error)
    }

    fn inspect(&self) -> Option<&dyn Debug> {
        Game::inspect(self)
    }
}
