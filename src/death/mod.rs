//! Seeing that however a game dies, it leaves a reel.
//!
//! Each tick's input goes to a journal file before the tick runs. If the process is still there to
//! do it, a watchdog makes a reel of that file; otherwise the game's next start does.

mod folder;
mod journal;
mod mapped_file;
mod safety;
#[cfg_attr(unix, path = "signals_unix.rs")]
#[cfg_attr(windows, path = "signals_windows.rs")]
mod signals;
mod watchdog;

pub(crate) use folder::{Cause, ReelFolder, crash_reels};
pub(crate) use journal::reader;
pub(crate) use safety::Safety;
pub use signals::{Listener, stop_signal};

/// How the process is ending, if it is doing so from inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, expect(dead_code, reason = "Windows runs no handler then"))]
enum Dying {
    /// By `abort`, as after a stack overflow, a failed allocation or a panic that cannot unwind.
    Abort,
    /// By `process::exit`, with any status but 0.
    Exit,
    /// By `process::exit(0)`.
    Quit,
}
