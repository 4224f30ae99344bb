//! iOS: an EAGL context. It has no default framebuffer, and shows a renderbuffer whose pixels a
//! layer lends it.

use std::ffi::{CStr, c_void};

use dispatch2::run_on_main;
use glam::UVec2;
use libloading::Library;
use objc2::rc::{Allocated, Retained, autoreleasepool};
use objc2::runtime::AnyObject;
use objc2::{class, msg_send};
use objc2_core_foundation::{CGPoint, CGRect, CGSize};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use tickreel_backends::gl::{Api, OwnScreen};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::{Driver, DriverError, Family, WindowOutput};

const FRAMEWORK: &str = "/System/Library/Frameworks/OpenGLES.framework/OpenGLES";
const GL_RENDERBUFFER: usize = 0x8D41;

#[link(name = "OpenGLES", kind = "framework")]
unsafe extern "C" {}
#[link(name = "QuartzCore", kind = "framework")]
unsafe extern "C" {}

/// A `CAEAGLLayer` that covers the window's view, whose own layer is of another class.
#[derive(Debug)]
pub(super) struct Config {
    layer: Retained<AnyObject>,
    scale: f64,
}

// SAFETY: the layer's properties are set only on the main thread. EAGL may take it on any.
unsafe impl Send for Config {}
// SAFETY: as above.
unsafe impl Sync for Config {}

impl Config {
    /// Call this on the main thread.
    fn fit(&self, size: UVec2) {
        let points = size
            .as_vec2()
            .to_array()
            .map(|side| f64::from(side) / self.scale);
        let frame = CGRect::new(CGPoint::ZERO, CGSize::new(points[0], points[1]));
        // SAFETY: these are the methods' declared types.
        unsafe {
            let () = msg_send![class!(CATransaction), begin];
            let () = msg_send![class!(CATransaction), setDisableActions: true];
            let () = msg_send![&self.layer, setFrame: frame];
            let () = msg_send![class!(CATransaction), commit];
        }
    }
}

pub(super) fn open_window(
    event_loop: &ActiveEventLoop,
    mut attributes: WindowAttributes,
    _samples: u8,
) -> Result<(Window, Config), DriverError> {
    // With a size, the window would cover only that much of the screen.
    attributes.inner_size = None;
    let window = event_loop
        .create_window(attributes)
        .map_err(DriverError::other)?;
    let RawWindowHandle::UiKit(handle) =
        window.window_handle().map_err(DriverError::other)?.as_raw()
    else {
        return Err(DriverError::other("the window is not UIKit's"));
    };
    let scale = window.scale_factor();
    // SAFETY: the handle names the `UIView` of `window`, the event loop runs on the main thread,
    // and these are the methods' declared types.
    let layer = unsafe {
        let view: &AnyObject = handle.ui_view.cast().as_ref();
        let parent: Retained<AnyObject> = msg_send![view, layer];
        let layer: Retained<AnyObject> = msg_send![class!(CAEAGLLayer), new];
        let () = msg_send![&layer, setOpaque: true];
        let () = msg_send![&layer, setContentsScale: scale];
        let () = msg_send![&parent, addSublayer: &*layer];
        layer
    };
    Ok((window, Config { layer, scale }))
}

pub(super) struct Native {
    context: Option<Retained<AnyObject>>,
    window: Option<WindowOutput>,
    functions: Library,
}

fn make_current(context: Option<&AnyObject>) -> bool {
    // SAFETY: this is the method's declared type, and nil is allowed.
    unsafe { msg_send![class!(EAGLContext), setCurrentContext: context] }
}

impl Driver for Native {
    /// Presenting always keeps to the display's rate.
    fn new(window: Option<WindowOutput>, _vsync: bool, _samples: u8) -> Result<Self, DriverError> {
        Ok(Self {
            context: None,
            window,
            // SAFETY: this is the system's framework, which is linked already.
            functions: unsafe { Library::new(FRAMEWORK) }.map_err(DriverError::other)?,
        })
    }

    fn open(&mut self, api: Api, family: Family) -> Result<(), DriverError> {
        let version: usize = match (family, api) {
            (Family::Desktop, _) => return Err(DriverError::other("iOS has none")),
            (Family::Embedded, Api::Es1) => 1,
            (Family::Embedded, Api::Es2) => 2,
        };
        // SAFETY: these are the methods' declared types.
        let context: Option<Retained<AnyObject>> = unsafe {
            let blank: Allocated<AnyObject> = msg_send![class!(EAGLContext), alloc];
            msg_send![blank, initWithAPI: version]
        };
        self.context = Some(context.ok_or_else(|| DriverError::other("EAGL gave no context"))?);
        Ok(())
    }

    fn close(&mut self) {
        if self.context.take().is_some() {
            make_current(None);
        }
    }

    fn enter(&mut self, _: UVec2) -> Result<(), DriverError> {
        let context = self.context.as_deref().ok_or(DriverError::ContextLost)?;
        make_current(Some(context))
            .then_some(())
            .ok_or(DriverError::ContextLost)
    }

    /// The layer lasts as long as the window.
    fn drop_surface(&mut self) {}

    fn function(&self, name: &CStr) -> *const c_void {
        // SAFETY: the symbol is taken only as an address, and the library outlives the context.
        let symbol = unsafe { self.functions.get(name.to_bytes_with_nul()) };
        symbol.map_or(std::ptr::null(), |address| *address)
    }

    fn has_screen(&self) -> bool {
        false
    }

    fn lend_pixels(&self, size: UVec2) -> Result<bool, DriverError> {
        let (Some(context), Some(WindowOutput { config, .. })) = (&self.context, &self.window)
        else {
            return Ok(false);
        };
        run_on_main(|_| config.fit(size));
        // SAFETY: this is the method's declared type, and the context is current.
        let lent: bool = autoreleasepool(|_| unsafe {
            msg_send![context, renderbufferStorage: GL_RENDERBUFFER, fromDrawable: &*config.layer]
        });
        lent.then_some(true)
            .ok_or_else(|| DriverError::other("the window's layer has no pixels to draw in"))
    }

    fn swap(&self, screen: Option<&OwnScreen>) -> Result<bool, DriverError> {
        let (Some(context), Some(screen), Some(_)) = (&self.context, screen, &self.window) else {
            return Ok(false);
        };
        // SAFETY: this is the method's declared type, and the context is current.
        let shown: bool = autoreleasepool(|_| unsafe {
            screen.with_color(|| msg_send![context, presentRenderbuffer: GL_RENDERBUFFER])
        });
        shown
            .then_some(true)
            .ok_or_else(|| DriverError::other("the frame was not presented"))
    }
}
