//! Recording a running game, to a file and to the flight recorder, on a thread of its own.

mod byte_queue;
mod flight;
mod frame_store;
mod history;
#[cfg(target_family = "wasm")]
mod inline;
mod recorder;
mod worker;

pub use flight::FlightLimits;
#[cfg(target_family = "wasm")]
pub use inline::InlineRecorder;
pub use recorder::{Recorder, RecorderOptions, Rescue, Saving};
pub use worker::Saved;

use tickreel_protocol::TickRecord;

/// A record with room for a busy tick, so that an ordinary one never makes it grow.
fn roomy_record() -> TickRecord {
    TickRecord {
        events: Vec::with_capacity(256),
        resources: Vec::with_capacity(64),
        audio: Vec::with_capacity(256),
        requests: Vec::with_capacity(64),
        ..TickRecord::default()
    }
}
