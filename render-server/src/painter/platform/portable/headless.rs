//! Drawing with no window, in an EGL pbuffer.

use std::sync::OnceLock;

use glutin::api::egl;
use glutin::config::{Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::display::Display;
use raw_window_handle::{AndroidDisplayHandle, RawWindowHandle};

use super::DriverError;
use super::config::best_config;

pub(super) struct Headless;

impl Headless {
    /// The display stays open for the life of the process, because closing it would end every
    /// painter's context.
    pub(super) fn new(samples: u8) -> Result<(Self, Config), DriverError> {
        static CONFIGS: [OnceLock<Option<Config>>; 2] = [OnceLock::new(), OnceLock::new()];
        let missing =
            || DriverError::other("no EGL device was found: install Mesa's EGL and drivers");
        let config = CONFIGS[usize::from(samples > 0)]
            .get_or_init(|| find(samples))
            .clone();
        Ok((Self, config.ok_or_else(missing)?))
    }

    pub(super) fn window(&self) -> Option<RawWindowHandle> {
        None
    }
}

/// Tries each device, and then the default display, which is all that an older driver has.
fn find(samples: u8) -> Option<Config> {
    let devices = egl::device::Device::query_devices().into_iter().flatten();
    let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::PBUFFER);
    // SAFETY: no native display or window is involved, so nothing can dangle. Android's handle is
    // empty, and glutin takes it to mean `EGL_DEFAULT_DISPLAY` on any system.
    unsafe {
        let default = || egl::display::Display::new(AndroidDisplayHandle::new().into());
        devices
            .map(|device| egl::display::Display::with_device(&device, None))
            .chain(std::iter::once_with(default))
            .flatten()
            .find_map(|egl| {
                best_config(&Display::Egl(egl), template.clone(), samples, |_| true).ok()
            })
    }
}
