//! The keyboard's layout, from Xlib.

use std::ffi::{c_int, c_uint, c_ulong, c_void};

use libloading::Library;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::event_loop::ActiveEventLoop;

/// `XkbUseCoreKbd`.
const KEYBOARD: c_uint = 0x100;
/// How far X's key codes are above the kernel's.
const OFFSET: u32 = 8;

/// Emits what each key types with no modifier. On Wayland it emits nothing.
pub(super) fn characters(
    event_loop: &ActiveEventLoop,
    scancodes: impl Iterator<Item = u32>,
    mut emit: impl FnMut(u32, char),
) -> Option<()> {
    let RawDisplayHandle::Xlib(handle) = event_loop.display_handle().ok()?.as_raw() else {
        return None;
    };
    let display = handle.display?.as_ptr();
    // SAFETY: winit has loaded both libraries already, and keeps the display open. The types are
    // those of XKBlib.h and xkbcommon.h, and `state` is larger than an `XkbStateRec`.
    unsafe {
        let xlib = Library::new("libX11.so.6").ok()?;
        let xkb = Library::new("libxkbcommon.so.0").ok()?;
        let get_state = xlib
            .get::<unsafe extern "C" fn(*mut c_void, c_uint, *mut [u32; 8]) -> c_int>(
                b"XkbGetState",
            )
            .ok()?;
        let symbol = xlib
            .get::<unsafe extern "C" fn(*mut c_void, u8, c_int, c_int) -> c_ulong>(
                b"XkbKeycodeToKeysym",
            )
            .ok()?;
        let unicode = xkb
            .get::<unsafe extern "C" fn(u32) -> u32>(b"xkb_keysym_to_utf32")
            .ok()?;
        let mut state = [0; 8];
        get_state(display, KEYBOARD, &mut state);
        let group = state[0].to_ne_bytes()[0];
        for scancode in scancodes {
            let symbol = symbol(display, (scancode + OFFSET) as u8, group.into(), 0);
            emit(scancode, char::from_u32(unicode(symbol as u32))?);
        }
    }
    Some(())
}
