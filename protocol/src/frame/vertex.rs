//! The corners that meshes and per-tick geometry are made of.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::Color;

crate::wire! {
    /// How indices are grouped.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Topology {
        /// In threes; the front winds counter-clockwise.
        #[default]
        Triangles,
        /// In twos, each a line one pixel wide.
        Lines,
    }

    /// A corner in three dimensions.
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    pub struct Vertex {
        /// The position in the mesh's own space.
        pub position: Vec3,
        /// The direction that the surface faces.
        pub normal: Vec3,
        /// Texture coordinates, with v = 0 at the top.
        pub uv: Vec2,
        /// Lightmap coordinates.
        pub lightmap_uv: Vec2,
        /// Multiplies the texture.
        pub color: Color,
    }

    /// A corner on a canvas.
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    pub struct Vertex2d {
        /// The position.
        pub position: Vec2,
        /// Texture coordinates, with v = 0 at the top.
        pub uv: Vec2,
        /// Multiplies the texture.
        pub color: Color,
    }
}

impl Topology {
    /// The number of indices in one triangle or line.
    pub const fn corners(self) -> usize {
        match self {
            Self::Triangles => 3,
            Self::Lines => 2,
        }
    }
}

impl Vertex {
    /// A white corner whose lightmap coordinates are its texture coordinates.
    #[inline]
    pub const fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self {
            position,
            normal,
            uv,
            lightmap_uv: uv,
            color: Color::WHITE,
        }
    }
}

impl Vertex2d {
    /// A corner for untextured shapes.
    #[inline]
    pub const fn colored(position: Vec2, color: Color) -> Self {
        Self {
            position,
            uv: Vec2::ZERO,
            color,
        }
    }
}
