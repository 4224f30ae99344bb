//! The names that nearly every game uses.

pub use std::process::ExitCode;

pub use crate::audio::{Bus, Music, Play};
pub use crate::draw::{
    Blend, Camera, Camera2d, Canvas, Color, DebugText, Fog, Frame, Light, Material, Paint, Scaling,
    Scene, Solid, Sprite,
};
pub use crate::input::Key;
pub use crate::math::{
    self, IVec2, Lerp, Quat, Rect, Transform, UVec2, Vec2, Vec3, ivec2, uvec2, vec2, vec3,
};
pub use crate::resource::{Image, Mesh, Sampling, Shape, Sound, Texture};
pub use crate::{Config, Context, Game, Mask, Random, Result, Smooth, Tick};
