//! A driver's surface and context. Either can be replaced while the other stays.

use std::num::NonZeroU32;

use glam::UVec2;
use glutin::config::{Config, ConfigSurfaceTypes};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Robustness, Version,
};
use glutin::display::{Display, GetGlDisplay};
use glutin::error::{Error, ErrorKind, Result};
use glutin::prelude::*;
use glutin::surface::{
    PbufferSurface, Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface,
};
use tickreel_backends::gl::{Api, Extensions, RealGl};

use super::PaintError;
use super::window::{WindowOutput, best_config, template};

enum Drawable {
    Window(Surface<WindowSurface>),
    Buffer(Surface<PbufferSurface>),
}

/// The fields are dropped in order, and the window must outlast the rest.
pub(super) struct Platform {
    context: Option<PossiblyCurrentContext>,
    surface: Option<Drawable>,
    size: UVec2,
    vsync: bool,
    config: Config,
    window: Option<WindowOutput>,
}

impl From<Error> for PaintError {
    fn from(error: Error) -> Self {
        Self::Surface(error.to_string())
    }
}

/// The first EGL device that can draw with no display. It stays open for the life of the process,
/// because closing it would end every painter's context.
#[cfg(not(target_vendor = "apple"))]
fn headless_config() -> Result<Config> {
    use glutin::api::egl;
    static CONFIG: std::sync::OnceLock<Option<Config>> = std::sync::OnceLock::new();
    let open = |device| {
        // SAFETY: no native display or window is involved, so nothing can dangle.
        unsafe {
            let display = Display::Egl(egl::display::Display::with_device(&device, None).ok()?);
            best_config(
                display
                    .find_configs(
                        template()
                            .with_surface_type(ConfigSurfaceTypes::PBUFFER)
                            .build(),
                    )
                    .ok()?,
            )
        }
    };
    let config = CONFIG.get_or_init(|| egl::device::Device::query_devices().ok()?.find_map(open));
    config.clone().ok_or(
        ErrorKind::NotSupported("no EGL device was found: install Mesa's EGL and drivers").into(),
    )
}

#[cfg(target_vendor = "apple")]
fn headless_config() -> Result<Config> {
    Err(ErrorKind::NotSupported("drawing with no window needs EGL").into())
}

impl Platform {
    pub(super) fn new(window: Option<WindowOutput>, vsync: bool) -> Result<Self> {
        let (config, size) = match &window {
            Some(output) => (
                output.config.clone(),
                <[u32; 2]>::from(output.window.inner_size()).into(),
            ),
            None => (headless_config()?, UVec2::ONE),
        };
        Ok(Self {
            context: None,
            surface: None,
            size,
            vsync,
            config,
            window,
        })
    }

    /// Replaces the context with a new one, which is left current.
    pub(super) fn open(
        &mut self,
        api: Api,
        extensions: Extensions,
        desktop_only: bool,
    ) -> std::result::Result<RealGl, PaintError> {
        let embedded = ContextApi::Gles(Some(if api == Api::Es1 {
            Version::new(1, 1)
        } else {
            Version::new(2, 0)
        }));
        let desktop = ContextApi::OpenGl(Some(if api == Api::Es1 {
            Version::new(1, 5)
        } else {
            Version::new(2, 1)
        }));
        let mut failure = None;
        for family in [embedded, desktop].into_iter().skip(desktop_only.into()) {
            for robustness in [Robustness::RobustLoseContextOnReset, Robustness::NotRobust] {
                match self.try_open(api, extensions, family, robustness) {
                    Ok(gl) => return Ok(gl),
                    Err(error) => failure = Some(error),
                }
            }
        }
        self.close();
        Err(PaintError::Start {
            api,
            cause: failure.unwrap_or_default(),
        })
    }

    fn try_open(
        &mut self,
        api: Api,
        extensions: Extensions,
        family: ContextApi,
        robustness: Robustness,
    ) -> std::result::Result<RealGl, String> {
        self.close();
        let display = self.config.display();
        let mut attributes = ContextAttributesBuilder::new()
            .with_context_api(family)
            .with_robustness(robustness);
        if matches!(family, ContextApi::OpenGl(_)) {
            attributes = attributes.with_profile(GlProfile::Compatibility);
        }
        let attributes = attributes.build(self.window.as_ref().map(|output| output.handle));
        // SAFETY: `self.window` keeps the handle's window alive for longer than the context.
        let context = unsafe { display.create_context(&self.config, &attributes) }
            .map_err(|error| error.to_string())?;
        self.context = Some(context.treat_as_possibly_current());
        self.enter().map_err(|error| error.to_string())?;
        // SAFETY: the context is current, the painter calls `enter` before each use of the result
        // and drops it before `close`, and only a renderer makes calls on it.
        unsafe { RealGl::new(api, extensions, &|name| display.get_proc_address(name)) }
            .map_err(|error| error.to_string())
    }

    /// Destroys the context.
    pub(super) fn close(&mut self) {
        self.leave();
        self.context = None;
    }

    /// Destroys the surface. The next `enter` makes another.
    pub(super) fn drop_surface(&mut self) {
        self.leave();
        self.surface = None;
    }

    /// EGL puts off destroying anything that is current.
    fn leave(&mut self) {
        if let Some(Err(error)) = self
            .context
            .as_ref()
            .map(PossiblyCurrentContext::make_not_current_in_place)
        {
            log::debug!("releasing the context: {error}");
        }
    }

    /// Makes the context current on a surface.
    pub(super) fn enter(&mut self) -> Result<()> {
        let Some(context) = &self.context else {
            return Err(ErrorKind::ContextLost.into());
        };
        if self.surface.is_some() && context.is_current() {
            return Ok(());
        }
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => self.create_surface()?,
        };
        match self.surface.insert(surface) {
            Drawable::Buffer(surface) => context.make_current(surface),
            Drawable::Window(surface) => {
                context.make_current(surface)?;
                let interval = if self.vsync {
                    SwapInterval::Wait(NonZeroU32::MIN)
                } else {
                    SwapInterval::DontWait
                };
                if let Err(error) = surface.set_swap_interval(context, interval) {
                    log::debug!("setting the swap interval: {error}");
                }
                Ok(())
            }
        }
    }

    fn sides(&self) -> [NonZeroU32; 2] {
        self.size
            .to_array()
            .map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN))
    }

    fn create_surface(&self) -> Result<Drawable> {
        let (display, [width, height]) = (self.config.display(), self.sides());
        // SAFETY: `self.window` keeps the handle's window alive for longer than the surface.
        unsafe {
            match &self.window {
                Some(output) => {
                    let attributes = SurfaceAttributesBuilder::<WindowSurface>::new()
                        .with_srgb(Some(false))
                        .build(output.handle, width, height);
                    display
                        .create_window_surface(&self.config, &attributes)
                        .map(Drawable::Window)
                }
                None => {
                    let attributes =
                        SurfaceAttributesBuilder::<PbufferSurface>::new().build(width, height);
                    display
                        .create_pbuffer_surface(&self.config, &attributes)
                        .map(Drawable::Buffer)
                }
            }
        }
    }

    pub(super) fn resize(&mut self, size: UVec2) {
        if std::mem::replace(&mut self.size, size) != size {
            let [width, height] = self.sides();
            match (&self.surface, &self.context) {
                (Some(Drawable::Window(surface)), Some(context)) => {
                    surface.resize(context, width, height)
                }
                _ => self.drop_surface(),
            }
        }
    }

    /// Shows the back buffer, and says whether there was a window to show it in.
    pub(super) fn swap(&self) -> Result<bool> {
        match (&self.surface, &self.context) {
            (Some(Drawable::Window(surface)), Some(context)) => {
                surface.swap_buffers(context).map(|()| true)
            }
            _ => Ok(false),
        }
    }
}

impl Drop for Platform {
    fn drop(&mut self) {
        self.leave();
    }
}
