//! Tickreel's render server: surface, context, pacing and recovery.
//!
//! A [`Server`] hosts one client, such as a live game or a reel player, on a thread of its own,
//! and draws what it sends in a window or headless. It knows nothing of game logic.
//!
//! This is a part of the `tickreel` crate. What that does not re-export may change in any release.

#[cfg(target_family = "wasm")]
pub mod browser;
#[cfg(not(target_family = "wasm"))]
mod client;
#[cfg(not(target_family = "wasm"))]
mod error;
#[cfg(not(target_family = "wasm"))]
mod gauges;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod pacing;
#[cfg(not(target_family = "wasm"))]
pub mod painter;
#[cfg(not(target_family = "wasm"))]
mod presenter;
#[cfg(all(feature = "clients", not(target_family = "wasm")))]
pub mod replay;
#[cfg(not(target_family = "wasm"))]
mod report;
#[cfg(all(feature = "clients", not(target_family = "wasm")))]
pub mod serve;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(not(target_family = "wasm"))]
mod server_link;
#[cfg(not(target_family = "wasm"))]
pub mod socket;
#[cfg(not(target_family = "wasm"))]
mod timings;
#[cfg(not(target_family = "wasm"))]
mod window;
#[cfg(not(target_family = "wasm"))]
mod window_link;
#[cfg(not(target_family = "wasm"))]
mod window_status;

#[cfg(not(target_family = "wasm"))]
pub use client::{Connection, client_thread};
#[cfg(not(target_family = "wasm"))]
pub use error::ServerError;
#[cfg(not(target_family = "wasm"))]
pub use report::Report;
#[cfg(not(target_family = "wasm"))]
pub use server::{Server, Surface};
#[cfg(not(target_family = "wasm"))]
pub use server_link::{ServerLink, TickOutput};
#[cfg(not(target_family = "wasm"))]
pub use timings::Timings;
#[cfg(target_os = "android")]
pub use window::AndroidApp;
#[cfg(not(target_family = "wasm"))]
pub use window::WindowSettings;
#[cfg(not(target_family = "wasm"))]
pub use window_link::WindowWatch;
