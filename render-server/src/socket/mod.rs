//! The local socket between `serve` and a game in another process.

#[cfg_attr(windows, path = "pipe.rs")]
#[cfg_attr(not(windows), path = "unix.rs")]
mod system;
pub(crate) mod timed;

pub use system::{Claim, Listener, Stream, listen};
pub use timed::patiently;
