//! Opening a window on Windows or Android, where it comes before its GL configuration.

use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::display::{Display, DisplayApiPreference};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::DriverError;
use super::config::best_config;

pub(in crate::painter) fn open_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
    samples: u8,
) -> Result<(Window, Config), DriverError> {
    let window = event_loop
        .create_window(attributes)
        .map_err(DriverError::other)?;
    let display = window
        .display_handle()
        .map_err(DriverError::other)?
        .as_raw();
    let handle = window.window_handle().map_err(DriverError::other)?.as_raw();
    // SAFETY: the caller keeps the window for as long as the configuration.
    let config = unsafe { config_for(display, handle, samples) }?;
    Ok((window, config))
}

/// # Safety
/// The window must outlive the result.
pub(super) unsafe fn config_for(
    display: RawDisplayHandle,
    window: RawWindowHandle,
    samples: u8,
) -> Result<Config, DriverError> {
    // Windows has EGL only where a game brings ANGLE with it.
    #[cfg(windows)]
    let preference = DisplayApiPreference::EglThenWgl(Some(window));
    #[cfg(not(windows))]
    let preference = DisplayApiPreference::Egl;
    let template = ConfigTemplateBuilder::new().compatible_with_native_window(window);
    // SAFETY: the caller vouches for the window, and these systems' display handles are empty.
    unsafe {
        best_config(
            &Display::new(display, preference)?,
            template,
            samples,
            |_| true,
        )
    }
}
