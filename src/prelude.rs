//! The names that nearly every game uses.
//!
//! ```
//! use tickreel::prelude::*;
//!
//! assert_eq!(Rect::new(0.0, 0.0, 8.0, 4.0).center(), vec2(4.0, 2.0));
//! ```

#[doc(no_inline)]
pub use std::process::ExitCode;

#[doc(no_inline)]
pub use crate::audio::{Bus, Music, Play};
#[doc(no_inline)]
pub use crate::draw::{
    Blend, Camera, Camera2d, Canvas, Color, DebugText, Fog, Frame, Light, Material, Paint, Scaling,
    Scene, Solid, Sprite,
};
#[doc(no_inline)]
pub use crate::input::Key;
#[doc(no_inline)]
pub use crate::math::{
    self, IVec2, Lerp, Quat, Rect, Transform, UVec2, Vec2, Vec3, ivec2, uvec2, vec2, vec3,
};
#[doc(no_inline)]
pub use crate::resource::{Image, Mesh, Sampling, Shape, Sound, Texture};
#[doc(no_inline)]
pub use crate::{Config, Context, Game, Mask, Random, Result, Smooth, Tick};
