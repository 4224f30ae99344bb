//! Tickreel's render server: surface, context, pacing and recovery.
//!
//! A [`Server`] hosts one client, such as a live game or a reel player, on a thread of its own,
//! and draws what it sends in a window or headless. It knows nothing of game logic.
//!
//! This is a part of the `tickreel` crate. What that does not re-export may change in any release.

mod client;
mod error;
mod gauges;
mod headless;
mod pacing;
pub mod painter;
mod presenter;
#[cfg(feature = "clients")]
pub mod replay;
mod report;
#[cfg(feature = "clients")]
pub mod serve;
mod server;
mod server_link;
pub mod socket;
mod timings;
mod window;
mod window_link;
mod window_status;

pub use client::{Connection, client_thread};
pub use error::ServerError;
pub use report::Report;
pub use server::{Server, Surface};
pub use server_link::{ServerLink, TickOutput};
pub use timings::Timings;
#[cfg(target_os = "android")]
pub use window::AndroidApp;
pub use window::WindowSettings;
pub use window_link::WindowWatch;
