//! Drawing with no window on Windows, where WGL gives a context only for a window: this one is
//! never shown.

use std::num::NonZeroIsize;
use std::ptr::null;

use glutin::config::Config;
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW, WNDCLASSW,
    WS_CLIPCHILDREN, WS_CLIPSIBLINGS, WS_POPUP,
};
use windows_sys::w;

use super::DriverError;
use super::window::config_for;

pub(super) struct Headless(Win32WindowHandle);

impl Headless {
    pub(super) fn new(samples: u8) -> Result<(Self, Config), DriverError> {
        let name = w!("Tickreel");
        let style = WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS;
        // SAFETY: zero is a valid value of each field, and the strings are static and terminated.
        let (module, window) = unsafe {
            let module = GetModuleHandleW(null());
            // This fails harmlessly from the second time on.
            RegisterClassW(&WNDCLASSW {
                style: CS_OWNDC,
                lpfnWndProc: Some(DefWindowProcW),
                hInstance: module,
                lpszClassName: name,
                ..std::mem::zeroed()
            });
            let window = CreateWindowExW(0, name, name, style, 0, 0, 1, 1, 0, 0, module, null());
            (module, window)
        };
        let failed = || DriverError::other(std::io::Error::last_os_error());
        let mut handle = Win32WindowHandle::new(NonZeroIsize::new(window).ok_or_else(failed)?);
        handle.hinstance = NonZeroIsize::new(module);
        let headless = Self(handle);
        // SAFETY: the window lives until `headless` is dropped, which is after its configuration.
        let config =
            unsafe { config_for(WindowsDisplayHandle::new().into(), handle.into(), samples) }?;
        Ok((headless, config))
    }

    pub(super) fn window(&self) -> Option<RawWindowHandle> {
        Some(self.0.into())
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        // SAFETY: the window is this value's own, and a painter stays on the thread that made it.
        unsafe { DestroyWindow(self.0.hwnd.get()) };
    }
}
