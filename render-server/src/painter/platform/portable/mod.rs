//! EGL, GLX and WGL, through glutin.

mod config;
mod functions;
#[cfg_attr(windows, path = "hidden_window.rs")]
mod headless;
#[cfg_attr(not(any(windows, target_os = "android")), path = "unix_window.rs")]
mod window;

use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;

use glam::UVec2;
pub(super) use glutin::config::Config;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Robustness, Version,
};
use glutin::display::GetGlDisplay;
use glutin::error::{Error, ErrorKind};
use glutin::prelude::*;
use glutin::surface::{
    PbufferSurface, Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface,
};
use raw_window_handle::RawWindowHandle;
use tickreel_backends::gl::{Api, OwnScreen};
pub(super) use window::open_window;

use self::headless::Headless;
use super::{Driver, DriverError, Family, NativeWindow, WindowOutput};

enum Drawable {
    Window(Surface<WindowSurface>),
    Buffer(Surface<PbufferSurface>),
}

enum Target {
    Window(NativeWindow),
    Headless(Headless),
}

/// The fields are dropped in order, and the target must outlast the rest.
pub(super) struct Native {
    context: Option<(PossiblyCurrentContext, Api)>,
    surface: Option<Drawable>,
    vsync: bool,
    config: Config,
    target: Target,
}

impl From<Error> for DriverError {
    fn from(error: Error) -> Self {
        match error.error_kind() {
            ErrorKind::ContextLost => Self::ContextLost,
            _ => Self::other(error),
        }
    }
}

impl Driver for Native {
    fn new(window: Option<WindowOutput>, vsync: bool, samples: u8) -> Result<Self, DriverError> {
        let (config, target) = match window {
            Some(output) => (output.config, Target::Window(output.window)),
            None => Headless::new(samples).map(|(it, config)| (config, Target::Headless(it)))?,
        };
        Ok(Self {
            context: None,
            surface: None,
            vsync,
            config,
            target,
        })
    }

    fn open(&mut self, api: Api, family: Family) -> Result<(), DriverError> {
        let version = |major, minor| Some(Version::new(major, minor));
        let wanted = match (family, api) {
            (Family::Embedded, Api::Es1) => ContextApi::Gles(version(1, 1)),
            (Family::Embedded, Api::Es2) => ContextApi::Gles(version(2, 0)),
            (Family::Desktop, Api::Es1) => ContextApi::OpenGl(version(1, 5)),
            (Family::Desktop, Api::Es2) => ContextApi::OpenGl(version(2, 1)),
        };
        let create = |robustness| {
            let mut attributes = ContextAttributesBuilder::new()
                .with_context_api(wanted)
                .with_robustness(robustness);
            if family == Family::Desktop {
                attributes = attributes.with_profile(GlProfile::Compatibility);
            }
            let display = self.config.display();
            let attributes = attributes.build(self.handle());
            // SAFETY: `self.target` keeps the handle's window alive for longer than the context.
            unsafe { display.create_context(&self.config, &attributes) }
        };
        let context = create(Robustness::RobustLoseContextOnReset)
            .or_else(|_| create(Robustness::NotRobust))?;
        self.context = Some((context.treat_as_possibly_current(), api));
        Ok(())
    }

    fn close(&mut self) {
        self.leave();
        self.context = None;
    }

    fn enter(&mut self, size: UVec2) -> Result<(), DriverError> {
        let (context, _) = self.context.as_ref().ok_or(DriverError::ContextLost)?;
        if self.surface.is_some() && context.is_current() {
            return Ok(());
        }
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => self.create_surface(size)?,
        };
        match self.surface.insert(surface) {
            Drawable::Buffer(surface) => context.make_current(surface)?,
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
            }
        }
        Ok(())
    }

    fn drop_surface(&mut self) {
        self.leave();
        self.surface = None;
    }

    fn function(&self, name: &CStr) -> *const c_void {
        self.context
            .as_ref()
            .map_or(std::ptr::null(), |(context, api)| {
                functions::find(context, *api, name)
            })
    }

    /// A window that is never shown owns none of its pixels.
    fn has_screen(&self) -> bool {
        !matches!(&self.target, Target::Headless(headless) if headless.window().is_some())
    }

    fn resize(&mut self, size: UVec2) {
        match (&self.surface, &self.context) {
            (Some(Drawable::Window(surface)), Some((context, _))) => {
                let [width, height] = sides(size);
                surface.resize(context, width, height)
            }
            _ => self.drop_surface(),
        }
    }

    fn swap(&self, _: Option<&OwnScreen>) -> Result<bool, DriverError> {
        match (&self.target, &self.surface, &self.context) {
            (Target::Window(_), Some(Drawable::Window(surface)), Some((context, _))) => {
                surface.swap_buffers(context)?;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn move_to(&mut self, window: NativeWindow) {
        self.target = Target::Window(window);
    }
}

impl Native {
    fn handle(&self) -> Option<RawWindowHandle> {
        match &self.target {
            Target::Window(window) => Some(window.handle),
            Target::Headless(headless) => headless.window(),
        }
    }

    /// EGL puts off destroying anything that is current.
    fn leave(&self) {
        if let Some((context, _)) = &self.context
            && let Err(error) = context.make_not_current_in_place()
        {
            log::debug!("releasing the context: {error}");
        }
    }

    fn create_surface(&self, size: UVec2) -> Result<Drawable, Error> {
        let display = self.config.display();
        let [width, height] = sides(size);
        // SAFETY: `self.target` keeps the handle's window alive for longer than the surface.
        unsafe {
            match self.handle() {
                Some(handle) => {
                    let attributes = SurfaceAttributesBuilder::<WindowSurface>::new()
                        .with_srgb(Some(false))
                        .build(handle, width, height);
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
}

fn sides(size: UVec2) -> [NonZeroU32; 2] {
    size.to_array()
        .map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN))
}
