//! What Tickreel's own tools are built on. It may change in any release.

pub use tickreel_backends as backends;
pub use tickreel_logic::host;
pub use tickreel_media as media;
pub use tickreel_protocol as protocol;
pub use tickreel_reel as reel;
pub use tickreel_server as server;

pub use crate::death::{Listener as SignalListener, stop_signal};
#[cfg(target_os = "android")]
pub use crate::entry::android::{AndroidApp, run_activity};
pub use crate::error::RunError;
pub use crate::flags::{Backend as BackendFlag, OutputFlags, Outputs, check_distinct, parse_size};
pub use crate::host::progress_bar;
pub use crate::host::start_logging;
pub use crate::resume::Wish;

pub mod channel {
    pub use crate::channel::{
        Cue, LEASE, News, ORDER, Order, Output, REPLIES, Reply, Seen, VARIABLE, VERSION,
        notes_among, read_frame, read_frame_after, write_frame,
    };
}

pub mod state {
    pub use crate::state::*;
}

pub mod verify {
    pub use crate::verify::*;
}

/// Where this crate was compiled from.
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
