//! The client's end of a link.

use std::sync::{Arc, atomic::Ordering};
use std::time::{Duration, Instant};

use glam::UVec2;
use rtrb::{Consumer, Producer};

use super::{Delivery, Packet, Shared, Timing};
use crate::TickRecord;
use crate::frame::SharedFrame;
use crate::resource::{Ledger, ResourceOp};

/// The server has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the render server has stopped")]
pub struct Disconnected;

/// Sends frames. Its methods take the client's ledger, as it stands after the last tick sent.
#[derive(Debug)]
pub struct Sender {
    filled: Producer<Packet>,
    free: Consumer<Packet>,
    shared: Arc<Shared>,
    delivery: Delivery,
    staged: Packet,
    last: Option<SharedFrame>,
    backlog: usize,
    backlog_limit: usize,
    needs_resync: bool,
}

impl Sender {
    pub(super) fn new(
        filled: Producer<Packet>,
        free: Consumer<Packet>,
        shared: Arc<Shared>,
        delivery: Delivery,
        backlog_limit: usize,
    ) -> Self {
        let staged = Packet::new();
        Self {
            filled,
            free,
            shared,
            delivery,
            staged,
            last: None,
            backlog: 0,
            backlog_limit,
            needs_resync: false,
        }
    }

    /// Whether frames may be dropped.
    pub fn delivery(&self) -> Delivery {
        self.delivery
    }

    /// Sends a tick's frame and resource operations.
    pub fn send(
        &mut self,
        record: &TickRecord,
        ledger: &Ledger,
        size: UVec2,
        timing: Option<Timing>,
    ) -> Result<(), Disconnected> {
        let repeated = self
            .last
            .as_ref()
            .is_some_and(|last| Arc::ptr_eq(last, &record.frame))
            && record.resources.is_empty()
            && !self.needs_resync;
        if !repeated || self.delivery == Delivery::Every {
            self.stage(record, size, timing);
        }
        match self.delivery {
            Delivery::Newest => _ = self.flush(ledger),
            Delivery::Every => _ = self.drain(ledger, Duration::MAX),
        }
        if self.is_connected() {
            Ok(())
        } else {
            Err(Disconnected)
        }
    }

    /// Makes the next frame carry the whole ledger in place of operations, as after a seek.
    pub fn resync(&mut self) {
        self.staged.ops.clear();
        self.needs_resync = true;
    }

    /// As [`resync`](Self::resync), and forgets a frame that is waiting, which the ledger that
    /// comes next may no longer suit.
    pub fn discard(&mut self) {
        self.resync();
        self.staged.frame = None;
        self.shared.holding.store(false, Ordering::SeqCst);
    }

    /// Hands over a frame that had found no room, if there is room now. Returns whether all is sent.
    pub fn flush(&mut self, ledger: &Ledger) -> bool {
        if self.staged.frame.is_none() {
            return true;
        }
        // Set before looking, so that a packet freed after the look rings our bell.
        self.shared.holding.store(true, Ordering::SeqCst);
        std::sync::atomic::fence(Ordering::SeqCst);
        let Ok(mut packet) = self.free.pop() else {
            return false;
        };
        self.shared.holding.store(false, Ordering::SeqCst);
        packet.clear();
        std::mem::swap(&mut packet, &mut self.staged);
        if std::mem::take(&mut self.needs_resync) {
            packet.resync = Some(ledger.clone());
        }
        self.backlog = 0;
        packet.sent = Instant::now();
        self.filled
            .push(packet)
            .expect("the ring has room for every packet");
        self.shared.receiver.ring();
        true
    }

    /// Waits up to `limit` for the last frame to be handed over, and returns whether it was.
    pub fn drain(&mut self, ledger: &Ledger, limit: Duration) -> bool {
        let mut start = None;
        while !self.flush(ledger) {
            let waited = start.get_or_insert_with(Instant::now).elapsed();
            if !self.is_connected() || waited >= limit {
                return false;
            }
            self.idle((limit - waited).min(Duration::from_secs(60)));
        }
        true
    }

    /// Sleeps for at most `limit`, and wakes early when [`flush`](Self::flush) has work to do.
    pub fn idle(&self, limit: Duration) {
        self.shared.sender.wait(Some(limit));
    }

    /// The share of the ring that the server has yet to give back, from 0 to 1.
    pub fn ring_use(&self) -> f32 {
        1.0 - self.free.slots() as f32 / super::PACKETS as f32
    }

    /// Whether the server is still there.
    pub fn is_connected(&self) -> bool {
        !self.shared.closed.load(Ordering::Acquire)
    }

    fn stage(&mut self, record: &TickRecord, size: UVec2, timing: Option<Timing>) {
        let behind = self.staged.frame.replace(record.frame.clone()).is_some();
        self.last = Some(record.frame.clone());
        self.backlog += record
            .resources
            .iter()
            .map(ResourceOp::byte_size)
            .sum::<usize>();
        if behind && self.backlog > self.backlog_limit {
            self.resync();
        }
        if !self.needs_resync {
            self.staged.ops.extend_from_slice(&record.resources);
        }
        let unanswered = self.staged.timing.and_then(|timing| timing.input);
        self.staged.timing = timing.map(|timing| Timing {
            input: unanswered.or(timing.input),
            ..timing
        });
        self.staged.dropped += u64::from(behind);
        self.staged.tick = record.tick;
        self.staged.size = size;
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.shared.closed.store(true, Ordering::Release);
        self.shared.receiver.ring();
    }
}
