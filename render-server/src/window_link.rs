//! The client thread's hold on the window.

use std::sync::Arc;
use std::time::Instant;

use rtrb::Consumer;
use tickreel_protocol::WindowRequest;
use tickreel_protocol::event::Event;
use winit::event_loop::EventLoopProxy;

use crate::window_status::Status;

/// What other threads tell the event loop.
#[derive(Debug)]
pub(crate) enum Message {
    Request(WindowRequest),
    /// Acts as if the system had suspended or resumed the game.
    Suspend(bool),
    /// The game has stopped answering, or is back.
    Stuck(bool),
    /// There is something to look at: a thread has ended, or a sensor has been read.
    Wake,
}

/// A window, for a thread that watches over its client.
pub struct WindowWatch {
    proxy: EventLoopProxy<Message>,
    status: Arc<Status>,
}

impl WindowWatch {
    /// Tells the player that the game has stopped answering, and gives them back their screen and
    /// mouse; or undoes that.
    pub fn set_stuck(&self, stuck: bool) {
        _ = self.proxy.send_event(Message::Stuck(stuck));
    }

    /// Whether the window has been told to close.
    pub fn is_closing(&self) -> bool {
        self.status.is_closing()
    }
}

pub(crate) struct WindowLink {
    events: Consumer<(Event, Instant)>,
    proxy: EventLoopProxy<Message>,
    status: Arc<Status>,
    /// How many `Paused` events have been read.
    pauses: u32,
}

impl WindowLink {
    pub(crate) fn new(
        events: Consumer<(Event, Instant)>,
        proxy: EventLoopProxy<Message>,
        status: Arc<Status>,
    ) -> Self {
        Self {
            events,
            proxy,
            status,
            pauses: 0,
        }
    }

    pub(crate) fn next_event(&mut self) -> Option<(Event, Instant)> {
        let next = self.events.pop().ok();
        self.pauses += u32::from(matches!(next, Some((Event::Paused, _))));
        next
    }

    pub(crate) fn watch(&self) -> WindowWatch {
        WindowWatch {
            proxy: self.proxy.clone(),
            status: self.status.clone(),
        }
    }

    pub(crate) fn has_lost_display(&self) -> bool {
        self.status.has_lost_display()
    }

    pub(crate) fn settle(&self) {
        self.status.settle(self.pauses);
    }

    pub(crate) fn suspend(&self, suspended: bool) {
        _ = self.proxy.send_event(Message::Suspend(suspended));
    }

    pub(crate) fn take_statistics(&self) -> tickreel_protocol::event::Statistics {
        self.status.gauges.take()
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.status.is_closing()
    }

    pub(crate) fn request(&self, request: WindowRequest) {
        _ = self.proxy.send_event(Message::Request(request));
    }
}
