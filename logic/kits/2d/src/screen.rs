//! A stack of screens, such as a title, a level and a pause menu over it.
//!
//! ```
//! # use tickreel_kit2d::screen::*;
//! # use tickreel_logic::{*, draw::*, math::*, resource::*};
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! struct Title;
//! struct Level;
//!
//! impl Screen<u32> for Title {
//!     fn tick(&mut self, _: &mut Context, _: &mut u32) -> Result<Switch<u32>> {
//!         Ok(Switch::Replace(Box::new(Level)))
//!     }
//!     fn draw(&self, _: &mut Frame, _: &u32) {}
//! }
//!
//! impl Screen<u32> for Level {
//!     fn tick(&mut self, _: &mut Context, score: &mut u32) -> Result<Switch<u32>> {
//!         *score += 10;
//!         Ok(Switch::Stay)
//!     }
//!     fn draw(&self, _: &mut Frame, _: &u32) {}
//! }
//!
//! let mut screens = Screens::new(0, Title);
//! screens.tick(cx)?;
//! screens.tick(cx)?;
//! assert_eq!(*screens.shared(), 10);
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

use std::fmt;

use tickreel_logic::draw::Frame;
use tickreel_logic::{Context, Result};

/// One screen of a game. `S` is the state that all its screens share.
#[allow(
    unused_variables,
    reason = "the names document the defaults' arguments"
)]
pub trait Screen<S>: 'static {
    /// Advances the top screen, which says what the next tick should show.
    fn tick(&mut self, cx: &mut Context, shared: &mut S) -> Result<Switch<S>>;

    /// Draws the screen.
    fn draw(&self, frame: &mut Frame, shared: &S);

    /// It has been put on the stack.
    fn enter(&mut self, cx: &mut Context, shared: &mut S) -> Result<()> {
        Ok(())
    }

    /// It is being taken off the stack.
    fn leave(&mut self, cx: &mut Context, shared: &mut S) -> Result<()> {
        Ok(())
    }

    /// Another screen covers it, or the game is paused.
    fn pause(&mut self, cx: &mut Context, shared: &mut S) -> Result<()> {
        Ok(())
    }

    /// It is on top and running again.
    fn resume(&mut self, cx: &mut Context, shared: &mut S) -> Result<()> {
        Ok(())
    }

    /// Whether the screen under it is drawn first.
    fn is_overlay(&self) -> bool {
        false
    }

    /// The screen's own state, for [`Screens::inspect`]. By default that shows its type's name.
    fn inspect(&self) -> Option<&dyn fmt::Debug> {
        None
    }

    #[doc(hidden)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// A change of screen, made between this tick and the next.
#[non_exhaustive]
pub enum Switch<S> {
    /// None.
    Stay,
    /// Covers this screen with another.
    Push(Box<dyn Screen<S>>),
    /// Returns to the screen underneath, or quits if there is none.
    Pop,
    /// Swaps this screen for another.
    Replace(Box<dyn Screen<S>>),
    /// Leaves every screen, top first, for another.
    Reset(Box<dyn Screen<S>>),
}

/// The stack. A [`Game`](tickreel_logic::Game) passes its calls on to it.
pub struct Screens<S> {
    state: State<S>,
    pending: Switch<S>,
}

/// It is a type of its own so that it can print `S`, which `Screens` cannot ask of every game.
struct State<S> {
    shared: S,
    stack: Vec<Box<dyn Screen<S>>>,
}

impl<S: fmt::Debug + 'static> fmt::Debug for State<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screens")
            .field("shared", &self.shared)
            .field("stack", &self.stack)
            .finish()
    }
}

impl<S: 'static> fmt::Debug for dyn Screen<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.inspect() {
            Some(state) => state.fmt(f),
            None => f.write_str(self.type_name()),
        }
    }
}

/// For all of the state, see [`Screens::inspect`].
impl<S> fmt::Debug for Screens<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screens")
            .field("depth", &self.state.stack.len())
            .finish_non_exhaustive()
    }
}

impl<S> fmt::Debug for Switch<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stay => "Stay",
            Self::Push(_) => "Push(..)",
            Self::Pop => "Pop",
            Self::Replace(_) => "Replace(..)",
            Self::Reset(_) => "Reset(..)",
        })
    }
}

impl<S: 'static> Screens<S> {
    /// A stack that enters `first` at its first tick.
    pub fn new(shared: S, first: impl Screen<S>) -> Self {
        Self {
            state: State {
                shared,
                stack: Vec::new(),
            },
            pending: Switch::Push(Box::new(first)),
        }
    }

    /// The state that the screens share.
    pub fn shared(&self) -> &S {
        &self.state.shared
    }

    /// The shared state and each screen's, for [`Game::inspect`](tickreel_logic::Game::inspect) to return.
    pub fn inspect(&self) -> Option<&dyn fmt::Debug>
    where
        S: fmt::Debug,
    {
        Some(&self.state)
    }

    /// Makes the switch that the last tick asked for, then advances the top screen.
    pub fn tick(&mut self, cx: &mut Context) -> Result<()> {
        match std::mem::replace(&mut self.pending, Switch::Stay) {
            Switch::Stay => {}
            Switch::Push(screen) => {
                self.pause(cx)?;
                self.enter(cx, screen)?;
            }
            Switch::Pop => {
                self.leave(cx)?;
                self.resume(cx)?;
            }
            Switch::Replace(screen) => {
                self.leave(cx)?;
                self.enter(cx, screen)?;
            }
            Switch::Reset(screen) => {
                while !self.state.stack.is_empty() {
                    self.leave(cx)?;
                }
                self.enter(cx, screen)?;
            }
        }
        match self.state.stack.last_mut() {
            Some(top) => self.pending = top.tick(cx, &mut self.state.shared)?,
            None => cx.quit(),
        }
        Ok(())
    }

    /// Draws the top screen, over any that show through it.
    pub fn draw(&self, frame: &mut Frame) {
        let lowest = self
            .state
            .stack
            .iter()
            .rposition(|screen| !screen.is_overlay())
            .unwrap_or(0);
        for screen in self.state.stack[lowest..].iter() {
            screen.draw(frame, &self.state.shared);
        }
    }

    /// Pauses the top screen.
    pub fn pause(&mut self, cx: &mut Context) -> Result<()> {
        self.state
            .stack
            .last_mut()
            .map_or(Ok(()), |top| top.pause(cx, &mut self.state.shared))
    }

    /// Resumes the top screen.
    pub fn resume(&mut self, cx: &mut Context) -> Result<()> {
        self.state
            .stack
            .last_mut()
            .map_or(Ok(()), |top| top.resume(cx, &mut self.state.shared))
    }

    fn enter(&mut self, cx: &mut Context, mut screen: Box<dyn Screen<S>>) -> Result<()> {
        screen.enter(cx, &mut self.state.shared)?;
        self.state.stack.push(screen);
        Ok(())
    }

    fn leave(&mut self, cx: &mut Context) -> Result<()> {
        self.state
            .stack
            .pop()
            .map_or(Ok(()), |mut top| top.leave(cx, &mut self.state.shared))
    }
}
