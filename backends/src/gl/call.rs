//! Every GL call that returns nothing, as a value, and its line in the log.

use std::fmt;

use super::{
    Area, Array, BufferTarget, Combine, Compare, DepthFormat, Factor, FogParameter, Layout,
    LightParameter, Location, Matrix, Name, Primitive, Sampling, Switch, TextureParameter, Usage,
    Winding,
};

/// A GL call, named after its function.
///
/// Arguments with one useful value are left out: textures are `GL_TEXTURE_2D` and hold RGBA bytes,
/// indices are 16 bits wide, and vertices come from buffers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the GL specifications document these")]
pub enum Call<'a> {
    // Both APIs.
    Delete(Name),
    Enable(Switch, bool),
    BlendFunc(Factor, Factor),
    DepthFunc(Compare),
    DepthMask(bool),
    /// `glColorMask`, with red, green and blue always written.
    AlphaMask(bool),
    FrontFace(Winding),
    Viewport(Area),
    Scissor(Area),
    ClearColor([f32; 4]),
    Clear {
        color: bool,
        depth: bool,
    },
    Finish,
    ActiveTexture(u32),
    BindTexture(Option<Name>),
    TexParameter(TextureParameter, Sampling),
    TexImage {
        level: u32,
        width: i32,
        height: i32,
        pixels: Option<&'a [u8]>,
    },
    TexSubImage {
        level: u32,
        area: Area,
        pixels: &'a [u8],
    },
    CopyTexSubImage {
        to: [i32; 2],
        from: Area,
    },
    BindBuffer(BufferTarget, Option<Name>),
    BufferData(BufferTarget, &'a [u8], Usage),
    BufferSubData(BufferTarget, u32, &'a [u8]),
    DrawArrays {
        primitive: Primitive,
        first: u32,
        count: u32,
    },
    /// `first` counts indices, not bytes.
    DrawElements {
        primitive: Primitive,
        first: u32,
        count: u32,
    },

    // ES2, or ES1 with an extension.
    BindFramebuffer(Option<Name>),
    BindRenderbuffer(Option<Name>),
    RenderbufferStorage {
        format: DepthFormat,
        width: i32,
        height: i32,
    },
    /// Attaches the colour buffer.
    FramebufferTexture(Name),
    /// Attaches the depth buffer.
    FramebufferRenderbuffer(Name),
    GenerateMipmap,

    // ES2.
    AttachShader {
        program: Name,
        shader: Name,
    },
    BindAttribLocation {
        program: Name,
        index: u32,
        name: &'a str,
    },
    UseProgram(Option<Name>),
    Uniform1i(Location, i32),
    Uniform4(Location, &'a [[f32; 4]]),
    UniformMatrix4(Location, &'a [f32; 16]),
    EnableVertexAttribArray(u32, bool),
    VertexAttribPointer(u32, Layout),
    VertexAttrib4(u32, [f32; 4]),

    // ES2 with an extension.
    VertexAttribDivisor(u32, u32),
    DrawArraysInstanced {
        primitive: Primitive,
        count: u32,
        instances: u32,
    },
    DrawElementsInstanced {
        primitive: Primitive,
        first: u32,
        count: u32,
        instances: u32,
    },

    // ES1.
    MatrixMode(Matrix),
    LoadMatrix(&'a [f32; 16]),
    ClientActiveTexture(u32),
    EnableClientState(Array, bool),
    /// `glVertexPointer` and its three siblings.
    Pointer(Array, Layout),
    Color4([f32; 4]),
    AlphaFunc(Compare, f32),
    EnableLight(u32, bool),
    Light(u32, LightParameter, [f32; 4]),
    LightModelAmbient([f32; 4]),
    LightModelTwoSide(bool),
    Fog(FogParameter, [f32; 4]),
    /// Sets the bound texture's `GL_GENERATE_MIPMAP`, so that its mipmaps follow each change.
    AutoMipmap,
    /// Sets the active unit's `GL_TEXTURE_ENV_MODE`.
    TexEnvMode(Combine),
}

/// An object's number, or 0 for none.
pub(super) fn number(name: Option<Name>) -> u32 {
    name.map_or(0, |name| name.number.get())
}

/// Bulk data in the log: its length and checksum.
pub(super) struct Digest<'a>(pub(super) &'a [u8]);

impl fmt::Display for Digest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "<{} bytes, crc {:08x}>",
            self.0.len(),
            crc32fast::hash(self.0)
        )
    }
}

fn able(on: bool) -> &'static str {
    if on { "glEnable" } else { "glDisable" }
}

impl fmt::Display for Call<'_> {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Delete(name) => write!(f, "{}({})", name.kind.functions().1, name.number),
            Self::Enable(switch, on) => write!(f, "{}({switch})", able(on)),
            Self::BlendFunc(source, destination) => write!(f, "glBlendFunc({source}, {destination})"),
            Self::DepthFunc(test) => write!(f, "glDepthFunc({test})"),
            Self::DepthMask(on) => write!(f, "glDepthMask({on})"),
            Self::AlphaMask(on) => write!(f, "glColorMask(true, true, true, {on})"),
            Self::FrontFace(winding) => write!(f, "glFrontFace({winding})"),
            Self::Viewport(area) => write!(f, "glViewport({area})"),
            Self::Scissor(area) => write!(f, "glScissor({area})"),
            Self::ClearColor([r, g, b, a]) => write!(f, "glClearColor({r}, {g}, {b}, {a})"),
            Self::Clear { color, depth } => write!(f, "glClear({})", match (color, depth) {
                (true, true) => "GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT",
                (true, false) => "GL_COLOR_BUFFER_BIT",
                (false, true) => "GL_DEPTH_BUFFER_BIT",
                (false, false) => "0",
            }),
            Self::Finish => write!(f, "glFinish()"),
            Self::ActiveTexture(unit) => write!(f, "glActiveTexture(GL_TEXTURE{unit})"),
            Self::BindTexture(name) => write!(f, "glBindTexture({})", number(name)),
            Self::TexParameter(parameter, value) => write!(f, "glTexParameteri({parameter}, {value})"),
            Self::TexImage { level, width, height, pixels: Some(pixels) } => write!(f, "glTexImage2D({level}, {width}, {height}, {})", Digest(pixels)),
            Self::TexImage { level, width, height, pixels: None } => write!(f, "glTexImage2D({level}, {width}, {height}, NULL)"),
            Self::TexSubImage { level, area, pixels } => write!(f, "glTexSubImage2D({level}, {area}, {})", Digest(pixels)),
            Self::CopyTexSubImage { to: [x, y], from } => write!(f, "glCopyTexSubImage2D(0, {x}, {y}, {from})"),
            Self::BindBuffer(target, name) => write!(f, "glBindBuffer({target}, {})", number(name)),
            Self::BufferData(target, bytes, usage) => write!(f, "glBufferData({target}, {}, {usage})", Digest(bytes)),
            Self::BufferSubData(target, offset, bytes) => write!(f, "glBufferSubData({target}, {offset}, {})", Digest(bytes)),
            Self::DrawArrays { primitive, first, count } => write!(f, "glDrawArrays({primitive}, {first}, {count})"),
            Self::DrawElements { primitive, first, count } => write!(f, "glDrawElements({primitive}, {count}, {})", u64::from(first) * 2),
            Self::BindFramebuffer(name) => write!(f, "glBindFramebuffer({})", number(name)),
            Self::BindRenderbuffer(name) => write!(f, "glBindRenderbuffer({})", number(name)),
            Self::RenderbufferStorage { format, width, height } => write!(f, "glRenderbufferStorage({format}, {width}, {height})"),
            Self::FramebufferTexture(name) => write!(f, "glFramebufferTexture2D(GL_COLOR_ATTACHMENT0, {})", name.number),
            Self::FramebufferRenderbuffer(name) => write!(f, "glFramebufferRenderbuffer(GL_DEPTH_ATTACHMENT, {})", name.number),
            Self::AttachShader { program, shader } => write!(f, "glAttachShader({}, {})", program.number, shader.number),
            Self::BindAttribLocation { program, index, name } => write!(f, "glBindAttribLocation({}, {index}, {name:?})", program.number),
            Self::UseProgram(name) => write!(f, "glUseProgram({})", number(name)),
            Self::Uniform1i(at, value) => write!(f, "glUniform1i({}, {value})", at.index),
            Self::Uniform4(at, values) => write!(f, "glUniform4fv({}, {values:?})", at.index),
            Self::UniformMatrix4(at, matrix) => write!(f, "glUniformMatrix4fv({}, {matrix:?})", at.index),
            Self::EnableVertexAttribArray(index, on) => write!(f, "{}VertexAttribArray({index})", able(on)),
            Self::VertexAttribPointer(index, layout) => write!(f, "glVertexAttribPointer({index}, {layout})"),
            Self::VertexAttrib4(index, value) => write!(f, "glVertexAttrib4fv({index}, {value:?})"),
            Self::VertexAttribDivisor(index, divisor) => write!(f, "glVertexAttribDivisor({index}, {divisor})"),
            Self::DrawArraysInstanced { primitive, count, instances } => write!(f, "glDrawArraysInstanced({primitive}, 0, {count}, {instances})"),
            Self::DrawElementsInstanced { primitive, first, count, instances } => write!(f, "glDrawElementsInstanced({primitive}, {count}, {}, {instances})", u64::from(first) * 2),
            Self::MatrixMode(matrix) => write!(f, "glMatrixMode({matrix})"),
            Self::LoadMatrix(matrix) => write!(f, "glLoadMatrixf({matrix:?})"),
            Self::ClientActiveTexture(unit) => write!(f, "glClientActiveTexture(GL_TEXTURE{unit})"),
            Self::EnableClientState(array, on) => write!(f, "{}ClientState({array})", able(on)),
            Self::Pointer(Array::Position, layout) => write!(f, "glVertexPointer({layout})"),
            Self::Pointer(Array::Normal, layout) => write!(f, "glNormalPointer({layout})"),
            Self::Pointer(Array::Color, layout) => write!(f, "glColorPointer({layout})"),
            Self::Pointer(Array::TexCoord, layout) => write!(f, "glTexCoordPointer({layout})"),
            Self::Color4([r, g, b, a]) => write!(f, "glColor4f({r}, {g}, {b}, {a})"),
            Self::AlphaFunc(test, reference) => write!(f, "glAlphaFunc({test}, {reference})"),
            Self::EnableLight(light, on) => write!(f, "{}(GL_LIGHT{light})", able(on)),
            Self::Light(light, parameter, value) => write!(f, "glLightfv(GL_LIGHT{light}, {parameter}, {value:?})"),
            Self::LightModelAmbient(color) => write!(f, "glLightModelfv(GL_LIGHT_MODEL_AMBIENT, {color:?})"),
            Self::LightModelTwoSide(on) => write!(f, "glLightModelf(GL_LIGHT_MODEL_TWO_SIDE, {})", u8::from(on)),
            Self::Fog(parameter, value) => write!(f, "glFogfv({parameter}, {value:?})"),
            Self::AutoMipmap => write!(f, "glTexParameteri(GL_GENERATE_MIPMAP, GL_TRUE)"),
            Self::TexEnvMode(mode) => write!(f, "glTexEnvi(GL_TEXTURE_ENV_MODE, {mode})"),
            Self::GenerateMipmap => write!(f, "glGenerateMipmap()"),
        }
    }
}
