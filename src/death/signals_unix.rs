//! Hearing that the process is to stop or is dying. The handlers only set flags and sleep.

use std::ffi::c_int;
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicU8, AtomicUsize};
use std::time::Duration;
use std::{mem, ptr};

use super::Dying;

/// How many games are listening. With none, each signal does what it would have.
static LISTENERS: AtomicUsize = AtomicUsize::new(0);
static STOP: AtomicI32 = AtomicI32::new(0);
/// A [`Dying`], plus 1.
static DYING: AtomicU8 = AtomicU8::new(0);

/// While there is one, a stop is only noted, and a dying process waits for it to be dropped.
pub struct Listener(());

impl Listener {
    /// Call it on the thread that runs the game.
    pub fn start() -> Self {
        static INSTALLED: Once = Once::new();
        INSTALLED.call_once(install);
        make_room_for_handlers();
        LISTENERS.fetch_add(1, SeqCst);
        Self(())
    }

    pub(super) fn dying(&self) -> Option<Dying> {
        let all = [Dying::Abort, Dying::Exit, Dying::Quit];
        all.into_iter()
            .find(|how| *how as u8 + 1 == DYING.load(SeqCst))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(1, SeqCst);
    }
}

/// The signal that has asked the process to stop, if one has.
pub fn stop_signal() -> Option<u8> {
    u8::try_from(STOP.load(SeqCst))
        .ok()
        .filter(|signal| *signal != 0)
}

/// Ends the process with no clean-up, which would race the threads that are still running.
pub(super) fn exit_now(status: u8) -> ! {
    // SAFETY: it takes no pointer, and does not return.
    unsafe { libc::_exit(status.into()) }
}

fn install() {
    for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
        handle(signal, on_stop);
    }
    handle(libc::SIGABRT, on_abort);
    // A limit on the size of files is then an error from `write`, as a full disk is.
    handle(libc::SIGXFSZ, ignore);
    watch_exit();
}

/// A signal that the program handles or ignores, as under `nohup`, is left as it is.
fn handle(signal: c_int, handler: extern "C" fn(c_int)) {
    // SAFETY: zeros are a valid `sigaction`, and each handler does only what is safe in one.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        if action.sa_sigaction == libc::SIG_DFL {
            action.sa_sigaction = handler as usize;
            action.sa_flags = libc::SA_RESTART | libc::SA_ONSTACK;
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    }
}

/// After a stack overflow our handler runs inside Rust's, on a stack that was sized for one.
fn make_room_for_handlers() {
    let memory = Vec::<u8>::with_capacity(128 << 10);
    let mut memory = mem::ManuallyDrop::new(memory);
    let stack = libc::stack_t {
        ss_sp: memory.as_mut_ptr().cast(),
        ss_flags: 0,
        ss_size: memory.capacity(),
    };
    // SAFETY: the memory is never freed, and nothing else uses it.
    unsafe { libc::sigaltstack(&stack, ptr::null_mut()) };
}

extern "C" fn on_stop(signal: c_int) {
    if LISTENERS.load(SeqCst) == 0 || STOP.swap(signal, SeqCst) != 0 {
        die_of(signal);
    }
}

extern "C" fn on_abort(signal: c_int) {
    wait_for_listeners(Dying::Abort);
    die_of(signal);
}

extern "C" fn ignore(_: c_int) {}

fn die_of(signal: c_int) {
    // SAFETY: both may be called in a handler, and take no pointer.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

/// The dying thread may hold a lock that a listener needs, so this gives up in the end.
fn wait_for_listeners(how: Dying) {
    _ = DYING.compare_exchange(0, how as u8 + 1, SeqCst, SeqCst);
    for _ in 0..1000 {
        if LISTENERS.load(SeqCst) == 0 {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[cfg(target_env = "gnu")]
fn watch_exit() {
    unsafe extern "C" {
        safe fn on_exit(handler: extern "C" fn(c_int, usize), argument: usize) -> c_int;
    }
    extern "C" fn exiting(status: c_int, _: usize) {
        wait_for_listeners(if status == 0 {
            Dying::Quit
        } else {
            Dying::Exit
        });
    }
    on_exit(exiting, 0);
}

/// Only glibc tells a handler the status.
#[cfg(not(target_env = "gnu"))]
fn watch_exit() {
    extern "C" fn exiting() {
        wait_for_listeners(Dying::Exit);
    }
    // SAFETY: the handler is a plain function that does not unwind.
    unsafe { libc::atexit(exiting) };
}
