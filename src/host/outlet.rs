//! Where a session's frames go and its input comes from: a server in this process, or another.

use std::time::{Duration, Instant};

use tickreel_protocol::audio::AudioState;
use tickreel_protocol::event::{Event, Statistics};
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::link::{Delivery, Timing};
use tickreel_protocol::resource::Ledger;
use tickreel_protocol::{TickRecord, WindowRequest};
use tickreel_server::Connection;

use super::RunError;

/// How long the last frame waits for a server that is behind.
const LAST_FRAME: Duration = Duration::from_secs(2);

/// A tick, with all that a server which missed the earlier ones would need.
pub(crate) struct TickOutput<'a> {
    pub(crate) record: &'a TickRecord,
    /// The resources after the tick.
    pub(crate) ledger: &'a Ledger,
    /// What was playing before it.
    pub(crate) audio: &'a AudioState,
    pub(crate) size: UVec2,
}

/// The first eight methods are [`Connection`]'s.
pub(crate) trait Outlet {
    fn initial_size(&self) -> (UVec2, f32);
    fn has_window(&self) -> bool;
    fn is_closing(&self) -> bool;
    fn next_event(&mut self) -> Option<(Event, Instant)>;
    fn request(&self, request: WindowRequest);
    fn take_statistics(&self) -> Option<Statistics>;
    fn settle(&self) {}
    fn suspend(&self, _suspended: bool) -> bool {
        false
    }
    /// Whether the server has stopped for good, and will say why itself.
    fn has_stopped(&self) -> bool;
    /// Whether ticks keep real time, rather than run as fast as they are drawn.
    fn is_paced(&self) -> bool;
    fn send(&mut self, output: &TickOutput<'_>, timing: Option<Timing>) -> Result<(), RunError>;
    /// Sleeps for at most `limit`.
    fn idle(&mut self, ledger: &Ledger, limit: Duration);
    /// Sees the last tick delivered, after a game that has ended as it meant to.
    fn finish(&mut self, last: &TickOutput<'_>);
}

impl Outlet for Connection {
    fn initial_size(&self) -> (UVec2, f32) {
        Connection::initial_size(self)
    }

    fn has_window(&self) -> bool {
        Connection::has_window(self)
    }

    fn is_closing(&self) -> bool {
        Connection::is_closing(self)
    }

    fn next_event(&mut self) -> Option<(Event, Instant)> {
        Connection::next_event(self)
    }

    fn request(&self, request: WindowRequest) {
        Connection::request(self, request);
    }

    fn take_statistics(&self) -> Option<Statistics> {
        Connection::take_statistics(self)
    }

    fn settle(&self) {
        Connection::settle(self);
    }

    fn suspend(&self, suspended: bool) -> bool {
        Connection::suspend(self, suspended)
    }

    fn has_stopped(&self) -> bool {
        !self.frames.is_connected()
    }

    fn is_paced(&self) -> bool {
        self.frames.delivery() == Delivery::Newest
    }

    fn send(&mut self, output: &TickOutput<'_>, timing: Option<Timing>) -> Result<(), RunError> {
        _ = self
            .frames
            .send(output.record, output.ledger, output.size, timing);
        Ok(())
    }

    fn idle(&mut self, ledger: &Ledger, limit: Duration) {
        self.frames.flush(ledger);
        self.frames.idle(limit);
    }

    fn finish(&mut self, last: &TickOutput<'_>) {
        self.frames.drain(last.ledger, LAST_FRAME);
    }
}
