//! The client thread's hold on the window.

use std::sync::Arc;
use std::time::Instant;

use rtrb::Consumer;
use tickreel_protocol::WindowRequest;
use tickreel_protocol::event::Event;
use winit::event_loop::EventLoopProxy;

use super::{Message, Status};

pub(crate) struct Remote {
    events: Consumer<(Event, Instant)>,
    proxy: EventLoopProxy<Message>,
    status: Arc<Status>,
    /// How many `Paused` events have been read.
    pauses: u32,
}

impl Remote {
    pub(super) fn new(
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
