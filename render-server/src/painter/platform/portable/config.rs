//! Choosing a display's configuration.

use glutin::config::{Api, ColorBufferType, Config, ConfigTemplateBuilder, GlConfig};
use glutin::display::{Display, GlDisplay};

use super::DriverError;

/// The configuration that suits both renderers best, of those that match `template` and `suits`:
/// RGBA bytes, depth, and the nearest to `samples` for each pixel.
///
/// # Safety
/// Any window that `template` names must be alive.
pub(super) unsafe fn best_config(
    display: &Display,
    template: ConfigTemplateBuilder,
    samples: u8,
    suits: impl Fn(&Config) -> bool,
) -> Result<Config, DriverError> {
    let template = template
        .with_alpha_size(8)
        .with_depth_size(16)
        .with_stencil_size(0);
    // EGL lists only the configurations of the API that it is asked about.
    let found = [Api::GLES2, Api::OPENGL, Api::GLES1]
        .into_iter()
        .find_map(|api| {
            // SAFETY: the caller vouches for the window.
            let configs = unsafe { display.find_configs(template.clone().with_api(api).build()) };
            configs
                .ok()?
                .filter(&suits)
                .min_by_key(|it| shortcomings(it, samples))
        });
    found.ok_or_else(|| {
        DriverError::other("the display has no GL with 8-bit alpha and a depth buffer")
    })
}

fn shortcomings(config: &Config, samples: u8) -> impl Ord + use<> {
    let bytes = ColorBufferType::Rgb {
        r_size: 8,
        g_size: 8,
        b_size: 8,
    };
    (
        // Windows lists its own OpenGL 1.1 beside the driver's.
        !config.hardware_accelerated(),
        config.color_buffer_type() != Some(bytes) || config.alpha_size() != 8,
        config.num_samples().abs_diff(samples),
        // A compositor would show the desktop through whatever is drawn translucent.
        config.supports_transparency() == Some(true),
        !config.api().contains(Api::GLES1 | Api::GLES2),
        config.depth_size().abs_diff(24),
        config.stencil_size(),
    )
}
