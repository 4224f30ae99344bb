//! What a context offers beyond the core of its API.

use std::fmt;

/// The API that a renderer speaks. A desktop compatibility context can stand in for either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Api {
    /// OpenGL ES 1.1: the fixed-function pipeline.
    Es1,
    /// OpenGL ES 2.0: shaders.
    Es2,
}

impl fmt::Display for Api {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Es1 => "es1",
            Self::Es2 => "es2",
        })
    }
}

/// Whether to use what a driver has beyond the core API.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extensions {
    /// Take every fast path that the driver offers.
    #[default]
    Use,
    /// Keep to core ES 1.1 or 2.0.
    Ignore,
}

/// The limits and extensions of one context.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Caps {
    /// The calls that it accepts.
    pub api: Api,
    /// `GL_VERSION`.
    pub version: String,
    /// The longest side of a texture.
    pub max_texture_size: u32,
    /// Textures that one draw call can sample.
    pub texture_units: u32,
    /// Vertex attributes; 0 on ES1.
    pub vertex_attributes: u32,
    /// Sizes that are not powers of two work everywhere, with repeat and mipmaps too.
    pub any_texture_size: bool,
    /// Such sizes work when clamped and without mipmaps. ES2 promises it, but not every driver
    /// keeps the promise.
    pub any_clamped_size: bool,
    /// A fragment shader pays only for the branch that it takes, so it can pick among textures.
    pub cheap_branches: bool,
    /// Instanced arrays.
    pub instancing: bool,
    /// Framebuffer objects, which are an extension on ES1.
    pub framebuffers: bool,
    /// 24-bit depth renderbuffers.
    pub deep_depth: bool,
}

impl Caps {
    /// A modest driver: the least that `api` allows, but for the size of textures, plus every
    /// extension that Tickreel can use unless they are ignored.
    pub fn modest(api: Api, extensions: Extensions) -> Self {
        let es2 = api == Api::Es2;
        let extended = extensions == Extensions::Use;
        Self {
            api,
            version: format!(
                "OpenGL ES{} (recording)",
                if es2 { " 2.0" } else { "-CM 1.1" }
            ),
            max_texture_size: 4096,
            texture_units: if es2 { 8 } else { 2 },
            vertex_attributes: match (es2, extended) {
                (false, _) => 0,
                (true, false) => 8,
                (true, true) => 16,
            },
            any_texture_size: extended,
            any_clamped_size: es2 || extended,
            cheap_branches: es2,
            instancing: es2 && extended,
            framebuffers: es2 || extended,
            deep_depth: extended,
        }
    }
}
