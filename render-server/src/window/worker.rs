//! A thread whose end wakes the event loop.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, Builder, Thread};

use crossbeam_channel::Receiver;
use winit::event_loop::EventLoopProxy;

use super::Message;
use crate::ServerError;

pub(super) struct Worker<T> {
    thread: Thread,
    outcome: Receiver<thread::Result<T>>,
}

impl<T: Send + 'static> Worker<T> {
    pub(super) fn spawn(
        builder: Builder,
        proxy: &EventLoopProxy<Message>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<Self> {
        let (report, outcome) = crossbeam_channel::bounded(1);
        let proxy = proxy.clone();
        let handle = builder.spawn(move || {
            _ = report.send(catch_unwind(AssertUnwindSafe(work)));
            _ = proxy.send_event(Message::Wake);
        })?;
        Ok(Self {
            thread: handle.thread().clone(),
            outcome,
        })
    }

    pub(super) fn wake(&self) {
        self.thread.unpark();
    }

    pub(super) fn has_ended(&self) -> bool {
        !self.outcome.is_empty()
    }

    pub(super) fn join(self, name: &'static str) -> Result<T, ServerError> {
        let outcome = self
            .outcome
            .recv()
            .unwrap_or_else(|gone| Err(Box::new(gone.to_string())));
        outcome.map_err(|panic| ServerError::panic(name, panic))
    }
}
