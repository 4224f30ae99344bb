//! What a server hosts, and what it gives its client.

use std::thread;
use std::time::{Duration, Instant};

use glam::UVec2;
use tickreel_protocol::WindowRequest;
use tickreel_protocol::event::{Event, Statistics};
use tickreel_protocol::link::{Delivery, Sender, Timing};
use tickreel_protocol::resource::Ledger;

use crate::window_link::{WindowLink, WindowWatch};
use crate::{ServerError, ServerLink, TickOutput};

/// How long the last frame waits for a server that is behind.
const LAST_FRAME: Duration = Duration::from_secs(2);

/// A source of frames.
pub(crate) type Client = Box<dyn FnOnce(Connection) + Send>;

/// A client's link to a server in its own process.
pub struct Connection {
    /// Where frames go.
    pub frames: Sender,
    size: UVec2,
    scale: f32,
    window: Option<WindowLink>,
}

impl Connection {
    pub(crate) fn new(frames: Sender, size: UVec2, scale: f32, window: Option<WindowLink>) -> Self {
        Self {
            frames,
            size,
            scale,
            window,
        }
    }
}

impl ServerLink for Connection {
    fn initial_size(&self) -> (UVec2, f32) {
        (self.size, self.scale)
    }

    fn has_window(&self) -> bool {
        self.window.is_some()
    }

    fn next_event(&mut self) -> Option<(Event, Instant)> {
        self.window.as_mut()?.next_event()
    }

    fn is_closing(&self) -> bool {
        self.window.as_ref().is_some_and(WindowLink::is_closing)
    }

    fn request(&self, request: WindowRequest) {
        if let Some(window) = &self.window {
            window.request(request);
        }
    }

    fn take_statistics(&self) -> Option<Statistics> {
        let mut statistics = self.window.as_ref()?.take_statistics();
        statistics.ring_use = self.frames.ring_use();
        Some(statistics)
    }

    fn settle(&self) {
        if let Some(window) = &self.window {
            window.settle();
        }
    }

    fn suspend(&self, suspended: bool) -> bool {
        if let Some(window) = &self.window {
            window.suspend(suspended);
        }
        self.has_window()
    }

    fn watch(&self) -> Option<WindowWatch> {
        self.window.as_ref().map(WindowLink::watch)
    }

    fn has_lost_display(&self) -> bool {
        self.window
            .as_ref()
            .is_some_and(WindowLink::has_lost_display)
    }

    fn has_stopped(&self) -> bool {
        !self.frames.is_connected()
    }

    fn is_paced(&self) -> bool {
        self.frames.delivery() == Delivery::Newest
    }

    fn resync(&mut self) {
        self.frames.resync();
    }

    fn send(&mut self, output: &TickOutput<'_>, timing: Option<Timing>) -> Result<(), ServerError> {
        // A server that has stopped says why itself.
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

/// Games keep large values on the stack, so theirs is as big as a main thread's.
pub fn client_thread() -> thread::Builder {
    thread::Builder::new()
        .name("tickreel-logic".into())
        .stack_size(8 << 20)
}
