//! Light and fog. The model is the one that ES1's fixed pipeline can compute.

use glam::{Vec3, vec3};

use crate::{Color, Motion};

/// The most point lights in one scene.
pub const MAX_POINT_LIGHTS: usize = 4;

crate::wire! {
    /// A scene's ambient and directional light. Colours are red, green and blue, with 1 as full.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Light {
        /// What reaches every surface.
        pub ambient: Vec3,
        /// The way that the directional light travels, of any length.
        pub direction: Vec3,
        /// What a surface facing it receives.
        pub color: Vec3,
    }

    /// A light whose strength at distance `d` is `1 / (1 + 25 (d / range)²)`.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct PointLight {
        /// Where it is.
        pub position: Motion<Vec3>,
        /// What a surface next to it and facing it receives.
        pub color: Vec3,
        /// The distance at which under 4% is left.
        pub range: f32,
    }

    /// The ball in which the directional light casts shadows.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[doc(hidden)]
    pub struct ShadowArea {
        /// Its middle.
        pub center: Motion<Vec3>,
        /// Its radius.
        pub radius: f32,
        /// The side of the shadow map.
        pub texels: u32,
    }

    /// Linear fog, by depth along the camera's direction.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Fog {
        /// What distant things fade to.
        pub color: Color,
        /// The depth at which it begins.
        pub start: f32,
        /// The depth at which it hides everything.
        pub end: f32,
    }
}

impl Default for Light {
    /// White daylight from above, to the right of and behind a camera on positive z.
    fn default() -> Self {
        Self {
            ambient: Vec3::splat(0.35),
            direction: vec3(-0.4, -1.0, -0.6),
            color: Vec3::splat(0.65),
        }
    }
}
