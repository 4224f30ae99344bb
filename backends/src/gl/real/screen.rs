//! A framebuffer object in place of the default framebuffer, for contexts that come without one.

use std::num::NonZeroU32;

use glam::UVec2;
use glow::{FRAMEBUFFER, RENDERBUFFER};

use super::driver::Driver;
use super::functions::Framebuffers;
use super::{Loader, UnusableDriver};

/// The screen of a [`RealGl`](super::RealGl) that has been told to keep its own. It goes with its
/// context, which must be current for each method.
pub struct OwnScreen {
    gl: Framebuffers,
    get_integer: unsafe extern "system" fn(u32, *mut i32),
    pub(super) framebuffer: NonZeroU32,
    color: u32,
    depth: u32,
}

impl OwnScreen {
    /// Leaves the framebuffer bound, as the default one is in a new context.
    pub(super) unsafe fn new(driver: &Driver, loader: Loader<'_>) -> Result<Self, UnusableDriver> {
        let lacking = || driver.lacks("framebuffer objects");
        let suffix = driver.framebuffer_suffix().ok_or_else(lacking)?;
        let mut framebuffer = 0;
        let mut buffers = [0; 2];
        // SAFETY: the driver promises these functions, and there is room for the names asked for.
        unsafe {
            let gl = Framebuffers::load(loader, suffix).map_err(|name| driver.lacks(name))?;
            (gl.glGenFramebuffers)(1, &raw mut framebuffer);
            (gl.glGenRenderbuffers)(2, buffers.as_mut_ptr());
            (gl.glBindFramebuffer)(FRAMEBUFFER, framebuffer);
            Ok(Self {
                gl,
                get_integer: driver.get_integer,
                framebuffer: NonZeroU32::new(framebuffer).ok_or_else(lacking)?,
                color: buffers[0],
                depth: buffers[1],
            })
        }
    }

    /// Gives it a size, and returns whether it can then be drawn on. `lend` may give storage of
    /// that size to the bound renderbuffer, and says whether it did.
    ///
    /// # Safety
    /// The context must be current.
    pub unsafe fn resize(&self, size: UVec2, lend: impl FnOnce() -> bool) -> bool {
        let gl = &self.gl;
        let [width, height] = size.as_ivec2().to_array();
        // SAFETY: the context is current, and no call takes a pointer.
        unsafe {
            let store = |format| (gl.glRenderbufferStorage)(RENDERBUFFER, format, width, height);
            let attach = |point, buffer| {
                (gl.glFramebufferRenderbuffer)(FRAMEBUFFER, point, RENDERBUFFER, buffer)
            };
            self.with_color(|| {
                if !lend() {
                    store(glow::RGBA8);
                }
                (gl.glBindRenderbuffer)(RENDERBUFFER, self.depth);
                store(glow::DEPTH_COMPONENT24);
            });
            let bound = self.binding(glow::FRAMEBUFFER_BINDING);
            (gl.glBindFramebuffer)(FRAMEBUFFER, self.framebuffer.get());
            attach(glow::COLOR_ATTACHMENT0, self.color);
            attach(glow::DEPTH_ATTACHMENT, self.depth);
            let status = (gl.glCheckFramebufferStatus)(FRAMEBUFFER);
            (gl.glBindFramebuffer)(FRAMEBUFFER, bound);
            status == glow::FRAMEBUFFER_COMPLETE
        }
    }

    /// Runs `work` with the colour renderbuffer bound, and puts back the one that was.
    ///
    /// # Safety
    /// The context must be current.
    pub unsafe fn with_color<T>(&self, work: impl FnOnce() -> T) -> T {
        // SAFETY: the context is current.
        unsafe {
            let bound = self.binding(glow::RENDERBUFFER_BINDING);
            (self.gl.glBindRenderbuffer)(RENDERBUFFER, self.color);
            let result = work();
            (self.gl.glBindRenderbuffer)(RENDERBUFFER, bound);
            result
        }
    }

    unsafe fn binding(&self, name: u32) -> u32 {
        let mut value = 0;
        // SAFETY: the context is current, and a binding is a single value.
        unsafe { (self.get_integer)(name, &raw mut value) };
        value.cast_unsigned()
    }
}
