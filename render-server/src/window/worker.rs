//! A thread whose end wakes the event loop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{Builder, JoinHandle};

use tickreel_protocol::panics::{self, Panic};
use winit::event_loop::EventLoopProxy;

use super::Message;
use crate::ServerError;

pub(super) struct Worker<T> {
    thread: JoinHandle<Result<T, Panic>>,
    ended: Arc<AtomicBool>,
}

impl<T: Send + 'static> Worker<T> {
    pub(super) fn spawn(
        builder: Builder,
        proxy: &EventLoopProxy<Message>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<Self> {
        let ended = Arc::new(AtomicBool::new(false));
        let flag = ended.clone();
        let proxy = proxy.clone();
        let thread = builder.spawn(move || {
            let outcome = panics::catch(work);
            flag.store(true, Ordering::Release);
            _ = proxy.send_event(Message::Wake);
            outcome
        })?;
        Ok(Self { thread, ended })
    }

    pub(super) fn wake(&self) {
        self.thread.thread().unpark();
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ended.load(Ordering::Acquire)
    }

    /// Waits for the thread itself, and not only for its work: a driver cleans up after a thread as
    /// that exits, which must not overlap the process's own clean-up.
    pub(super) fn join(self, name: &'static str) -> Result<T, ServerError> {
        let outcome = self.thread.join().expect("its panics are caught");
        outcome.map_err(ServerError::panic(name))
    }
}
