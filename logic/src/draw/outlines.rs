//! Lines and wire shapes in a scene, for debugging.

use std::array::from_fn;

use glam::{Vec2, Vec3, vec3};
use tickreel_protocol::Transform;

use super::{Blend, Color, Material, Scene, Topology, Vertex};
use crate::Smooth;
use crate::math::TAU;

const RING: usize = 24;

impl Scene<'_> {
    /// Draws a line one pixel wide.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.wires([from, to], &[0, 1], color, Transform::IDENTITY.into());
    }

    /// Draws the edges of a box that is centred on `pose`.
    pub fn wire_box(&mut self, size: Vec3, color: Color, pose: impl Into<Smooth<Transform>>) {
        let corners: [_; 8] = from_fn(|bits| {
            (Vec3::from_array([1, 2, 4].map(|bit| f32::from(bits & bit != 0))) - 0.5) * size
        });
        let edges = [
            0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7,
        ];
        self.wires(corners, &edges, color, pose.into());
    }

    /// Draws three rings round a sphere that is centred on `pose`.
    pub fn wire_sphere(&mut self, radius: f32, color: Color, pose: impl Into<Smooth<Transform>>) {
        let points: [_; RING * 3] = from_fn(|index| {
            let Vec2 { x, y } =
                Vec2::from_angle((index % RING) as f32 * TAU / RING as f32) * radius;
            [vec3(x, y, 0.0), vec3(x, 0.0, y), vec3(0.0, x, y)][index / RING]
        });
        let edges: [_; RING * 6] =
            from_fn(|end| (end / 2 / RING * RING + end.div_ceil(2) % RING) as u16);
        self.wires(points, &edges, color, pose.into());
    }

    /// Draws the x, y and z axes of `pose` in red, green and blue.
    pub fn axes(&mut self, length: f32, pose: impl Into<Smooth<Transform>>) {
        let pose = pose.into();
        for axis in Vec3::AXES {
            self.wires(
                [Vec3::ZERO, axis * length],
                &[0, 1],
                Color::from_vec4(axis.extend(1.0)),
                pose,
            );
        }
    }

    fn wires<const N: usize>(
        &mut self,
        points: [Vec3; N],
        edges: &[u16],
        color: Color,
        pose: Smooth<Transform>,
    ) {
        let vertices = points.map(|point| Vertex {
            color,
            ..Vertex::new(point, Vec3::Y, Vec2::ZERO)
        });
        let material = Material::new().unlit().blend(if color.a == u8::MAX {
            Blend::Opaque
        } else {
            Blend::Alpha
        });
        self.geometry(material, Topology::Lines, &vertices, edges, pose);
    }
}
