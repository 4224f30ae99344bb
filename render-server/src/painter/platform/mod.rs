//! A driver's surface and context. Either can be replaced while the other stays.
//!
//! EGL, GLX and WGL are reached through glutin. Apple's systems have drivers of their own here:
//! glutin has none for iOS, and on macOS it picks a core profile, in which neither renderer runs.

#[cfg_attr(target_os = "macos", path = "cgl.rs")]
#[cfg_attr(target_os = "ios", path = "eagl.rs")]
#[cfg_attr(not(target_vendor = "apple"), path = "portable/mod.rs")]
mod native;
mod native_window;

use std::ffi::{CStr, c_void};
use std::sync::Arc;

use glam::UVec2;
pub(crate) use native_window::{NativeWindow, surface_size};
use tickreel_backends::gl::{Api, Extensions, OwnScreen, RealGl};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use self::native::Native;
use super::{Options, PaintError};

/// Where pictures go. It can be sent to the thread that will paint.
#[derive(Debug)]
#[non_exhaustive]
pub enum Output {
    /// An off-screen surface, which needs no display.
    Headless,
    /// The recording GL, which needs no driver and checks every call. Its pictures are blank.
    Recording,
    /// A server's window.
    Window(WindowOutput),
}

/// A window, and the GL configuration that it was made for.
#[derive(Debug)]
pub struct WindowOutput {
    config: native::Config,
    window: NativeWindow,
}

/// Opens a window. Call it on the event loop's thread, and send the output to the painter's.
pub(crate) fn open_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
    samples: u8,
) -> Result<(Arc<Window>, Output), PaintError> {
    let (window, config) = native::open_window(event_loop, attributes, samples)?;
    let shared = Arc::new(window);
    let window = NativeWindow::of(&shared)?;
    Ok((shared, Output::Window(WindowOutput { config, window })))
}

/// Why a driver did not do as asked.
#[derive(Debug, thiserror::Error)]
pub(super) enum DriverError {
    #[error("the context was lost")]
    ContextLost,
    #[error("{0}")]
    Other(String),
}

impl DriverError {
    fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }
}

impl From<DriverError> for PaintError {
    fn from(trouble: DriverError) -> Self {
        Self::Surface(trouble.to_string())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Embedded,
    Desktop,
}

/// One system's way to a GL context. All of it is used on one thread.
trait Driver: Sized {
    /// With no window, it is headless.
    fn new(window: Option<WindowOutput>, vsync: bool, samples: u8) -> Result<Self, DriverError>;

    /// Makes a context, when there is none.
    fn open(&mut self, api: Api, family: Family) -> Result<(), DriverError>;

    /// Destroys the context.
    fn close(&mut self);

    /// Makes the context current, on a surface of `size` if it has to make one.
    fn enter(&mut self, size: UVec2) -> Result<(), DriverError>;

    /// Destroys the surface. The next `enter` makes another.
    fn drop_surface(&mut self);

    /// The context's function of this name, or null.
    fn function(&self, name: &CStr) -> *const c_void;

    /// Whether pixels drawn in the default framebuffer are kept.
    fn has_screen(&self) -> bool;

    /// Follows a change of size, where there is such a screen.
    fn resize(&mut self, _size: UVec2) {}

    /// Where there is not, may make the window's pixels those of the bound renderbuffer.
    fn lend_pixels(&self, _size: UVec2) -> Result<bool, DriverError> {
        Ok(false)
    }

    /// Shows what has been drawn, and says whether there was a window to show it in.
    fn swap(&self, screen: Option<&OwnScreen>) -> Result<bool, DriverError>;

    /// Draws in `window` from now on, which on Android is another after each suspension.
    fn move_to(&mut self, _window: NativeWindow) {}
}

pub(super) struct Platform {
    native: Native,
    /// Whether to draw in a framebuffer object.
    off_screen: bool,
    desktop_only: bool,
    /// That object, and the size that it has been given.
    screen: Option<(OwnScreen, Option<UVec2>)>,
    size: UVec2,
}

impl Platform {
    pub(super) fn new(
        window: Option<WindowOutput>,
        options: &Options,
    ) -> Result<Self, DriverError> {
        let size = window
            .as_ref()
            .map_or(UVec2::ONE, |output| output.window.size.max(UVec2::ONE));
        // Windows and macOS have only desktop GL, and headless no screen, so asking for the one
        // brings the other.
        let as_on_those = window.is_none() && options.desktop;
        let native = Native::new(window, options.vsync, options.samples)?;
        Ok(Self {
            off_screen: as_on_those || !native.has_screen(),
            native,
            desktop_only: options.desktop,
            screen: None,
            size,
        })
    }

    /// Replaces the context with a new one, which is left current. `None` means that the driver is
    /// still being reset, and is worth asking again.
    pub(super) fn open(
        &mut self,
        api: Api,
        extensions: Extensions,
    ) -> Result<Option<RealGl>, PaintError> {
        let mut causes = Vec::new();
        let families = [(Family::Embedded, "ES"), (Family::Desktop, "desktop GL")];
        for (family, name) in families.into_iter().skip(self.desktop_only.into()) {
            self.close();
            match self.try_open(api, extensions, family) {
                Ok(gl) => return Ok(Some(gl)),
                Err(DriverError::ContextLost) => return Ok(None),
                Err(trouble) => causes.push(format!("{name}: {trouble}")),
            }
        }
        self.close();
        Err(PaintError::Start {
            api,
            cause: causes.join("; "),
        })
    }

    fn try_open(
        &mut self,
        api: Api,
        extensions: Extensions,
        family: Family,
    ) -> Result<RealGl, DriverError> {
        self.native.open(api, family)?;
        self.enter()?;
        let loader = |name: &CStr| self.native.function(name);
        // SAFETY: the context is current, the painter calls `enter` before each use of the result
        // and drops it before `close`, and only a renderer makes calls on it.
        let mut gl =
            unsafe { RealGl::new(api, extensions, &loader) }.map_err(DriverError::other)?;
        if self.off_screen {
            // SAFETY: as above, and no call has been made on it yet.
            let screen = unsafe { gl.own_screen(&loader) }.map_err(DriverError::other)?;
            self.screen = Some((screen, None));
            self.enter()?;
        }
        Ok(gl)
    }

    /// Destroys the context.
    pub(super) fn close(&mut self) {
        self.screen = None;
        self.native.close();
    }

    /// Destroys the surface. The next `enter` makes another.
    pub(super) fn drop_surface(&mut self) {
        if let Some((_, size)) = &mut self.screen {
            *size = None;
        }
        self.native.drop_surface();
    }

    pub(super) fn move_to(&mut self, window: NativeWindow) {
        self.drop_surface();
        self.size = window.size.max(UVec2::ONE);
        self.native.move_to(window);
    }

    /// Makes the context current on a surface.
    pub(super) fn enter(&mut self) -> Result<(), DriverError> {
        let size = self.size;
        self.native
            .enter(if self.off_screen { UVec2::ONE } else { size })?;
        if let Some((screen, fitted)) = &mut self.screen
            && *fitted != Some(size)
        {
            let mut lent = Ok(false);
            let lend = || {
                lent = self.native.lend_pixels(size);
                matches!(lent, Ok(true))
            };
            // SAFETY: the context has just been made current.
            if !unsafe { screen.resize(size, lend) } {
                let UVec2 { x, y } = size;
                return Err(DriverError::Other(format!(
                    "the driver refuses {x}x{y} pixels"
                )));
            }
            *fitted = Some(lent.and(Ok(size))?);
        }
        Ok(())
    }

    pub(super) fn resize(&mut self, size: UVec2) {
        if std::mem::replace(&mut self.size, size) != size && !self.off_screen {
            self.native.resize(size);
        }
    }

    /// Shows the back buffer, and says whether there was a window to show it in.
    pub(super) fn swap(&mut self) -> Result<bool, DriverError> {
        self.enter()?;
        self.native
            .swap(self.screen.as_ref().map(|(screen, _)| screen))
    }
}

impl Drop for Platform {
    fn drop(&mut self) {
        self.close();
    }
}
