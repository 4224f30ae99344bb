//! ES 1.1's function table, which a desktop compatibility context fills just as well.

use std::num::NonZeroU32;
use std::ptr;

use glow::{FRAMEBUFFER, RENDERBUFFER, RGBA, TEXTURE_2D, TEXTURE0, UNSIGNED_BYTE};

use super::driver::Driver;
use super::es2::clear_mask;
use super::functions::{Core, Framebuffers};
use super::{Loader, UnusableDriver};
use crate::gl::call::number;
use crate::gl::{Area, Array, Call, Layout, ObjectKind};

const LIGHT0: u32 = 0x4000;
const LIGHT_MODEL_TWO_SIDE: u32 = 0x0B52;
const LIGHT_MODEL_AMBIENT: u32 = 0x0B53;
const TEXTURE_ENV: u32 = 0x2300;
const TEXTURE_ENV_MODE: u32 = 0x2200;
const GENERATE_MIPMAP: u32 = 0x8191;

/// The functions of one ES1 context. Its methods are unsafe on the terms of `RealGl::new`.
pub(super) struct Table {
    core: Core,
    framebuffers: Option<Framebuffers>,
}

impl Table {
    pub(super) unsafe fn load(driver: &Driver, loader: Loader<'_>) -> Result<Self, UnusableDriver> {
        // SAFETY: the driver's version and extensions promise these functions.
        unsafe {
            let framebuffers = driver
                .framebuffer_suffix()
                .map(|suffix| Framebuffers::load(loader, suffix));
            Ok(Self {
                core: Core::load(loader, "").map_err(|name| driver.lacks(name))?,
                framebuffers: framebuffers
                    .transpose()
                    .map_err(|name| driver.lacks(name))?,
            })
        }
    }

    pub(super) unsafe fn create(&self, kind: ObjectKind) -> Option<NonZeroU32> {
        let generate = match kind {
            ObjectKind::Texture => self.core.glGenTextures,
            ObjectKind::Buffer => self.core.glGenBuffers,
            ObjectKind::Framebuffer => self.framebuffers.as_ref()?.glGenFramebuffers,
            ObjectKind::Renderbuffer => self.framebuffers.as_ref()?.glGenRenderbuffers,
            ObjectKind::VertexShader | ObjectKind::FragmentShader | ObjectKind::Program => {
                return None;
            }
        };
        let mut number = 0;
        // SAFETY: there is room for the one name asked for.
        unsafe { generate(1, &raw mut number) };
        NonZeroU32::new(number)
    }

    pub(super) unsafe fn framebuffer_status(&self) -> u32 {
        // SAFETY: the context is current.
        let status = |gl: &Framebuffers| unsafe { (gl.glCheckFramebufferStatus)(FRAMEBUFFER) };
        self.framebuffers.as_ref().map_or(0, status)
    }

    #[rustfmt::skip]
    pub(super) unsafe fn call(&self, call: Call<'_>) {
        let gl = &self.core;
        let enable = |on| if on { gl.glEnable } else { gl.glDisable };
        // SAFETY: the context is current, and each pointer is to as much data as the call reads.
        unsafe {
            match call {
                Call::Delete(name) if name.kind == ObjectKind::Texture => (gl.glDeleteTextures)(1, &name.number.get()),
                Call::Delete(name) if name.kind == ObjectKind::Buffer => (gl.glDeleteBuffers)(1, &name.number.get()),
                Call::Enable(switch, on) => enable(on)(switch as u32),
                Call::BlendFunc(source, destination) => (gl.glBlendFunc)(source as u32, destination as u32),
                Call::DepthFunc(test) => (gl.glDepthFunc)(test as u32),
                Call::DepthMask(on) => (gl.glDepthMask)(on.into()),
                Call::AlphaMask(on) => (gl.glColorMask)(1, 1, 1, on.into()),
                Call::FrontFace(winding) => (gl.glFrontFace)(winding as u32),
                Call::Viewport(Area { x, y, width, height }) => (gl.glViewport)(x, y, width, height),
                Call::Scissor(Area { x, y, width, height }) => (gl.glScissor)(x, y, width, height),
                Call::ClearColor([r, g, b, a]) => (gl.glClearColor)(r, g, b, a),
                Call::Clear { color, depth } => (gl.glClear)(clear_mask(color, depth)),
                Call::Finish => (gl.glFinish)(),
                Call::ActiveTexture(unit) => (gl.glActiveTexture)(TEXTURE0.saturating_add(unit)),
                Call::BindTexture(name) => (gl.glBindTexture)(TEXTURE_2D, number(name)),
                Call::TexParameter(parameter, value) => (gl.glTexParameteri)(TEXTURE_2D, parameter as u32, value as u32),
                Call::TexImage { level, width, height, pixels } => (gl.glTexImage2D)(TEXTURE_2D, level, RGBA, width, height, 0, RGBA, UNSIGNED_BYTE, pixels.map_or(ptr::null(), <[u8]>::as_ptr)),
                Call::TexSubImage { level, area, pixels } => (gl.glTexSubImage2D)(TEXTURE_2D, level, area.x, area.y, area.width, area.height, RGBA, UNSIGNED_BYTE, pixels.as_ptr()),
                Call::CopyTexSubImage { to: [x, y], from } => (gl.glCopyTexSubImage2D)(TEXTURE_2D, 0, x, y, from.x, from.y, from.width, from.height),
                Call::BindBuffer(target, name) => (gl.glBindBuffer)(target as u32, number(name)),
                Call::BufferData(target, bytes, usage) => (gl.glBufferData)(target as u32, bytes.len(), bytes.as_ptr(), usage as u32),
                Call::BufferSubData(target, offset, bytes) => (gl.glBufferSubData)(target as u32, offset as usize, bytes.len(), bytes.as_ptr()),
                Call::DrawArrays { primitive, first, count } => (gl.glDrawArrays)(primitive as u32, first, count),
                Call::DrawElements { primitive, first, count } => (gl.glDrawElements)(primitive as u32, count, glow::UNSIGNED_SHORT, first as usize * 2),
                Call::MatrixMode(matrix) => (gl.glMatrixMode)(matrix as u32),
                Call::LoadMatrix(matrix) => (gl.glLoadMatrixf)(matrix.as_ptr()),
                Call::ClientActiveTexture(unit) => (gl.glClientActiveTexture)(TEXTURE0.saturating_add(unit)),
                Call::EnableClientState(array, true) => (gl.glEnableClientState)(array as u32),
                Call::EnableClientState(array, false) => (gl.glDisableClientState)(array as u32),
                Call::Pointer(array, Layout { size, scalar, stride, offset }) => {
                    let size = size.into();
                    let scalar = scalar as u32;
                    let stride = stride.into();
                    let offset = offset as usize;
                    match array {
                        Array::Position => (gl.glVertexPointer)(size, scalar, stride, offset),
                        Array::Normal => (gl.glNormalPointer)(scalar, stride, offset),
                        Array::Color => (gl.glColorPointer)(size, scalar, stride, offset),
                        Array::TexCoord => (gl.glTexCoordPointer)(size, scalar, stride, offset),
                    }
                }
                Call::Color4([r, g, b, a]) => (gl.glColor4f)(r, g, b, a),
                Call::AlphaFunc(test, reference) => (gl.glAlphaFunc)(test as u32, reference),
                Call::EnableLight(light, on) => enable(on)(LIGHT0.saturating_add(light)),
                Call::Light(light, parameter, value) => (gl.glLightfv)(LIGHT0.saturating_add(light), parameter as u32, value.as_ptr()),
                Call::LightModelAmbient(color) => (gl.glLightModelfv)(LIGHT_MODEL_AMBIENT, color.as_ptr()),
                Call::LightModelTwoSide(on) => (gl.glLightModelfv)(LIGHT_MODEL_TWO_SIDE, &f32::from(on)),
                Call::Fog(parameter, value) => (gl.glFogfv)(parameter as u32, value.as_ptr()),
                Call::TexEnvMode(mode) => (gl.glTexEnvi)(TEXTURE_ENV, TEXTURE_ENV_MODE, mode as u32),
                Call::AutoMipmap => (gl.glTexParameteri)(TEXTURE_2D, GENERATE_MIPMAP, 1),
                _ => match (&self.framebuffers, call) {
                    (Some(gl), Call::Delete(name)) if name.kind == ObjectKind::Framebuffer => (gl.glDeleteFramebuffers)(1, &name.number.get()),
                    (Some(gl), Call::Delete(name)) if name.kind == ObjectKind::Renderbuffer => (gl.glDeleteRenderbuffers)(1, &name.number.get()),
                    (Some(gl), Call::BindFramebuffer(name)) => (gl.glBindFramebuffer)(FRAMEBUFFER, number(name)),
                    (Some(gl), Call::BindRenderbuffer(name)) => (gl.glBindRenderbuffer)(RENDERBUFFER, number(name)),
                    (Some(gl), Call::RenderbufferStorage { format, width, height }) => (gl.glRenderbufferStorage)(RENDERBUFFER, format as u32, width, height),
                    (Some(gl), Call::FramebufferTexture(name)) => (gl.glFramebufferTexture2D)(FRAMEBUFFER, glow::COLOR_ATTACHMENT0, TEXTURE_2D, name.number.get(), 0),
                    (Some(gl), Call::FramebufferRenderbuffer(name)) => (gl.glFramebufferRenderbuffer)(FRAMEBUFFER, glow::DEPTH_ATTACHMENT, RENDERBUFFER, name.number.get()),
                    (Some(gl), Call::GenerateMipmap) => (gl.glGenerateMipmap)(TEXTURE_2D),
                    _ => log::error!("this ES1 context has no {call}"),
                },
            }
        }
    }
}
