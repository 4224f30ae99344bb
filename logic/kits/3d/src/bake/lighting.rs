//! The lights that are baked.

use tickreel_logic::math::{Vec3, vec3};

/// The lights that are baked. Colours are red, green and blue, with 1 as full.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// The direction towards the sun.
    pub sun: Vec3,
    /// What a surface facing the sun receives.
    pub sun_color: Vec3,
    /// The sun's apparent radius in radians. At 0, shadows are hard.
    pub softness: f32,
    /// What a surface receives from an open sky.
    pub ambient: Vec3,
    /// How near something must be to hide the sky.
    pub occlusion_range: f32,
    /// Point lights, which cast shadows.
    pub lamps: Vec<Lamp>,
}

/// A point light whose strength at distance `d` is `(1 - d / radius)²`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// Where it is.
    pub position: Vec3,
    /// What a surface next to it and facing it receives.
    pub color: Vec3,
    /// The distance at which nothing is left.
    pub radius: f32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            sun: vec3(0.5, 0.8, 0.35),
            sun_color: vec3(0.75, 0.7, 0.6),
            softness: 0.03,
            ambient: vec3(0.36, 0.39, 0.46),
            occlusion_range: 12.0,
            lamps: Vec::new(),
        }
    }
}
