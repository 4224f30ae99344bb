//! Outliving an X server. Left to itself, Xlib ends the process when its connection breaks.

use std::ffi::{c_int, c_void};
use std::sync::Arc;

use libloading::Library;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::event_loop::ActiveEventLoop;

use crate::window_status::Status;

type Display = *mut c_void;
type OnError = extern "C" fn(Display) -> c_int;
type OnExit = unsafe extern "C" fn(Display, *const Status);

/// Has Xlib note a broken connection in `status`, and return. That needs libX11 1.7.
pub(super) fn survive(event_loop: &ActiveEventLoop, status: &Arc<Status>) -> Option<()> {
    let RawDisplayHandle::Xlib(handle) = event_loop.display_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: winit has loaded this library already, and keeps it and the display for good. The
    // types are those of Xlib.h, and the status that the handler is given is never freed.
    unsafe {
        let xlib = Library::new("libX11.so.6").ok()?;
        let set_exit = xlib
            .get::<unsafe extern "C" fn(Display, OnExit, *const Status)>(b"XSetIOErrorExitHandler")
            .ok()?;
        let set_error = xlib
            .get::<unsafe extern "C" fn(OnError) -> *mut c_void>(b"XSetIOErrorHandler")
            .ok()?;
        set_exit(
            handle.display?.as_ptr(),
            note_loss,
            Arc::into_raw(status.clone()),
        );
        set_error(say_nothing);
    }
    Some(())
}

extern "C" fn say_nothing(_: Display) -> c_int {
    0
}

/// # Safety
/// `status` must be alive.
unsafe extern "C" fn note_loss(_: Display, status: *const Status) {
    // SAFETY: the caller vouches for it.
    unsafe { &*status }.lose_display();
}
