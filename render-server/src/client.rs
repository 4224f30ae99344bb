//! What a server hosts, and what it gives its guest.

use std::thread;
use std::time::Instant;

use glam::UVec2;
use tickreel_protocol::WindowRequest;
use tickreel_protocol::event::{Event, Statistics};
use tickreel_protocol::link::Sender;

use crate::window::Remote;

/// A source of frames.
pub trait Client: Send + 'static {
    /// What it has to say at the end.
    type Output: Send + 'static;

    /// Sends frames until it is done, the window is closing or the server has gone. It runs on a
    /// thread of its own, once the renderer has started.
    fn run(self, connection: Connection) -> Self::Output;
}

/// A client's link to its server and window.
pub struct Connection {
    /// Where frames go.
    pub frames: Sender,
    size: UVec2,
    scale: f32,
    window: Option<Remote>,
}

impl Connection {
    pub(crate) fn new(frames: Sender, size: UVec2, scale: f32, window: Option<Remote>) -> Self {
        Self {
            frames,
            size,
            scale,
            window,
        }
    }

    /// The surface's first size in physical pixels, and how many of those make a logical one.
    pub fn initial_size(&self) -> (UVec2, f32) {
        (self.size, self.scale)
    }

    /// Whether there is a window.
    pub fn has_window(&self) -> bool {
        self.window.is_some()
    }

    /// The window's next event, and when it happened.
    pub fn next_event(&mut self) -> Option<(Event, Instant)> {
        self.window.as_mut()?.next_event()
    }

    /// Whether the window has been told to close. The events up to then, the last of which is
    /// `Paused`, can be read after this says so.
    pub fn is_closing(&self) -> bool {
        self.window.as_ref().is_some_and(Remote::is_closing)
    }

    /// How the window's frames have gone since this was last called.
    pub fn take_statistics(&self) -> Option<Statistics> {
        let mut statistics = self.window.as_ref()?.take_statistics();
        statistics.ring_use = self.frames.ring_use();
        Some(statistics)
    }

    /// Says that the `Paused` events read so far have been acted on, and all is saved. A
    /// suspension holds the system up for a few seconds at most to hear this.
    pub fn settle(&self) {
        self.window.iter().for_each(Remote::settle);
    }

    /// Has the window do what it does when a phone suspends or resumes the game. Returns whether
    /// there is a window.
    pub fn suspend(&self, suspended: bool) -> bool {
        let window = self.window.as_ref();
        window.map(|window| window.suspend(suspended)).is_some()
    }

    /// Changes the window, if there is one.
    pub fn request(&self, request: WindowRequest) {
        if let Some(window) = &self.window {
            window.request(request);
        }
    }
}

/// Games keep large values on the stack, so theirs is as big as a main thread's.
pub(crate) fn client_thread() -> thread::Builder {
    thread::Builder::new()
        .name("tickreel-logic".into())
        .stack_size(8 << 20)
}
