//! The seam between the renderers and a driver: the [`Gl`] trait, and its implementations.
//!
//! [`RealGl`] talks to a driver, [`RecordingGl`] checks and logs calls with no driver at all, and
//! [`Tee`] runs the two side by side. In a browser, `WebGl` takes the place of the first.

mod arguments;
mod call;
mod caps;
mod names;
#[cfg(not(target_family = "wasm"))]
mod real;
mod recording;
#[cfg(not(target_family = "wasm"))]
mod tee;
#[cfg(target_family = "wasm")]
mod web;

pub use arguments::*;
pub use call::Call;
pub use caps::{Api, Caps, Extensions};
pub use names::{ContextId, Location, Name, ObjectKind};
#[cfg(not(target_family = "wasm"))]
pub use real::{OwnScreen, RealGl, UnusableDriver};
pub use recording::{Fault, Findings, Misuse, Monitor, RecordingGl};
#[cfg(not(target_family = "wasm"))]
pub use tee::Tee;
#[cfg(target_family = "wasm")]
pub use web::WebGl;

/// The part of OpenGL ES 1.1 and 2.0 that Tickreel uses.
///
/// Calls that return nothing are values of [`Call`]; the few that answer have methods of their own.
pub trait Gl {
    /// What this context offers.
    fn caps(&self) -> &Caps;

    /// Makes one call.
    fn call(&mut self, call: Call<'_>);

    /// `glGen*` or `glCreate*`. `None` means that the driver has run out, or the context is lost.
    fn create(&mut self, kind: ObjectKind) -> Option<Name>;

    /// `glShaderSource` and `glCompileShader`. The source starts with `#version 100`.
    ///
    /// # Errors
    /// The compiler's log.
    fn compile(&mut self, shader: Name, source: &str) -> Result<(), String>;

    /// `glLinkProgram`.
    ///
    /// # Errors
    /// The linker's log.
    fn link(&mut self, program: Name) -> Result<(), String>;

    /// `glGetUniformLocation`.
    fn uniform_location(&mut self, program: Name, name: &str) -> Option<Location>;

    /// Whether `glCheckFramebufferStatus` finds the bound framebuffer complete.
    fn framebuffer_is_complete(&mut self) -> bool;

    /// `glReadPixels` as RGBA bytes, bottom row first. `pixels` must fit `area` exactly.
    fn read_pixels(&mut self, area: Area, pixels: &mut [u8]);

    /// `glGetError`.
    fn take_error(&mut self) -> Option<ErrorCode>;

    /// Whether the context has been reset, so that every object in it is gone.
    fn is_lost(&mut self) -> bool;
}
