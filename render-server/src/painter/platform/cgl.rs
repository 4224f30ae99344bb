//! macOS: a legacy OpenGL 2.1 context, the only kind there with fixed functions and GLSL 1.20.

#![expect(deprecated, reason = "Apple has deprecated all of OpenGL")]

use std::ffi::{CStr, c_void};
use std::ptr::NonNull;

use dispatch2::{MainThreadBound, run_on_main};
use glam::UVec2;
use libloading::Library;
use objc2::rc::{Retained, autoreleasepool};
use objc2::{AllocAnyThread, MainThreadMarker};
use objc2_app_kit::{
    NSOpenGLContext, NSOpenGLContextParameter, NSOpenGLPFAAllowOfflineRenderers,
    NSOpenGLPFAAlphaSize, NSOpenGLPFAColorSize, NSOpenGLPFADepthSize, NSOpenGLPFADoubleBuffer,
    NSOpenGLPFAOpenGLProfile, NSOpenGLPFASampleBuffers, NSOpenGLPFASamples, NSOpenGLPixelFormat,
    NSOpenGLProfileVersionLegacy, NSView,
};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use tickreel_backends::gl::{Api, OwnScreen};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::{Driver, DriverError, Family, WindowOutput};

const FRAMEWORK: &str = "/System/Library/Frameworks/OpenGL.framework/OpenGL";

/// The window's view, made ready for GL.
pub(super) type Config = MainThreadBound<Retained<NSView>>;

pub(super) fn open_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
    _samples: u8,
) -> Result<(Window, Config), DriverError> {
    let window = event_loop
        .create_window(attributes)
        .map_err(DriverError::other)?;
    let handle = window.window_handle().map_err(DriverError::other)?.as_raw();
    let (RawWindowHandle::AppKit(handle), Some(main)) = (handle, MainThreadMarker::new()) else {
        return Err(DriverError::other(
            "a window must be opened on the main thread",
        ));
    };
    // SAFETY: the handle names the `NSView` of `window`, and this is the main thread.
    let view: &NSView = unsafe { handle.ns_view.cast().as_ref() };
    view.setWantsBestResolutionOpenGLSurface(true);
    // AppKit would give the view a layer later, and in doing so part it from its context.
    view.setWantsLayer(true);
    Ok((window, MainThreadBound::new(view.into(), main)))
}

struct Context(Retained<NSOpenGLContext>);

// SAFETY: a context may be used from any one thread at a time, and its own waits in `run_on_main`
// while the main thread has it.
unsafe impl Sync for Context {}

impl Context {
    fn on_main(&self, work: impl FnOnce(&NSOpenGLContext, MainThreadMarker) + Send) {
        let shared = self;
        run_on_main(move |main| work(shared.raw(), main));
    }

    fn raw(&self) -> &NSOpenGLContext {
        &self.0
    }
}

pub(super) struct Native {
    context: Option<Context>,
    /// Whether the context has the window's view.
    attached: bool,
    vsync: bool,
    samples: u8,
    window: Option<WindowOutput>,
    functions: Library,
}

impl Driver for Native {
    fn new(window: Option<WindowOutput>, vsync: bool, samples: u8) -> Result<Self, DriverError> {
        Ok(Self {
            context: None,
            attached: false,
            vsync,
            samples,
            window,
            // SAFETY: this is the system's framework, which AppKit loads too.
            functions: unsafe { Library::new(FRAMEWORK) }.map_err(DriverError::other)?,
        })
    }

    fn open(&mut self, _: Api, family: Family) -> Result<(), DriverError> {
        if family == Family::Embedded {
            return Err(DriverError::other("macOS has none"));
        }
        #[rustfmt::skip]
        let attributes = [
            NSOpenGLPFAOpenGLProfile, NSOpenGLProfileVersionLegacy,
            NSOpenGLPFAColorSize, 24,
            NSOpenGLPFAAlphaSize, 8,
            NSOpenGLPFADepthSize, 24,
            NSOpenGLPFASampleBuffers, u32::from(self.samples > 0),
            NSOpenGLPFASamples, u32::from(self.samples),
            NSOpenGLPFADoubleBuffer,
            NSOpenGLPFAAllowOfflineRenderers,
            0,
        ];
        let list = NonNull::from(&attributes).cast();
        // SAFETY: the list ends in a zero, and is only read.
        let format =
            unsafe { NSOpenGLPixelFormat::initWithAttributes(AllocAnyThread::alloc(), list) };
        let context = format
            .and_then(|format| {
                NSOpenGLContext::initWithFormat_shareContext(AllocAnyThread::alloc(), &format, None)
            })
            .ok_or_else(|| DriverError::other("there is no OpenGL 2.1 with alpha and depth"))?;
        let interval = i32::from(self.vsync);
        // SAFETY: this parameter is one integer, which is only read.
        unsafe {
            context
                .setValues_forParameter((&interval).into(), NSOpenGLContextParameter::SwapInterval)
        };
        self.context = Some(Context(context));
        Ok(())
    }

    fn close(&mut self) {
        self.drop_surface();
        if self.context.take().is_some() {
            NSOpenGLContext::clearCurrentContext();
        }
    }

    fn enter(&mut self, _: UVec2) -> Result<(), DriverError> {
        let context = self.context.as_ref().ok_or(DriverError::ContextLost)?;
        if let Some(WindowOutput { config: view, .. }) = &self.window
            && !std::mem::replace(&mut self.attached, true)
        {
            context.on_main(|context, main| {
                context.setView(Some(view.get(main)), main);
                context.update(main);
            });
        }
        autoreleasepool(|_| {
            if NSOpenGLContext::currentContext().as_ref() != Some(&context.0) {
                context.0.makeCurrentContext();
            }
        });
        Ok(())
    }

    fn drop_surface(&mut self) {
        if let (true, Some(context)) = (std::mem::take(&mut self.attached), &self.context) {
            context.on_main(|context, _| context.clearDrawable());
        }
    }

    fn function(&self, name: &CStr) -> *const c_void {
        // SAFETY: the symbol is taken only as an address, and the library outlives the context.
        let symbol = unsafe { self.functions.get(name.to_bytes_with_nul()) };
        symbol.map_or(std::ptr::null(), |address| *address)
    }

    fn has_screen(&self) -> bool {
        self.window.is_some()
    }

    fn resize(&mut self, _: UVec2) {
        if let (true, Some(context)) = (self.attached, &self.context) {
            context.on_main(|context, main| context.update(main));
        }
    }

    fn swap(&self, _: Option<&OwnScreen>) -> Result<bool, DriverError> {
        if let (true, Some(context)) = (self.attached, &self.context) {
            autoreleasepool(|_| context.0.flushBuffer());
        }
        Ok(self.attached)
    }
}
