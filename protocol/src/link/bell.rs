//! Waking the thread at the other end of a ring.

use std::sync::OnceLock;
use std::sync::atomic::{Ordering, fence};
use std::thread::{self, Thread};
use std::time::Duration;

/// Rung by any thread, heard by one. A wait may end early, so the waiter checks its ring again.
#[derive(Debug, Default)]
pub struct Bell(OnceLock<Thread>);

impl Bell {
    /// Wakes the waiter.
    pub fn ring(&self) {
        // Pairs with the fence in `wait`: either we see the listener or it sees what we pushed.
        fence(Ordering::SeqCst);
        if let Some(listener) = self.0.get() {
            listener.unpark();
        }
    }

    /// Sleeps until it is rung, or for `limit`.
    pub fn wait(&self, limit: Option<Duration>) {
        if self.0.get().is_none() {
            // Earlier rings went unheard, so the first wait only starts listening.
            self.0.get_or_init(thread::current);
            fence(Ordering::SeqCst);
            return;
        }
        match limit {
            Some(limit) => thread::park_timeout(limit),
            None => thread::park(),
        }
    }
}
