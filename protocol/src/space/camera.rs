//! The point of view of a 3D scene.

use glam::{Mat4, Vec3, vec4};

use super::Lerp;

crate::wire! {
    /// How depth affects size.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Projection {
        /// Far things look smaller.
        Perspective {
            /// The vertical field of view, in radians.
            fov: f32,
        },
        /// Depth makes no difference.
        Orthographic {
            /// The height of the view, in world units.
            height: f32,
        },
    }

    /// A point of view in a right-handed world. The aspect ratio is the viewport's.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Camera {
        /// Where the camera is.
        pub eye: Vec3,
        /// The point at the middle of the view.
        pub target: Vec3,
        /// The direction that appears upwards.
        pub up: Vec3,
        /// The lens.
        pub projection: Projection,
        /// The distance of the nearest thing drawn.
        pub near: f32,
        /// The distance of the farthest thing drawn.
        pub far: f32,
    }
}

impl Camera {
    /// Y up, a 60° field of view, and depths from 0.1 to 500.
    pub const fn look_at(eye: Vec3, target: Vec3) -> Self {
        let projection = Projection::Perspective {
            fov: std::f32::consts::FRAC_PI_3,
        };
        Self {
            eye,
            target,
            up: Vec3::Y,
            projection,
            near: 0.1,
            far: 500.0,
        }
    }

    /// With a vertical field of view in radians.
    pub const fn perspective(self, fov: f32) -> Self {
        Self {
            projection: Projection::Perspective { fov },
            ..self
        }
    }

    /// Without perspective, showing `height` world units.
    pub const fn orthographic(self, height: f32) -> Self {
        Self {
            projection: Projection::Orthographic { height },
            ..self
        }
    }

    /// Drawing only what lies between two distances.
    pub const fn depth_range(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    /// The unit vectors to the right, up and forwards. Looking straight along `up` is allowed.
    pub fn axes(self) -> [Vec3; 3] {
        let forward = (self.target - self.eye).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(self.up).try_normalize();
        let right = right.unwrap_or_else(|| Vec3::X.reject_from(forward).normalize_or(Vec3::Z));
        [right, right.cross(forward), forward]
    }

    /// Where a point of the world shows in a viewport of `size`, with (0, 0) at the top left. The
    /// answer may lie outside the viewport, and there is none for a point behind the near plane.
    pub fn project(self, point: Vec3, size: glam::Vec2) -> Option<glam::Vec2> {
        let seen = self.view_matrix() * point.extend(1.0);
        let clip = self.projection_matrix(size.x / size.y) * seen;
        (-seen.z >= self.near).then(|| (glam::vec2(clip.x, -clip.y) / clip.w + 1.0) * size / 2.0)
    }

    /// From world space to eye space, which looks down negative z.
    pub fn view_matrix(self) -> Mat4 {
        let [right, up, forward] = self.axes();
        let row = |axis: Vec3| axis.extend(-axis.dot(self.eye));
        Mat4::from_cols(row(right), row(up), row(-forward), vec4(0.0, 0.0, 0.0, 1.0)).transpose()
    }

    /// From eye space to GL's clip space, for a viewport `aspect` times as wide as it is high.
    pub fn projection_matrix(self, aspect: f32) -> Mat4 {
        let sum = self.far + self.near;
        let span = self.near - self.far;
        let (scale, z, w) = match self.projection {
            Projection::Perspective { fov } => (
                1.0 / libm::tanf(fov * 0.5),
                vec4(0.0, 0.0, sum / span, -1.0),
                vec4(0.0, 0.0, 2.0 * self.far * self.near / span, 0.0),
            ),
            Projection::Orthographic { height } => (
                2.0 / height,
                vec4(0.0, 0.0, 2.0 / span, 0.0),
                vec4(0.0, 0.0, sum / span, 1.0),
            ),
        };
        Mat4::from_cols(
            vec4(scale / aspect, 0.0, 0.0, 0.0),
            vec4(0.0, scale, 0.0, 0.0),
            z,
            w,
        )
    }
}

impl Lerp for Camera {
    fn lerp(self, to: Self, fraction: f32) -> Self {
        use Projection::{Orthographic, Perspective};
        let projection = match (self.projection, to.projection) {
            (Perspective { fov: from }, Perspective { fov }) => Perspective {
                fov: from.lerp(fov, fraction),
            },
            (Orthographic { height: from }, Orthographic { height }) => Orthographic {
                height: from.lerp(height, fraction),
            },
            (_, cut) => cut,
        };
        Self {
            eye: Lerp::lerp(self.eye, to.eye, fraction),
            target: Lerp::lerp(self.target, to.target, fraction),
            up: Lerp::lerp(self.up, to.up, fraction),
            projection,
            ..to
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn the_frustums_corners_reach_the_corners_of_clip_space() {
        let camera = Camera::look_at(vec3(0.0, 0.0, 5.0), Vec3::ZERO)
            .perspective(std::f32::consts::FRAC_PI_2)
            .depth_range(1.0, 10.0);
        let matrix = camera.projection_matrix(2.0) * camera.view_matrix();
        assert!(
            matrix
                .project_point3(vec3(2.0, 1.0, 4.0))
                .abs_diff_eq(vec3(1.0, 1.0, -1.0), 1e-5)
        );
        assert!(
            matrix
                .project_point3(vec3(-20.0, 10.0, -5.0))
                .abs_diff_eq(vec3(-1.0, 1.0, 1.0), 1e-5)
        );
    }

    #[test]
    fn looking_straight_down_keeps_x_to_the_right() {
        assert_eq!(
            Camera::look_at(Vec3::Y, Vec3::ZERO).axes(),
            [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y]
        );
    }
}
