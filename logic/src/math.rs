//! Vectors, and functions that give the same bits on every machine.
//!
//! `f32::sin` and its relatives call the platform's own library, whose last digits vary, and a
//! reel then fails to resimulate elsewhere. The functions here and the vectors' own methods do
//! not. Arithmetic, `sqrt`, `abs` and rounding are exact everywhere. `f32::min` and `max` may
//! return either of 0 and -0, so do not let play depend on the sign of a zero, as `signum` does.
//!
//! ```
//! # use tickreel_logic::math::*;
//! let room = Rect::new(0.0, 0.0, 320.0, 200.0);
//! assert!(room.contains(room.center() + vec2(100.0, 0.0)));
//! ```

pub use glam::{
    Affine2, EulerRot, IVec2, IVec3, Mat3, Mat4, Quat, UVec2, UVec3, Vec2, Vec3, Vec4, ivec2,
    ivec3, uvec2, uvec3, vec2, vec3, vec4,
};
pub use libm::{
    acosf as acos, asinf as asin, atan2f as atan2, cosf as cos, expf as exp, logf as ln,
    powf as pow, sinf as sin, tanf as tan,
};
pub use std::f32::consts::{PI, TAU};
pub use tickreel_protocol::{Lerp, Motion, Rect, Transform};

/// `value` moved towards `target` by at most `step`.
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    // `min` and `max` may return either zero, so the target itself is returned on arrival.
    if value < target && value + step < target {
        value + step
    } else if value >= target && value - step > target || target.is_nan() {
        value - step
    } else {
        target
    }
}
