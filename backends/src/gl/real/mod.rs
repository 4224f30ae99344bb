//! The [`Gl`] that talks to a driver.

mod driver;
mod es1;
mod es2;
mod functions;
mod glsl;
mod screen;

use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;

use super::{
    Api, Area, Call, Caps, ContextId, ErrorCode, Extensions, Gl, Location, Name, ObjectKind,
};
use driver::Driver;
pub use screen::OwnScreen;

/// Finds a GL function by name.
type Loader<'a> = &'a dyn Fn(&CStr) -> *const c_void;

/// Why a context cannot serve the API asked of it.
#[derive(Debug, thiserror::Error)]
#[error("the driver ({version}) lacks {missing}")]
pub struct UnusableDriver {
    version: String,
    missing: String,
}

/// glow cannot start on ES1 and has no fixed-function calls, so that API has a table of its own.
enum Functions {
    Es1(Box<es1::Table>),
    Es2(Box<es2::Glow>),
}

/// A real OpenGL ES context, or a desktop compatibility context standing in for one.
pub struct RealGl {
    functions: Functions,
    driver: Driver,
    caps: Caps,
    context: ContextId,
    /// The framebuffer that stands in for the default one.
    screen: Option<Name>,
    lost: bool,
}

impl RealGl {
    /// Loads the functions of the current context.
    ///
    /// # Safety
    /// `loader` must give the functions of a context that is current on this thread whenever the
    /// result is used. Drivers do not check that a draw call stays inside its buffers, so every
    /// call must be one that [`RecordingGl`](super::RecordingGl) accepts, as the renderers' are.
    ///
    /// # Errors
    /// If the context is too old for `api`.
    pub unsafe fn new(
        api: Api,
        extensions: Extensions,
        loader: Loader<'_>,
    ) -> Result<Self, UnusableDriver> {
        // SAFETY: the caller vouches for the loader and the context.
        unsafe {
            let driver = Driver::query(loader)?;
            let caps = driver.caps(api, extensions)?;
            let functions = match api {
                Api::Es1 => Functions::Es1(Box::new(es1::Table::load(&driver, loader)?)),
                Api::Es2 => Functions::Es2(Box::new(es2::Glow::load(&driver, loader))),
            };
            let mut gl = Self {
                functions,
                driver,
                caps,
                context: ContextId::fresh(),
                screen: None,
                lost: false,
            };
            if gl.caps.any_clamped_size && !gl.caps.any_texture_size {
                // No texture is bound, so this tries the size on the default one, which goes unused.
                gl.call(Call::TexImage {
                    level: 0,
                    width: 3,
                    height: 3,
                    pixels: None,
                });
                gl.caps.any_clamped_size = gl.take_error().is_none();
            }
            Ok(gl)
        }
    }

    /// Sends all that is drawn on the screen to a framebuffer object, which has no size yet.
    ///
    /// # Safety
    /// As for [`new`](Self::new), with the same loader, and before any other call.
    ///
    /// # Errors
    /// If the driver has no framebuffer objects.
    pub unsafe fn own_screen(&mut self, loader: Loader<'_>) -> Result<OwnScreen, UnusableDriver> {
        // SAFETY: the caller vouches for the loader and the context.
        let screen = unsafe { OwnScreen::new(&self.driver, loader) }?;
        self.screen = Some(Name {
            number: screen.framebuffer,
            context: self.context,
            kind: ObjectKind::Framebuffer,
        });
        Ok(screen)
    }

    pub(super) fn context(&self) -> ContextId {
        self.context
    }

    fn shaders(&self) -> Result<&es2::Glow, String> {
        match &self.functions {
            Functions::Es2(glow) => Ok(glow),
            Functions::Es1(_) => Err("ES1 has no shaders".into()),
        }
    }
}

/// Whether the driver would read past the end of the call's pixels.
fn overreads(call: Call<'_>) -> bool {
    let (area, pixels) = match call {
        Call::TexImage {
            width,
            height,
            pixels: Some(pixels),
            ..
        } => (
            Area {
                x: 0,
                y: 0,
                width,
                height,
            },
            pixels,
        ),
        Call::TexSubImage { area, pixels, .. } => (area, pixels),
        _ => return false,
    };
    area.rgba_bytes()
        .is_some_and(|needed| needed > pixels.len())
}

// Each `unsafe` block below rests on the contract of `RealGl::new`.
impl Gl for RealGl {
    fn caps(&self) -> &Caps {
        &self.caps
    }

    fn call(&mut self, call: Call<'_>) {
        if overreads(call) {
            return log::error!("not enough pixels for {call}");
        }
        let call = match call {
            Call::BindFramebuffer(None) => Call::BindFramebuffer(self.screen),
            call => call,
        };
        // SAFETY: the context is current, the call is valid, and its pixels cover their area.
        unsafe {
            match &self.functions {
                Functions::Es1(table) => table.call(call),
                Functions::Es2(glow) => glow.call(call),
            }
        }
    }

    fn create(&mut self, kind: ObjectKind) -> Option<Name> {
        // SAFETY: the context is current.
        let number: NonZeroU32 = unsafe {
            match &self.functions {
                Functions::Es1(table) => table.create(kind),
                Functions::Es2(glow) => glow.create(kind),
            }
        }?;
        Some(Name {
            number,
            context: self.context,
            kind,
        })
    }

    fn compile(&mut self, shader: Name, source: &str) -> Result<(), String> {
        // SAFETY: the context is current.
        unsafe { self.shaders()?.compile(shader, source) }
    }

    fn link(&mut self, program: Name) -> Result<(), String> {
        // SAFETY: the context is current.
        unsafe { self.shaders()?.link(program) }
    }

    fn uniform_location(&mut self, program: Name, name: &str) -> Option<Location> {
        // SAFETY: the context is current.
        let index = unsafe { self.shaders().ok()?.uniform_location(program, name) }?;
        Some(Location { program, index })
    }

    fn framebuffer_is_complete(&mut self) -> bool {
        // SAFETY: the context is current.
        let status = unsafe {
            match &self.functions {
                Functions::Es1(table) => table.framebuffer_status(),
                Functions::Es2(glow) => glow.framebuffer_status(),
            }
        };
        status == glow::FRAMEBUFFER_COMPLETE
    }

    fn read_pixels(&mut self, area: Area, pixels: &mut [u8]) {
        if area.rgba_bytes() == Some(pixels.len()) {
            // SAFETY: the context is current, and `pixels` holds the whole area.
            unsafe { self.driver.read_pixels(area, pixels) }
        }
    }

    fn take_error(&mut self) -> Option<ErrorCode> {
        // SAFETY: the context is current.
        let error = ErrorCode::from_raw(unsafe { self.driver.error() });
        self.lost |= error == Some(ErrorCode::ContextLost);
        error
    }

    fn is_lost(&mut self) -> bool {
        // SAFETY: the context is current.
        self.lost |= unsafe { self.driver.was_reset() };
        self.lost
    }
}
