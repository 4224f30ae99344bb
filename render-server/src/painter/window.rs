//! Opening a window that GL can draw in.

use std::sync::Arc;

use glutin::config::{Api, Config, ConfigTemplateBuilder, GlConfig};
use glutin_winit::{ApiPreference, DisplayBuilder};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::{Output, PaintError};

/// A window, and the GL configuration that it was made for.
#[derive(Debug)]
pub struct WindowOutput {
    pub(super) config: Config,
    pub(super) handle: RawWindowHandle,
    pub(super) window: Arc<Window>,
}

// SAFETY: the handle only names `window`, which is kept alive here and can be shared between
// threads. It is fetched beforehand because some platforms give it out only on the event loop's.
unsafe impl Send for WindowOutput {}

/// The configuration that suits both renderers best: RGBA bytes, depth, and no multisampling.
pub(super) fn best_config(configs: impl Iterator<Item = Config>) -> Option<Config> {
    configs.min_by_key(|config| {
        let bytes = glutin::config::ColorBufferType::Rgb {
            r_size: 8,
            g_size: 8,
            b_size: 8,
        };
        (
            config.color_buffer_type() != Some(bytes) || config.alpha_size() != 8,
            config.num_samples(),
            // A compositor would show the desktop through whatever is drawn translucent.
            config.supports_transparency() == Some(true),
            !config.api().contains(Api::GLES1 | Api::GLES2),
            config.depth_size().abs_diff(24),
            config.stencil_size(),
        )
    })
}

pub(super) fn template() -> ConfigTemplateBuilder {
    ConfigTemplateBuilder::new()
        .with_alpha_size(8)
        .with_depth_size(16)
        .with_stencil_size(0)
}

/// The same configuration on an X connection of its own. Replies to the painter's requests would
/// otherwise wake the event loop at each swap, and keep it spinning until the painter read them.
#[cfg(all(unix, not(target_vendor = "apple")))]
fn on_own_connection(config: &Config, window: &Window) -> Option<Config> {
    use glutin::display::{Display, DisplayApiPreference, GlDisplay};
    use raw_window_handle::{HasDisplayHandle, RawDisplayHandle, XlibDisplayHandle};

    let (Config::Egl(shared), RawDisplayHandle::Xlib(handle)) =
        (config, window.display_handle().ok()?.as_raw())
    else {
        return None;
    };
    let same_visual = |other: &Config| matches!(other, Config::Egl(other) if other.native_visual() == shared.native_visual());
    // SAFETY: the handle holds no pointer; it asks EGL to connect to the default display itself.
    unsafe {
        let display = Display::new(
            XlibDisplayHandle::new(None, handle.screen).into(),
            DisplayApiPreference::Egl,
        )
        .ok()?;
        best_config(
            display
                .find_configs(template().build())
                .ok()?
                .filter(same_visual),
        )
    }
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
fn on_own_connection(_: &Config, _: &Window) -> Option<Config> {
    None
}

/// Opens a window. Call it on the event loop's thread, and send the output to the painter's.
///
/// # Errors
/// If the display has no GL, or refuses the window.
pub fn open_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<(Arc<Window>, Output), PaintError> {
    let failed = |error: &dyn std::fmt::Display| PaintError::Surface(error.to_string());
    let (window, config) = DisplayBuilder::new()
        .with_preference(ApiPreference::PreferEgl)
        .with_window_attributes(Some(attributes))
        .build(event_loop, template(), |configs| {
            best_config(configs).expect("the display has no GL configuration with alpha and depth")
        })
        .map_err(|error| failed(&error))?;
    let window = Arc::new(window.ok_or_else(|| failed(&"no window was made"))?);
    let handle = window
        .window_handle()
        .map_err(|error| failed(&error))?
        .as_raw();
    let config = on_own_connection(&config, &window).unwrap_or(config);
    Ok((
        window.clone(),
        Output::Window(WindowOutput {
            config,
            handle,
            window,
        }),
    ))
}
