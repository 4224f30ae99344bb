//! Geometry in memory, and the basic solids.

use glam::{Vec2, Vec3, vec2, vec3};
use tickreel_protocol::frame::{Topology, Vertex};
use tickreel_protocol::resource::MeshData;
use tickreel_protocol::wire::Array;
use tickreel_protocol::{Color, Transform};

use crate::math::{PI, TAU, cos, sin};

/// The vertices and indices that a mesh is made from. Solids are centred on the origin.
#[derive(Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// How the indices are grouped.
    pub topology: Topology,
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Positions in `vertices`.
    pub indices: Vec<u32>,
}

crate::brief_debug!(Shape, |it|
    topology: it.topology,
    vertices: it.vertices.len(),
    indices: it.indices.len(),
);

impl Shape {
    /// Triangles whose fronts wind counter-clockwise.
    pub fn triangles(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        Self {
            topology: Topology::Triangles,
            vertices,
            indices,
        }
    }

    /// Lines between pairs of vertices.
    pub fn lines(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        Self {
            topology: Topology::Lines,
            vertices,
            indices,
        }
    }

    /// A cube with the whole texture on each face.
    pub fn cube(side: f32) -> Self {
        Self::cuboid(Vec3::splat(side))
    }

    /// A box with the whole texture on each face.
    pub fn cuboid(size: Vec3) -> Self {
        let mut shape = Self::default();
        for normal in [
            Vec3::X,
            Vec3::NEG_X,
            Vec3::Y,
            Vec3::NEG_Y,
            Vec3::Z,
            Vec3::NEG_Z,
        ] {
            let down = if normal.y == 0.0 {
                Vec3::NEG_Y
            } else {
                Vec3::Z * normal.y
            };
            let right = normal.cross(down);
            let corner =
                |uv: Vec2| (normal * 0.5 + right * (uv.x - 0.5) + down * (uv.y - 0.5)) * size;
            shape.append(&Self::grid(1, 1, |uv| Vertex::new(corner(uv), normal, uv)));
        }
        shape
    }

    /// A level rectangle facing up, with the texture repeated `repeat` times each way.
    pub fn plane(size: Vec2, repeat: f32) -> Self {
        Self::grid(1, 1, |uv| {
            let at = (uv - 0.5) * size;
            Vertex::new(vec3(at.x, 0.0, at.y), Vec3::Y, uv * repeat)
        })
    }

    /// A sphere with `sides` steps round its equator.
    pub fn sphere(radius: f32, sides: u32) -> Self {
        Self::grid(sides.max(3), sides.max(4) / 2, |uv| {
            let normal = round(uv.x) * sin(uv.y * PI) + Vec3::Y * cos(uv.y * PI);
            Vertex::new(normal * radius, normal, uv)
        })
    }

    /// An upright cylinder with both ends closed.
    pub fn cylinder(radius: f32, height: f32, sides: u32) -> Self {
        Self::tapered(radius, radius, height, sides)
    }

    /// A cone with its point up and its base closed.
    pub fn cone(radius: f32, height: f32, sides: u32) -> Self {
        Self::tapered(0.0, radius, height, sides)
    }

    /// A sheet of `columns` by `rows` quads. `vertex` is given positions from (0, 0) to (1, 1),
    /// running right and down as seen from the front.
    pub fn grid(columns: u32, rows: u32, mut vertex: impl FnMut(Vec2) -> Vertex) -> Self {
        let columns = columns.max(1);
        let rows = rows.max(1);
        let mut shape = Self::default();
        for row in 0..=rows {
            for column in 0..=columns {
                shape.vertices.push(vertex(vec2(
                    column as f32 / columns as f32,
                    row as f32 / rows as f32,
                )));
                if row < rows && column < columns {
                    let top = row * (columns + 1) + column;
                    let bottom = top + columns + 1;
                    shape
                        .indices
                        .extend([top, bottom, bottom + 1, top, bottom + 1, top + 1]);
                }
            }
        }
        shape
    }

    /// Adds another shape of the same topology.
    pub fn append(&mut self, other: &Self) {
        let base = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        self.indices
            .extend(other.indices.iter().map(|index| index.saturating_add(base)));
    }

    /// The shape moved, turned and scaled.
    pub fn transformed(mut self, transform: Transform) -> Self {
        for vertex in &mut self.vertices {
            vertex.position = transform.apply(vertex.position);
            vertex.normal =
                (transform.rotation * (vertex.normal / transform.scale)).normalize_or_zero();
        }
        if self.topology == Topology::Triangles && transform.scale.element_product() < 0.0 {
            for triangle in self.indices.chunks_exact_mut(3) {
                triangle.swap(1, 2);
            }
        }
        self
    }

    /// The shape with every vertex multiplied by `color`.
    pub fn tinted(mut self, color: Color) -> Self {
        for vertex in &mut self.vertices {
            vertex.color = vertex.color * color;
        }
        self
    }

    pub(super) fn to_data(&self) -> MeshData {
        MeshData {
            topology: self.topology,
            vertices: Array::new(&self.vertices),
            indices: Array::new(&self.indices),
        }
    }

    fn tapered(top: f32, bottom: f32, height: f32, sides: u32) -> Self {
        let mut shape = Self::default();
        // The outline from the middle of the top, round the side, to the middle of the bottom.
        let outline = [
            vec2(0.0, 0.5),
            vec2(top, 0.5),
            vec2(bottom, -0.5),
            vec2(0.0, -0.5),
        ]
        .map(|at| at * vec2(1.0, height));
        for edge in outline.windows(2).filter(|edge| edge[0] != edge[1]) {
            let facing = (edge[1] - edge[0]).perp().normalize();
            shape.append(&Self::grid(sides.max(3), 1, |uv| {
                let spin = |at: Vec2| round(uv.x) * at.x + Vec3::Y * at.y;
                Vertex::new(spin(edge[0].lerp(edge[1], uv.y)), spin(facing), uv)
            }));
        }
        shape
    }
}

fn round(turns: f32) -> Vec3 {
    vec3(sin(turns * TAU), 0.0, cos(turns * TAU))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solids_wind_outwards_and_hold_their_volume() {
        let mirrored =
            Shape::cube(2.0).transformed(Transform::IDENTITY.scaled(vec3(-1.0, 1.0, 1.0)));
        let solids = [
            (Shape::cuboid(vec3(1.0, 2.0, 3.0)), 6.0),
            (mirrored, 8.0),
            (Shape::sphere(1.0, 96), PI * 4.0 / 3.0),
            (Shape::cylinder(1.0, 2.0, 96), TAU),
            (Shape::cone(1.0, 3.0, 96), PI),
        ];
        for (shape, expected) in solids {
            let corner = |index: u32| shape.vertices[index as usize].position;
            let volume: f32 = shape
                .indices
                .chunks(3)
                .map(|t| corner(t[0]).dot(corner(t[1]).cross(corner(t[2]))) / 6.0)
                .sum();
            assert!(
                (volume / expected - 1.0).abs() < 0.01,
                "{volume} is not {expected}"
            );
            assert!(
                shape
                    .vertices
                    .iter()
                    .all(|vertex| vertex.normal.dot(vertex.position) > 0.0)
            );
        }
    }
}
