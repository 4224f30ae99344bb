//! Placement in three dimensions.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec3};

use super::Lerp;

crate::wire! {
    /// A scale, then a rotation, then a translation. Y is up.
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    pub struct Transform {
        /// Where the origin goes.
        pub translation: Vec3,
        /// A unit quaternion.
        pub rotation: Quat,
        /// The factor along each axis.
        pub scale: Vec3,
    }
}

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// A translation alone.
    #[inline]
    pub const fn at(translation: Vec3) -> Self {
        Self {
            translation,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
        }
    }

    /// A turn about the vertical axis, in radians.
    #[inline]
    pub fn rotation_y(angle: f32) -> Self {
        Self::IDENTITY.rotated(Quat::from_rotation_y(angle))
    }

    /// Turned further, about its own position.
    #[inline]
    pub fn rotated(self, rotation: Quat) -> Self {
        Self {
            rotation: rotation * self.rotation,
            ..self
        }
    }

    /// Scaled further, along its own axes.
    #[inline]
    pub fn scaled(self, scale: Vec3) -> Self {
        Self {
            scale: self.scale * scale,
            ..self
        }
    }

    /// Where `point` goes.
    #[inline]
    pub fn apply(self, point: Vec3) -> Vec3 {
        self.translation + self.rotation * (self.scale * point)
    }

    /// The same as a matrix.
    #[inline]
    pub fn to_matrix(self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl std::ops::Mul for Transform {
    type Output = Self;

    /// Places `child` inside `self`. The shear that an uneven scale would give a turned child is
    /// left out.
    #[inline]
    fn mul(self, child: Self) -> Self {
        Self {
            translation: self.apply(child.translation),
            rotation: self.rotation * child.rotation,
            scale: self.scale * child.scale,
        }
    }
}

impl Lerp for Transform {
    #[inline]
    fn lerp(self, to: Self, fraction: f32) -> Self {
        Self {
            translation: Lerp::lerp(self.translation, to.translation, fraction),
            rotation: self.rotation.lerp(to.rotation, fraction),
            scale: Lerp::lerp(self.scale, to.scale, fraction),
        }
    }
}
