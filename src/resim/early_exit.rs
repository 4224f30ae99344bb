//! Failing a resimulation whose game calls `process::exit` before its reel ends.

use std::ffi::c_int;
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};

use tickreel_protocol::Tick;

const ALLOWED: u64 = u64::MAX;
static FORBIDDEN_IN: AtomicU64 = AtomicU64::new(ALLOWED);

// SAFETY: these are the C library's own signatures, and neither has a precondition.
unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> c_int;
    safe fn _exit(status: c_int) -> !;
}

/// Says that the process must not exit during `tick`, or with `None` that it may. On Windows,
/// `process::exit` runs no handlers, so there this does nothing.
pub(super) fn forbid(tick: Option<Tick>) {
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| _ = atexit(on_exit));
    FORBIDDEN_IN.store(tick.map_or(ALLOWED, |tick| tick.0), Ordering::Relaxed);
}

extern "C" fn on_exit() {
    let tick = FORBIDDEN_IN.load(Ordering::Relaxed);
    if tick != ALLOWED {
        let message = format!("error: tick {tick}: the game exited, but the reel goes on\n");
        _ = std::io::Write::write_all(&mut std::io::stderr(), message.as_bytes());
        _exit(1);
    }
}
