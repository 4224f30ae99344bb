//! A game's `--connect`: its end of a connection to a server in another process.

mod relay;
mod uplink;

pub(crate) use uplink::Uplink;
