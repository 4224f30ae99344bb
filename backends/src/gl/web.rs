//! The [`Gl`] that talks to a web page's WebGL 1 context, through the page's `gl.js`.

use std::num::NonZeroU32;

use super::{
    Api, Area, Call, Caps, ContextId, ErrorCode, Extensions, Gl, Location, Name, ObjectKind, Scalar,
};

// Objects are numbers, with 0 for none. Those that take a pointer only read from it, unless they say so.
#[link(wasm_import_module = "gl")]
unsafe extern "C" {
    safe fn limit(name: u32) -> u32;
    safe fn start();
    safe fn can_instance() -> bool;
    safe fn is_software() -> bool;
    safe fn is_lost() -> bool;
    safe fn create(kind: u32) -> u32;
    safe fn remove(kind: u32, object: u32);
    /// 0 for success, and else one more than the length of the log.
    safe fn compile(shader: u32, source: *const u8, length: usize) -> usize;
    safe fn link(program: u32) -> usize;
    /// Writes that log.
    fn take_log(to: *mut u8);
    safe fn uniform_location(program: u32, name: *const u8, length: usize) -> u32;
    safe fn is_complete() -> bool;
    /// Writes the area.
    fn read_pixels(x: i32, y: i32, width: i32, height: i32, to: *mut u8);

    safe fn enable(switch: u32, on: bool);
    safe fn blend_func(source: u32, destination: u32);
    safe fn depth_func(test: u32);
    safe fn depth_mask(on: bool);
    safe fn alpha_mask(on: bool);
    safe fn front_face(winding: u32);
    safe fn viewport(x: i32, y: i32, width: i32, height: i32);
    safe fn scissor(x: i32, y: i32, width: i32, height: i32);
    safe fn clear_color(red: f32, green: f32, blue: f32, alpha: f32);
    safe fn clear(color: bool, depth: bool);
    safe fn active_texture(unit: u32);
    safe fn bind_texture(texture: u32);
    safe fn tex_parameter(parameter: u32, value: u32);
    safe fn tex_image(level: u32, width: i32, height: i32, pixels: *const u8);
    safe fn tex_sub_image(level: u32, x: i32, y: i32, width: i32, height: i32, pixels: *const u8);
    safe fn copy_tex_sub_image(to_x: i32, to_y: i32, x: i32, y: i32, width: i32, height: i32);
    safe fn generate_mipmap();
    safe fn bind_buffer(target: u32, buffer: u32);
    safe fn buffer_data(target: u32, bytes: *const u8, length: usize, usage: u32);
    safe fn buffer_sub_data(target: u32, offset: u32, bytes: *const u8, length: usize);
    safe fn bind_framebuffer(framebuffer: u32);
    safe fn bind_renderbuffer(renderbuffer: u32);
    safe fn renderbuffer_storage(format: u32, width: i32, height: i32);
    safe fn framebuffer_texture(texture: u32);
    safe fn framebuffer_renderbuffer(renderbuffer: u32);
    safe fn attach_shader(program: u32, shader: u32);
    safe fn bind_attribute(program: u32, index: u32, name: *const u8, length: usize);
    safe fn use_program(program: u32);
    safe fn uniform_integer(location: u32, value: i32);
    safe fn uniform_vectors(location: u32, values: *const f32, count: usize);
    safe fn uniform_matrix(location: u32, values: *const f32);
    safe fn enable_attribute(index: u32, on: bool);
    safe fn attribute_pointer(
        index: u32,
        size: u8,
        scalar: u32,
        normalised: bool,
        stride: u8,
        offset: u32,
    );
    safe fn attribute_value(index: u32, x: f32, y: f32, z: f32, w: f32);
    safe fn attribute_divisor(index: u32, divisor: u32);
    safe fn draw_arrays(primitive: u32, first: u32, count: u32);
    safe fn draw_elements(primitive: u32, first: u32, count: u32);
    safe fn draw_arrays_instanced(primitive: u32, count: u32, instances: u32);
    safe fn draw_elements_instanced(primitive: u32, first: u32, count: u32, instances: u32);
}

const MAX_TEXTURE_SIZE: u32 = 0x0D33;
const MAX_VERTEX_ATTRIBS: u32 = 0x8869;
const MAX_TEXTURE_IMAGE_UNITS: u32 = 0x8872;

/// The page's context, until it is lost.
pub struct WebGl {
    caps: Caps,
    context: ContextId,
}

impl WebGl {
    /// `None` while the context is lost.
    pub fn open() -> Option<Self> {
        start();
        let caps = Caps {
            version: "WebGL 1".into(),
            max_texture_size: limit(MAX_TEXTURE_SIZE),
            texture_units: limit(MAX_TEXTURE_IMAGE_UNITS),
            vertex_attributes: limit(MAX_VERTEX_ATTRIBS),
            cheap_branches: !is_software(),
            instancing: can_instance(),
            ..Caps::modest(Api::Es2, Extensions::Ignore)
        };
        let context = ContextId::fresh();
        (!is_lost()).then_some(Self { caps, context })
    }
}

fn outcome(status: usize) -> Result<(), String> {
    let Some(length) = status.checked_sub(1) else {
        return Ok(());
    };
    let mut log = vec![0; length];
    // SAFETY: the status gave the length of what it writes.
    unsafe { take_log(log.as_mut_ptr()) };
    Err(String::from_utf8_lossy(&log).into_owned())
}

impl Gl for WebGl {
    fn caps(&self) -> &Caps {
        &self.caps
    }

    #[rustfmt::skip]
    fn call(&mut self, call: Call<'_>) {
        use super::call::number;
        match call {
            Call::Delete(name) => remove(name.kind as u32, name.number.get()),
            Call::Enable(switch, on) => enable(switch as u32, on),
            Call::BlendFunc(source, destination) => blend_func(source as u32, destination as u32),
            Call::DepthFunc(test) => depth_func(test as u32),
            Call::DepthMask(on) => depth_mask(on),
            Call::AlphaMask(on) => alpha_mask(on),
            Call::FrontFace(winding) => front_face(winding as u32),
            Call::Viewport(area) => viewport(area.x, area.y, area.width, area.height),
            Call::Scissor(area) => scissor(area.x, area.y, area.width, area.height),
            Call::ClearColor([r, g, b, a]) => clear_color(r, g, b, a),
            Call::Clear { color, depth } => clear(color, depth),
            Call::ActiveTexture(unit) => active_texture(unit),
            Call::BindTexture(name) => bind_texture(number(name)),
            Call::TexParameter(parameter, value) => tex_parameter(parameter as u32, value as u32),
            Call::TexImage { level, width, height, pixels } => tex_image(level, width, height, pixels.map_or(std::ptr::null(), <[u8]>::as_ptr)),
            Call::TexSubImage { level, area, pixels } => tex_sub_image(level, area.x, area.y, area.width, area.height, pixels.as_ptr()),
            Call::CopyTexSubImage { to: [x, y], from } => copy_tex_sub_image(x, y, from.x, from.y, from.width, from.height),
            Call::GenerateMipmap => generate_mipmap(),
            Call::BindBuffer(target, name) => bind_buffer(target as u32, number(name)),
            Call::BufferData(target, bytes, usage) => buffer_data(target as u32, bytes.as_ptr(), bytes.len(), usage as u32),
            Call::BufferSubData(target, offset, bytes) => buffer_sub_data(target as u32, offset, bytes.as_ptr(), bytes.len()),
            Call::BindFramebuffer(name) => bind_framebuffer(number(name)),
            Call::BindRenderbuffer(name) => bind_renderbuffer(number(name)),
            Call::RenderbufferStorage { format, width, height } => renderbuffer_storage(format as u32, width, height),
            Call::FramebufferTexture(name) => framebuffer_texture(name.number.get()),
            Call::FramebufferRenderbuffer(name) => framebuffer_renderbuffer(name.number.get()),
            Call::AttachShader { program, shader } => attach_shader(program.number.get(), shader.number.get()),
            Call::BindAttribLocation { program, index, name } => bind_attribute(program.number.get(), index, name.as_ptr(), name.len()),
            Call::UseProgram(name) => use_program(number(name)),
            Call::Uniform1i(at, value) => uniform_integer(at.index, value),
            Call::Uniform4(at, values) => uniform_vectors(at.index, values.as_flattened().as_ptr(), values.len()),
            Call::UniformMatrix4(at, matrix) => uniform_matrix(at.index, matrix.as_ptr()),
            Call::EnableVertexAttribArray(index, on) => enable_attribute(index, on),
            Call::VertexAttribPointer(index, at) => attribute_pointer(index, at.size, at.scalar as u32, at.scalar == Scalar::U8, at.stride, at.offset),
            Call::VertexAttrib4(index, [x, y, z, w]) => attribute_value(index, x, y, z, w),
            Call::VertexAttribDivisor(index, divisor) => attribute_divisor(index, divisor),
            Call::DrawArrays { primitive, first, count } => draw_arrays(primitive as u32, first, count),
            Call::DrawElements { primitive, first, count } => draw_elements(primitive as u32, first, count),
            Call::DrawArraysInstanced { primitive, count, instances } => draw_arrays_instanced(primitive as u32, count, instances),
            Call::DrawElementsInstanced { primitive, first, count, instances } => draw_elements_instanced(primitive as u32, first, count, instances),
            // The browser decides when to finish, and the rest are ES1's.
            _ => {}
        }
    }

    fn create(&mut self, kind: ObjectKind) -> Option<Name> {
        Some(Name {
            number: NonZeroU32::new(create(kind as u32))?,
            context: self.context,
            kind,
        })
    }

    fn compile(&mut self, shader: Name, source: &str) -> Result<(), String> {
        outcome(compile(shader.number.get(), source.as_ptr(), source.len()))
    }

    fn link(&mut self, program: Name) -> Result<(), String> {
        outcome(link(program.number.get()))
    }

    fn uniform_location(&mut self, program: Name, name: &str) -> Option<Location> {
        let index = uniform_location(program.number.get(), name.as_ptr(), name.len());
        (index != 0).then_some(Location { program, index })
    }

    fn framebuffer_is_complete(&mut self) -> bool {
        is_complete()
    }

    fn read_pixels(&mut self, area: Area, pixels: &mut [u8]) {
        if area.rgba_bytes() == Some(pixels.len()) {
            // SAFETY: `pixels` holds the whole area.
            unsafe { read_pixels(area.x, area.y, area.width, area.height, pixels.as_mut_ptr()) }
        }
    }

    /// Asking would wait for the GPU's process, and the browser's console has each error anyway.
    fn take_error(&mut self) -> Option<ErrorCode> {
        None
    }

    fn is_lost(&mut self) -> bool {
        is_lost()
    }
}
