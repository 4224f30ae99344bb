//! The two halves of a sprite: what a run of them shares, and what each has of its own.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Blend;
use crate::{Color, Motion, Rect, Texture};

crate::wire! {
    /// What the sprites of one run share.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct SpriteLook {
        /// The image; `None` is plain white.
        pub texture: Option<Texture>,
        /// Texture coordinates at the quad's `min` and `max` corners, with v = 0 at the top.
        pub uv: Rect,
        /// The corners relative to the place, before turning. With `min` past `max` it is mirrored.
        pub quad: Rect,
        /// The clockwise turn about the place, in radians.
        pub angle: Motion<f32>,
        /// Whether u runs down the quad and v across it.
        pub transposed: bool,
        /// How it mixes with what is behind.
        pub blend: Blend,
    }

    /// One sprite of a run.
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    pub struct SpritePlace {
        /// The position at the previous tick.
        pub before: Vec2,
        /// The position at this tick.
        pub now: Vec2,
        /// Multiplies the texture.
        pub tint: Color,
    }
}
