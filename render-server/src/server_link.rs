//! Where a client's frames go and its input comes from: a server in this process, or in another.

use std::time::{Duration, Instant};

use glam::UVec2;
use tickreel_protocol::audio::AudioState;
use tickreel_protocol::event::{Event, Statistics};
use tickreel_protocol::link::Timing;
use tickreel_protocol::resource::Ledger;
use tickreel_protocol::{TickRecord, WindowRequest};

use crate::{ServerError, WindowWatch};

/// A tick, with all that a server which missed the earlier ones would need.
pub struct TickOutput<'a> {
    /// What the tick did.
    pub record: &'a TickRecord,
    /// The resources after the tick.
    pub ledger: &'a Ledger,
    /// What was playing before it.
    pub audio: &'a AudioState,
    /// The size to draw at, where no window decides.
    pub size: UVec2,
}

/// A server, as its client sees it.
pub trait ServerLink {
    /// The surface's first size in physical pixels, and how many of those make a logical one.
    fn initial_size(&self) -> (UVec2, f32);

    /// Whether there is a window.
    fn has_window(&self) -> bool;

    /// The window's next event, and when it happened.
    fn next_event(&mut self) -> Option<(Event, Instant)>;

    /// Whether the window has been told to close. The events up to then, the last of which is
    /// `Paused`, can be read after this says so.
    fn is_closing(&self) -> bool;

    /// Changes the window, if there is one.
    fn request(&self, request: WindowRequest);

    /// How the window's frames have gone since this was last called, if that is known.
    fn take_statistics(&self) -> Option<Statistics> {
        None
    }

    /// Says that the `Paused` events read so far have been acted on, and all is saved. A
    /// suspension holds the system up for a few seconds at most to hear this.
    fn settle(&self) {}

    /// Has the window do what it does when a phone suspends or resumes the game. Returns whether
    /// it will.
    fn suspend(&self, _suspended: bool) -> bool {
        false
    }

    /// The window, for another thread, if it is this process's own.
    fn watch(&self) -> Option<WindowWatch> {
        None
    }

    /// Whether the window is closing because its display has gone.
    fn has_lost_display(&self) -> bool {
        false
    }

    /// Whether the server has stopped for good, and will say why itself.
    fn has_stopped(&self) -> bool {
        false
    }

    /// Whether ticks keep real time, rather than run as fast as they are drawn.
    fn is_paced(&self) -> bool;

    /// Has the next tick carry all resources and what is playing, since earlier ones were not sent.
    fn resync(&mut self);

    /// Hands over a tick.
    fn send(&mut self, output: &TickOutput<'_>, timing: Option<Timing>) -> Result<(), ServerError>;

    /// Sleeps for at most `limit`.
    fn idle(&mut self, ledger: &Ledger, limit: Duration);

    /// Sees the last tick delivered, after a game that has ended as it meant to.
    fn finish(&mut self, last: &TickOutput<'_>);
}
