//! The client thread's hold on the window.

use std::sync::Arc;
use std::time::Instant;

use rtrb::Consumer;
use tickreel_protocol::WindowRequest;
use tickreel_protocol::event::Event;
use winit::event_loop::EventLoopProxy;

use super::{Message, Status};

pub(crate) struct Remote {
    pub(super) events: Consumer<(Event, Instant)>,
    pub(super) proxy: EventLoopProxy<Message>,
    pub(super) status: Arc<Status>,
}

impl Remote {
    pub(crate) fn next_event(&mut self) -> Option<(Event, Instant)> {
        self.events.pop().ok()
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
