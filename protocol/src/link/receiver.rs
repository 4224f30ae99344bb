//! The server's end of a link.

use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};
use std::time::Duration;

use rtrb::{Consumer, Producer};

use super::{Packet, Shared};

/// Receives packets, and gives them back for reuse.
#[derive(Debug)]
pub struct Receiver {
    filled: Consumer<Packet>,
    free: Producer<Packet>,
    shared: Arc<Shared>,
}

impl Receiver {
    pub(super) fn new(
        filled: Consumer<Packet>,
        free: Producer<Packet>,
        shared: Arc<Shared>,
    ) -> Self {
        Self {
            filled,
            free,
            shared,
        }
    }

    /// The next packet, left in place.
    pub fn peek(&self) -> Option<&Packet> {
        self.filled.peek().ok()
    }

    /// The next packet, to be passed to [`recycle`](Self::recycle) after use.
    pub fn take(&mut self) -> Option<Packet> {
        self.filled.pop().ok()
    }

    /// Returns a packet to the sender, which also frees what is in it.
    pub fn recycle(&mut self, packet: Packet) {
        self.free
            .push(packet)
            .expect("the ring has room for every packet");
        if self.newer_is_waiting() {
            self.shared.sender.ring();
        }
    }

    /// Whether the sender holds a frame that found no room.
    pub fn newer_is_waiting(&self) -> bool {
        fence(Ordering::SeqCst);
        self.shared.holding.load(Ordering::SeqCst)
    }

    /// Whether the sender has gone and every packet has been taken.
    pub fn is_finished(&self) -> bool {
        self.shared.closed.load(Ordering::Acquire) && self.filled.is_empty()
    }

    /// Sleeps until a packet may have come, the thread is unparked, or `limit` has passed.
    pub fn idle(&self, limit: Option<Duration>) {
        self.shared.receiver.wait(limit);
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        self.shared.closed.store(true, Ordering::Release);
        self.shared.sender.ring();
    }
}
