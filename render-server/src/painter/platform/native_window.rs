//! The system's own handle of a window, kept valid for the painter's thread.

use std::sync::Arc;

use glam::UVec2;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use tickreel_protocol::resource::MAX_TEXTURE_SIDE;
use winit::window::Window;

use super::{DriverError, PaintError};

#[derive(Debug)]
pub(crate) struct NativeWindow {
    #[cfg_attr(
        target_vendor = "apple",
        expect(dead_code, reason = "those draw through a view")
    )]
    pub(super) handle: RawWindowHandle,
    /// Its size when the handle was fetched.
    pub(super) size: UVec2,
    _window: Arc<Window>,
    /// Android frees the window at a suspension unless a reference to it is held.
    #[cfg(target_os = "android")]
    _reference: ndk::native_window::NativeWindow,
}

// SAFETY: the handle only names a window that is kept alive here, and that can be shared between
// threads. It is fetched beforehand because some systems give it out only on the event loop's.
unsafe impl Send for NativeWindow {}

impl NativeWindow {
    /// Call this on the event loop's thread.
    pub(crate) fn of(window: &Arc<Window>) -> Result<Self, PaintError> {
        let handle = window.window_handle().map_err(DriverError::other)?.as_raw();
        Ok(Self {
            handle,
            size: surface_size(window),
            _window: window.clone(),
            #[cfg(target_os = "android")]
            _reference: match handle {
                // SAFETY: only this thread's event loop lets go of the window, so it is alive.
                RawWindowHandle::AndroidNdk(handle) => unsafe {
                    ndk::native_window::NativeWindow::clone_from_ptr(handle.a_native_window.cast())
                },
                _ => return Err(DriverError::other("the window is not Android's").into()),
            },
        })
    }
}

/// The pixels of `window` that GL draws on, which in a huge one are not all.
/// On iOS its inner size is only the safe area.
pub(crate) fn surface_size(window: &Window) -> UVec2 {
    let size = if cfg!(target_os = "ios") {
        window.outer_size()
    } else {
        window.inner_size()
    };
    UVec2::new(size.width, size.height).min(UVec2::splat(MAX_TEXTURE_SIDE))
}
