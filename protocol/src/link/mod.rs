//! The lock-free rings that carry frames and resource operations from a client to the server.
//!
//! A few [`Packet`]s circulate through two rings, filled and free. When none is free, the sender
//! keeps only its newest frame and gathers the operations that go with it, so a slow server costs
//! frames and nothing else.

mod bell;
mod packet;
mod receiver;
mod sender;

use std::sync::{Arc, atomic::AtomicBool};

pub use bell::Bell;
pub use packet::{Packet, Timing};
pub use receiver::Receiver;
use rtrb::RingBuffer;
pub use sender::{Disconnected, Sender};

const PACKETS: usize = 3;

/// The most frames that a link and its server hold at once.
pub const FRAMES_HELD: usize = PACKETS + 2;

/// What a sender does when the server is behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// It goes on, and frames are dropped.
    Newest,
    /// It waits, and every frame is drawn once.
    Every,
}

#[derive(Debug, Default)]
struct Shared {
    sender: Bell,
    receiver: Bell,
    /// The sender holds a frame that it found no room for.
    holding: AtomicBool,
    closed: AtomicBool,
}

/// Makes a link. Once more than `backlog` bytes of operations are waiting for the server, they are
/// replaced by a copy of the ledger.
pub fn link(delivery: Delivery, backlog: usize) -> (Sender, Receiver) {
    let (filled_in, filled_out) = RingBuffer::new(PACKETS);
    let (mut free_in, free_out) = RingBuffer::new(PACKETS);
    while free_in.push(Packet::new()).is_ok() {}
    let shared = Arc::new(Shared::default());
    (
        Sender::new(filled_in, free_out, shared.clone(), delivery, backlog),
        Receiver::new(filled_out, free_in, shared),
    )
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, uvec2};

    use super::*;
    use crate::resource::{Fallback, Ledger, Resource, ResourceOp, ShaderData};
    use crate::{Id, Tick, TickRecord};

    /// Sends `ticks` ticks, each replacing the last tick's resource, to a server that reads nothing
    /// until the end. Returns the ticks that it gets and the operations that it applies.
    fn stall(ticks: u32, backlog: usize) -> (Vec<u64>, usize) {
        let (mut sender, mut receiver) = link(Delivery::Newest, backlog);
        let mut ours = Ledger::default();
        for generation in 0..ticks {
            let data = ShaderData {
                source: generation.to_string(),
                fallback: Fallback::Plain,
            };
            let mut record = TickRecord {
                tick: Tick(generation.into()),
                ..TickRecord::default()
            };
            record.resources.extend(
                ours.entries()
                    .iter()
                    .map(|old| ResourceOp::Destroy { id: old.id() }),
            );
            let id = Id {
                index: 0,
                generation,
            };
            record.resources.push(ResourceOp::Create {
                id,
                resource: Resource::Shader { data },
            });
            for op in &record.resources {
                ours.apply(op).unwrap();
            }
            sender.send(&record, &ours, uvec2(8, 8), None).unwrap();
        }
        let mut theirs = Ledger::default();
        let mut seen = Vec::new();
        let mut applied = 0;
        while let Some(mut packet) = receiver.take() {
            theirs = packet.resync.take().unwrap_or(theirs);
            for op in &packet.ops {
                theirs.apply(op).unwrap();
            }
            applied += packet.ops.len();
            seen.push(packet.tick.0);
            receiver.recycle(packet);
            sender.flush(&ours);
        }
        assert_eq!(theirs.to_ops(), ours.to_ops());
        (seen, applied)
    }

    #[test]
    fn a_stalled_server_gets_every_operation_and_the_newest_frame() {
        assert_eq!(stall(100, usize::MAX), (vec![0, 1, 2, 99], 199));
    }

    #[test]
    fn a_long_backlog_becomes_a_resync() {
        assert_eq!(stall(100, 2000), (vec![0, 1, 2, 99], 5));
    }

    #[test]
    fn a_waiting_sender_notices_that_the_server_has_gone() {
        let (mut sender, receiver) = link(Delivery::Every, 0);
        let client = std::thread::spawn(move || {
            (0..10).try_for_each(|_| {
                sender.send(&TickRecord::default(), &Ledger::default(), UVec2::ONE, None)
            })
        });
        drop(receiver);
        assert_eq!(client.join().unwrap(), Err(Disconnected));
    }
}
