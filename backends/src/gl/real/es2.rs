//! ES 2.0 through glow.

use std::ffi::{CStr, CString};
use std::num::NonZeroU32;

use glow::{
    FRAMEBUFFER, HasContext, NativeBuffer, NativeFramebuffer, NativeProgram, NativeRenderbuffer,
    NativeShader, NativeTexture, NativeUniformLocation, PixelUnpackData, RENDERBUFFER, RGBA,
    TEXTURE_2D, UNSIGNED_BYTE, UNSIGNED_SHORT,
};

use super::Loader;
use super::driver::Driver;
use super::glsl::for_desktop;
use crate::gl::{Area, Call, Location, Name, ObjectKind, Scalar};

pub(super) fn clear_mask(color: bool, depth: bool) -> u32 {
    u32::from(color) * glow::COLOR_BUFFER_BIT + u32::from(depth) * glow::DEPTH_BUFFER_BIT
}

/// One ES2 context. Its methods are unsafe on the terms of `RealGl::new`.
pub(super) struct Glow {
    gl: glow::Context,
    desktop: bool,
}

impl Glow {
    pub(super) unsafe fn load(driver: &Driver, loader: Loader<'_>) -> Self {
        // glow knows only the core names; older drivers have the same functions with a suffix.
        let with_suffix = |name: &CStr| {
            let text = name.to_string_lossy();
            let suffix = if text.ends_with("Instanced") || text == "glVertexAttribDivisor" {
                driver.instancing_suffix()
            } else if ["Framebuffer", "Renderbuffer", "GenerateMipmap"]
                .iter()
                .any(|part| text.contains(part))
            {
                driver.framebuffer_suffix()
            } else {
                None
            };
            match suffix.and_then(|suffix| CString::new(format!("{text}{suffix}")).ok()) {
                Some(longer) => loader(&longer),
                None => loader(name),
            }
        };
        // SAFETY: the context is current, and has version 2.0 or later.
        let gl = unsafe { glow::Context::from_loader_function_cstr(with_suffix) };
        Self {
            gl,
            desktop: driver.is_desktop(),
        }
    }

    pub(super) unsafe fn create(&self, kind: ObjectKind) -> Option<NonZeroU32> {
        let gl = &self.gl;
        // SAFETY: the context is current.
        unsafe {
            match kind {
                ObjectKind::Texture => gl.create_texture().map(|name| name.0),
                ObjectKind::Buffer => gl.create_buffer().map(|name| name.0),
                ObjectKind::Framebuffer => gl.create_framebuffer().map(|name| name.0),
                ObjectKind::Renderbuffer => gl.create_renderbuffer().map(|name| name.0),
                ObjectKind::VertexShader => {
                    gl.create_shader(glow::VERTEX_SHADER).map(|name| name.0)
                }
                ObjectKind::FragmentShader => {
                    gl.create_shader(glow::FRAGMENT_SHADER).map(|name| name.0)
                }
                ObjectKind::Program => gl.create_program().map(|name| name.0),
            }
        }
        .ok()
    }

    pub(super) unsafe fn compile(&self, shader: Name, source: &str) -> Result<(), String> {
        let gl = &self.gl;
        let shader = NativeShader(shader.number);
        let desktop = self.desktop.then(|| for_desktop(source));
        // SAFETY: the context is current.
        unsafe {
            gl.shader_source(shader, desktop.as_deref().unwrap_or(source));
            gl.compile_shader(shader);
            if gl.get_shader_compile_status(shader) {
                Ok(())
            } else {
                Err(gl.get_shader_info_log(shader))
            }
        }
    }

    pub(super) unsafe fn link(&self, program: Name) -> Result<(), String> {
        let gl = &self.gl;
        let program = NativeProgram(program.number);
        // SAFETY: the context is current.
        unsafe {
            gl.link_program(program);
            if gl.get_program_link_status(program) {
                Ok(())
            } else {
                Err(gl.get_program_info_log(program))
            }
        }
    }

    pub(super) unsafe fn uniform_location(&self, program: Name, name: &str) -> Option<u32> {
        // SAFETY: the context is current.
        unsafe {
            self.gl
                .get_uniform_location(NativeProgram(program.number), name)
        }
        .map(|at| at.0)
    }

    pub(super) unsafe fn framebuffer_status(&self) -> u32 {
        // SAFETY: the context is current.
        unsafe { self.gl.check_framebuffer_status(FRAMEBUFFER) }
    }

    #[rustfmt::skip]
    pub(super) unsafe fn call(&self, call: Call<'_>) {
        let gl = &self.gl;
        let uniform = |at: Location| NativeUniformLocation(at.index);
        // SAFETY: the context is current, and each slice holds as much data as the call reads.
        unsafe {
            match call {
                Call::Delete(Name { number, kind, .. }) => match kind {
                    ObjectKind::Texture => gl.delete_texture(NativeTexture(number)),
                    ObjectKind::Buffer => gl.delete_buffer(NativeBuffer(number)),
                    ObjectKind::Framebuffer => gl.delete_framebuffer(NativeFramebuffer(number)),
                    ObjectKind::Renderbuffer => gl.delete_renderbuffer(NativeRenderbuffer(number)),
                    ObjectKind::VertexShader | ObjectKind::FragmentShader => gl.delete_shader(NativeShader(number)),
                    ObjectKind::Program => gl.delete_program(NativeProgram(number)),
                },
                Call::Enable(switch, true) => gl.enable(switch as u32),
                Call::Enable(switch, false) => gl.disable(switch as u32),
                Call::BlendFunc(source, destination) => gl.blend_func(source as u32, destination as u32),
                Call::DepthFunc(test) => gl.depth_func(test as u32),
                Call::DepthMask(on) => gl.depth_mask(on),
                Call::AlphaMask(on) => gl.color_mask(true, true, true, on),
                Call::FrontFace(winding) => gl.front_face(winding as u32),
                Call::Viewport(Area { x, y, width, height }) => gl.viewport(x, y, width, height),
                Call::Scissor(Area { x, y, width, height }) => gl.scissor(x, y, width, height),
                Call::ClearColor([r, g, b, a]) => gl.clear_color(r, g, b, a),
                Call::Clear { color, depth } => gl.clear(clear_mask(color, depth)),
                Call::Finish => gl.finish(),
                Call::ActiveTexture(unit) => gl.active_texture(glow::TEXTURE0.saturating_add(unit)),
                Call::BindTexture(name) => gl.bind_texture(TEXTURE_2D, name.map(|name| NativeTexture(name.number))),
                Call::TexParameter(parameter, value) => gl.tex_parameter_i32(TEXTURE_2D, parameter as u32, value as i32),
                Call::TexImage { level, width, height, pixels } => gl.tex_image_2d(TEXTURE_2D, level as i32, RGBA as i32, width, height, 0, RGBA, UNSIGNED_BYTE, PixelUnpackData::Slice(pixels)),
                Call::TexSubImage { level, area, pixels } => gl.tex_sub_image_2d(TEXTURE_2D, level as i32, area.x, area.y, area.width, area.height, RGBA, UNSIGNED_BYTE, PixelUnpackData::Slice(Some(pixels))),
                Call::CopyTexSubImage { to: [x, y], from } => gl.copy_tex_sub_image_2d(TEXTURE_2D, 0, x, y, from.x, from.y, from.width, from.height),
                Call::BindBuffer(target, name) => gl.bind_buffer(target as u32, name.map(|name| NativeBuffer(name.number))),
                Call::BufferData(target, bytes, usage) => gl.buffer_data_u8_slice(target as u32, bytes, usage as u32),
                Call::BufferSubData(target, offset, bytes) => gl.buffer_sub_data_u8_slice(target as u32, offset as i32, bytes),
                Call::DrawArrays { primitive, first, count } => gl.draw_arrays(primitive as u32, first as i32, count as i32),
                Call::DrawElements { primitive, first, count } => gl.draw_elements(primitive as u32, count as i32, UNSIGNED_SHORT, first as i32 * 2),
                Call::BindFramebuffer(name) => gl.bind_framebuffer(FRAMEBUFFER, name.map(|name| NativeFramebuffer(name.number))),
                Call::BindRenderbuffer(name) => gl.bind_renderbuffer(RENDERBUFFER, name.map(|name| NativeRenderbuffer(name.number))),
                Call::RenderbufferStorage { format, width, height } => gl.renderbuffer_storage(RENDERBUFFER, format as u32, width, height),
                Call::FramebufferTexture(name) => gl.framebuffer_texture_2d(FRAMEBUFFER, glow::COLOR_ATTACHMENT0, TEXTURE_2D, Some(NativeTexture(name.number)), 0),
                Call::FramebufferRenderbuffer(name) => gl.framebuffer_renderbuffer(FRAMEBUFFER, glow::DEPTH_ATTACHMENT, RENDERBUFFER, Some(NativeRenderbuffer(name.number))),
                Call::GenerateMipmap => gl.generate_mipmap(TEXTURE_2D),
                Call::AttachShader { program, shader } => gl.attach_shader(NativeProgram(program.number), NativeShader(shader.number)),
                Call::BindAttribLocation { program, index, name } => gl.bind_attrib_location(NativeProgram(program.number), index, name),
                Call::UseProgram(name) => gl.use_program(name.map(|name| NativeProgram(name.number))),
                Call::Uniform1i(at, value) => gl.uniform_1_i32(Some(&uniform(at)), value),
                Call::Uniform4(at, values) => gl.uniform_4_f32_slice(Some(&uniform(at)), values.as_flattened()),
                Call::UniformMatrix4(at, matrix) => gl.uniform_matrix_4_f32_slice(Some(&uniform(at)), false, matrix),
                Call::EnableVertexAttribArray(index, true) => gl.enable_vertex_attrib_array(index),
                Call::EnableVertexAttribArray(index, false) => gl.disable_vertex_attrib_array(index),
                Call::VertexAttribPointer(index, at) => gl.vertex_attrib_pointer_f32(index, at.size.into(), at.scalar as u32, at.scalar == Scalar::U8, at.stride.into(), at.offset as i32),
                Call::VertexAttrib4(index, value) => gl.vertex_attrib_4_f32_slice(index, &value),
                Call::VertexAttribDivisor(index, divisor) => gl.vertex_attrib_divisor(index, divisor),
                Call::DrawArraysInstanced { primitive, count, instances } => gl.draw_arrays_instanced(primitive as u32, 0, count as i32, instances as i32),
                Call::DrawElementsInstanced { primitive, first, count, instances } => gl.draw_elements_instanced(primitive as u32, count as i32, UNSIGNED_SHORT, first as i32 * 2, instances as i32),
                _ => log::error!("ES2 has no {call}"),
            }
        }
    }
}
