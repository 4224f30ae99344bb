//! A frame on its way to the server, with all that must happen before it is drawn.

use std::time::{Duration, Instant};

use glam::UVec2;

use crate::Tick;
use crate::frame::SharedFrame;
use crate::resource::{Ledger, ResourceOp};
use crate::schedule::Moment;

/// Where a frame stands in real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// When its tick was scheduled, which is not when it happened to run.
    pub due: Moment,
    /// The time until the next tick.
    pub period: Duration,
    /// When the oldest input that it answers arrived.
    pub input: Option<Moment>,
}

/// One delivery.
#[derive(Debug)]
#[non_exhaustive]
pub struct Packet {
    /// The frame's tick.
    pub tick: Tick,
    /// A ledger that replaces the server's before `ops` are applied.
    pub resync: Option<Ledger>,
    /// The operations since the previous packet.
    pub ops: Vec<ResourceOp>,
    /// The frame; a server takes it out.
    pub frame: Option<SharedFrame>,
    /// The size to draw at when there is no window.
    pub size: UVec2,
    /// With none, the frame is shown at once and without interpolation.
    pub timing: Option<Timing>,
    /// When it was sent.
    pub sent: Instant,
    /// The frames that the sender dropped since the previous packet.
    pub dropped: u64,
}

impl Packet {
    pub(super) fn new() -> Self {
        Self {
            tick: Tick(0),
            resync: None,
            ops: Vec::with_capacity(64),
            frame: None,
            size: UVec2::ZERO,
            timing: None,
            sent: Instant::now(),
            dropped: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.ops.clear();
        self.resync = None;
        self.frame = None;
        self.timing = None;
        self.dropped = 0;
    }
}
