//! Opening a window on X11 or Wayland, where the GL configuration comes first to choose its visual.

use glutin::config::{Config, ConfigTemplateBuilder, GlConfig};
use glutin::display::{Display, DisplayApiPreference};
use glutin::platform::x11::X11GlConfigExt;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle, XlibDisplayHandle};
use winit::event_loop::ActiveEventLoop;
use winit::platform::x11::{WindowAttributesExtX11, register_xlib_error_hook};
use winit::window::{Window, WindowAttributes};

use super::DriverError;
use super::config::best_config;

pub(in crate::painter) fn open_window(
    event_loop: &ActiveEventLoop,
    mut attributes: WindowAttributes,
    samples: u8,
) -> Result<(Window, Config), DriverError> {
    let display = event_loop
        .display_handle()
        .map_err(DriverError::other)?
        .as_raw();
    let glx = DisplayApiPreference::Glx(Box::new(register_xlib_error_hook));
    // SAFETY: the window holds the connection open, and the caller keeps it for as long as the
    // configuration.
    let config = unsafe {
        find(display, DisplayApiPreference::Egl, samples, |_| true)
            .or_else(|trouble| find(display, glx, samples, |_| true).map_err(|_| trouble))
    }?;
    if let Some(visual) = config.x11_visual() {
        attributes = attributes.with_x11_visual(visual.visual_id() as _);
    }
    let window = event_loop
        .create_window(attributes)
        .map_err(DriverError::other)?;
    Ok((
        window,
        on_own_connection(&config, display).unwrap_or(config),
    ))
}

/// # Safety
/// The display must outlive the result.
unsafe fn find(
    display: RawDisplayHandle,
    api: DisplayApiPreference,
    samples: u8,
    suits: impl Fn(&Config) -> bool,
) -> Result<Config, DriverError> {
    // SAFETY: the caller vouches for the display, and the template names no window.
    unsafe {
        best_config(
            &Display::new(display, api)?,
            ConfigTemplateBuilder::new(),
            samples,
            suits,
        )
    }
}

/// The same configuration on an X connection of its own. Replies to the painter's requests would
/// otherwise wake the event loop at each swap, and keep it spinning until the painter read them.
fn on_own_connection(config: &Config, display: RawDisplayHandle) -> Option<Config> {
    let (Config::Egl(shared), RawDisplayHandle::Xlib(handle)) = (config, display) else {
        return None;
    };
    let same_visual = |other: &Config| matches!(other, Config::Egl(other) if other.native_visual() == shared.native_visual());
    let own = XlibDisplayHandle::new(None, handle.screen).into();
    // SAFETY: the handle holds no pointer; it asks EGL to connect to the default display itself.
    unsafe {
        find(
            own,
            DisplayApiPreference::Egl,
            config.num_samples(),
            same_visual,
        )
    }
    .ok()
}
