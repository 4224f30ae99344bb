//! Hearing Ctrl-C and a closed console. Windows tells a process nothing of its own abort or exit,
//! so the reel of those is made at the next start.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

use super::Dying;

const SIGHUP: u8 = 1;
const SIGINT: u8 = 2;

static STOP: AtomicU8 = AtomicU8::new(0);

/// While there is one, a stop is only noted.
pub struct Listener(());

impl Listener {
    /// Starts listening.
    pub fn start() -> Self {
        // SAFETY: the handler is a plain function that does not unwind.
        unsafe { SetConsoleCtrlHandler(Some(on_stop), 1) };
        Self(())
    }

    pub(super) fn dying(&self) -> Option<Dying> {
        None
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // SAFETY: it removes what `start` added.
        unsafe { SetConsoleCtrlHandler(Some(on_stop), 0) };
    }
}

/// The number that Unix gives to what has asked the process to stop, if anything has.
pub fn stop_signal() -> Option<u8> {
    Some(STOP.load(SeqCst)).filter(|signal| *signal != 0)
}

/// Windows stops the other threads before it cleans up.
pub(super) fn exit_now(status: u8) -> ! {
    std::process::exit(status.into())
}

/// It runs on a thread of its own. Returning 0 ends the process at once.
extern "system" fn on_stop(event: u32) -> i32 {
    let by_key = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    let first = STOP.swap(if by_key { SIGINT } else { SIGHUP }, SeqCst) == 0;
    if first && !by_key {
        // A closed console ends the process as soon as this returns.
        std::thread::sleep(Duration::from_secs(5));
    }
    first.into()
}
