//! The flight recorder with no thread of its own, as a web page keeps it.

use std::io;

use tickreel_protocol::TickRecord;

use super::flight::{Flight, FlightLimits};
use super::frame_store::Packer;
use crate::{Header, Unfinished};

/// The latest ticks, and the journal from the start.
pub struct InlineRecorder {
    flight: Flight,
    packer: Packer,
}

impl InlineRecorder {
    /// One that is waiting for tick 0.
    pub fn new(header: Header, limits: FlightLimits) -> io::Result<Self> {
        Ok(Self {
            flight: Flight::new(header, limits),
            packer: Packer::new()?,
        })
    }

    /// Takes a tick, leaving its lists empty.
    pub fn push(&mut self, record: &mut TickRecord) {
        self.flight.push(record, &mut self.packer);
    }

    /// A reel of all that it holds, and of the tick that has not ended.
    pub fn reel(&self, unfinished: Option<&Unfinished>) -> io::Result<Vec<u8>> {
        let mut reel = Vec::new();
        self.flight.clone().save(&mut reel, unfinished)?;
        Ok(reel)
    }
}
