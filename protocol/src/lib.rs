//! What crosses a thread or process in Tickreel.
//!
//! A game hears the world as [`event`]s and answers with a [`frame`] of draw commands,
//! [`resource`] operations, [`audio`] commands and [`Request`]s. One tick's worth of all five is
//! a [`TickRecord`]. Every type here has one encoding, declared with [`wire!`].
//!
//! This is a part of the `tickreel` crate. What that does not re-export may change in any release.

#![forbid(unsafe_code)]

#[cfg(target_endian = "big")]
compile_error!("frames hold little-endian arrays that are handed to GL as they are");

pub mod audio;
mod color;
pub mod event;
pub mod frame;
mod handle;
pub mod http;
pub mod link;
pub mod panics;
mod pending_file;
mod record;
pub mod remote;
mod request;
pub mod resource;
pub mod schedule;
mod space;
pub mod sql;
pub mod storage;
mod tick;
mod watch;
pub mod wire;

pub use color::Color;
pub use glam;
pub use handle::{Handle, Id, Kind, List, Mesh, Shader, Skin, Sound, Texture};
pub use pending_file::PendingFile;
pub use record::TickRecord;
pub use request::{Cursor, Request, WindowRequest};
pub use space::{Camera, Camera2d, Lerp, Motion, Projection, Rect, Scaling, Stage, Transform};
pub use tick::Tick;
pub use watch::{ShortText, Signed, Watch, WatchValue, Watches};
