//! How a surface is shaded and mixed into the picture.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;

use crate::{Color, Motion, Shader, Texture, Transform};

crate::wire! {
    /// How a premultiplied colour `s` mixes with the colour `d` behind it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Blend {
        /// `s`.
        Opaque,
        /// `s + d (1 - s.a)`.
        #[default]
        Alpha,
        /// `s + d`.
        Add,
        /// `s d + d (1 - s.a)`.
        Multiply,
        /// `s + d (1 - s)`.
        Screen,
        /// `s`, with an alpha of 1. It is for a cutout whose texture is not premultiplied.
        #[doc(hidden)]
        Solid,
    }

    /// How a draw in a scene relates to the others' depth.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Depth {
        /// Behind everything else, as a sky is.
        Behind,
        /// Nearer things hide farther ones.
        #[default]
        Tested,
        /// In front of everything else.
        Overlay,
    }

    /// One mesh of a run.
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    pub struct MeshPlace {
        /// The pose at the previous tick.
        pub before: Transform,
        /// The pose at this tick.
        pub now: Transform,
        /// Multiplies the vertex colours.
        pub tint: Color,
    }

    /// A custom shader and the numbers that it is given.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Effect {
        /// The shader.
        pub shader: Shader,
        /// Its `params` uniform.
        pub params: Vec4,
        /// Its `extra` uniform.
        pub extra: Vec4,
    }
}

/// A surface. Its colour is `min(tint x vertex colour x light, 1) x texture x lightmap`, plus
/// `emissive x emissive_texture`, then fogged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The image, at the vertices' `uv`.
    pub texture: Option<Texture>,
    /// Baked light, at the vertices' `lightmap_uv`.
    pub lightmap: Option<Texture>,
    /// How it mixes with what is behind.
    pub blend: Blend,
    /// Whether depth hides it.
    pub depth: Depth,
    /// Whether the scene's lights fall on it; if not, `light` above is 1.
    pub lit: bool,
    /// Whether the scene's fog covers it.
    pub fogged: bool,
    /// Whether back faces are drawn too. They are lit as the front is, except in a glTF model.
    pub double_sided: bool,
    /// Pixels with less alpha than this are left out.
    pub cutout: f32,
    /// Whether back faces are lit with their normals reversed.
    #[doc(hidden)]
    pub turns_backs: bool,
    /// The light that it gives off. Alpha is ignored.
    pub emissive: Color,
    /// Multiplies that, at the vertices' `uv`.
    pub emissive_texture: Option<Texture>,
    /// Whether it keeps the sun off other things, if it is opaque and has no lightmap.
    pub casts_shadow: bool,
    /// Whether it stands in for a shadow, and so is left out where real ones are drawn.
    #[doc(hidden)]
    pub stands_in: bool,
}

impl Material {
    /// Opaque, lit, fogged and untextured.
    #[inline]
    pub const fn new() -> Self {
        Self {
            texture: None,
            lightmap: None,
            blend: Blend::Opaque,
            depth: Depth::Tested,
            lit: true,
            fogged: true,
            double_sided: false,
            cutout: 0.0,
            turns_backs: false,
            emissive: Color::BLACK,
            emissive_texture: None,
            casts_shadow: true,
            stands_in: false,
        }
    }

    /// With a texture.
    pub const fn texture(self, texture: Texture) -> Self {
        Self {
            texture: Some(texture),
            ..self
        }
    }

    /// With baked light in place of the scene's lights.
    pub const fn lightmap(self, lightmap: Texture) -> Self {
        Self {
            lightmap: Some(lightmap),
            lit: false,
            ..self
        }
    }

    /// With a blend mode.
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Behind or in front of everything else.
    pub const fn depth(self, depth: Depth) -> Self {
        Self { depth, ..self }
    }

    /// Ignoring the scene's lights.
    pub const fn unlit(self) -> Self {
        Self { lit: false, ..self }
    }

    /// Ignoring the scene's fog.
    pub const fn unfogged(self) -> Self {
        Self {
            fogged: false,
            ..self
        }
    }

    /// Visible from behind too.
    pub const fn double_sided(self) -> Self {
        Self {
            double_sided: true,
            ..self
        }
    }

    /// Giving off light of its own, which falls on nothing else.
    pub const fn emissive(self, emissive: Color) -> Self {
        Self { emissive, ..self }
    }

    /// Casting no shadow.
    pub const fn shadowless(self) -> Self {
        Self {
            casts_shadow: false,
            ..self
        }
    }

    /// With holes where alpha is under `threshold`.
    pub const fn cutout(self, threshold: f32) -> Self {
        Self {
            cutout: threshold,
            ..self
        }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new()
    }
}

impl MeshPlace {
    /// A pose, moving or still, with a tint.
    #[inline]
    pub fn new(pose: impl Into<Motion<Transform>>, tint: Color) -> Self {
        let Motion { before, now } = pose.into();
        Self { before, now, tint }
    }
}

impl Effect {
    /// A shader with all its numbers zero.
    pub const fn new(shader: Shader) -> Self {
        Self {
            shader,
            params: Vec4::ZERO,
            extra: Vec4::ZERO,
        }
    }

    /// With a value for the `params` uniform.
    pub const fn params(self, params: Vec4) -> Self {
        Self { params, ..self }
    }

    /// With a value for the `extra` uniform.
    pub const fn extra(self, extra: Vec4) -> Self {
        Self { extra, ..self }
    }
}
