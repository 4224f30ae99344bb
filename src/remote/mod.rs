//! The render server in a process of its own: `tickreel serve`, and a game's `--connect`.

mod dismissal;
mod guest;
mod hall;
mod relay;
mod serve;
#[cfg_attr(windows, path = "pipe.rs")]
mod socket;
mod uplink;
mod watched;

pub use serve::Serve;
pub(crate) use uplink::Uplink;
