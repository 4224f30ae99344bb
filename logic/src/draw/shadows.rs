//! Where a scene's sun casts shadows.

use glam::Vec3;

use crate::Smooth;

/// The part of a scene in which the sun casts shadows, for [`Scene::shadows`](super::Scene::shadows).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Shadows {
    pub(super) center: Smooth<Vec3>,
    pub(super) radius: f32,
    pub(super) texels: u32,
}

impl Shadows {
    /// Shadows within `radius` of a point, such as the player. The smaller it is, the sharper they are.
    pub fn around(center: impl Into<Smooth<Vec3>>, radius: f32) -> Self {
        Self {
            center: center.into(),
            radius,
            texels: 1024,
        }
    }

    /// The side of the shadow map: a power of two from 64 to 4,096. It is 1,024 by default.
    pub fn texels(self, texels: u32) -> Self {
        Self { texels, ..self }
    }
}
