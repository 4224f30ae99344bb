//! Recording a running game, to a file and to the flight recorder, on a thread of its own.

mod byte_queue;
mod flight;
mod recorder;
mod worker;

pub use flight::FlightLimits;
pub use recorder::{Recorder, RecorderOptions, Saving};
