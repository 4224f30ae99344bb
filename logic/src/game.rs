//! The trait that a game implements.

use std::fmt::Debug;

use crate::draw::{DrawError, Frame};
use crate::{Config, Context};

/// Any error. `?` converts to it, and so does `"a message".into()`.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A result whose error ends the game with its message.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A game. It lives on the logic thread, so it need not be `Send`.
///
/// ```
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// struct Clock(f32);
///
/// impl Game for Clock {
///     fn new(_: &mut Context) -> Result<Self> {
///         Ok(Self(0.0))
///     }
///
///     fn tick(&mut self, cx: &mut Context) -> Result<()> {
///         self.0 += cx.dt();
///         Ok(())
///     }
///
///     fn draw(&self, frame: &mut Frame) {
///         frame.canvas().debug_text(self.0, DebugText::new(16.0), Vec2::ZERO);
///     }
/// }
/// # let mut clock = Clock::new(cx)?;
/// # clock.tick(cx)?;
/// # kit::test_frame(cx, |frame| clock.draw(frame))?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
pub trait Game: Sized + 'static {
    /// The title, window, tick rate and capacities.
    fn config() -> Config {
        Config::new()
    }

    /// Makes the game, at the start of tick 0.
    fn new(cx: &mut Context) -> Result<Self>;

    /// Advances by one fixed step. It is not called while the game is paused.
    fn tick(&mut self, cx: &mut Context) -> Result<()>;

    /// Describes the picture, after each tick.
    fn draw(&self, frame: &mut Frame);

    /// The window was minimised or is about to close: the moment to save.
    fn pause(&mut self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// The window is back.
    fn resume(&mut self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// A draw was left out of the frame just drawn; this is the first such. It has been logged
    /// already. Return an error to end the game.
    fn draw_refused(&mut self, _error: &DrawError) -> Result<()> {
        Ok(())
    }

    /// The game's state, for `tickreel state`, `when` and `verify`. With `#[derive(Debug)]` on the
    /// game, this is `Some(self)`. It is called only when a tool or a test asks.
    fn inspect(&self) -> Option<&dyn Debug> {
        None
    }
}
