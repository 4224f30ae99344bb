//! Triangles of one material, with the ways in which they can be bent.

use tickreel_logic::draw::Vertex;
use tickreel_logic::math::{Mat4, Vec3};
use tickreel_logic::resource::Shape;

#[derive(Clone, Debug, Default)]
pub(super) struct Primitive {
    pub(super) shape: Shape,
    pub(super) surface: usize,
    /// For each vertex, if it is skinned: four joints, with weights that sum to 1.
    pub(super) influences: Vec<[(u16, f32); 4]>,
    /// For each morph target and vertex: what is added to the position and to the normal.
    pub(super) morphs: Vec<Vec<[Vec3; 2]>>,
}

impl Primitive {
    /// Gives each triangle corners of its own, which face as it does.
    pub(super) fn facet(&mut self) {
        fn spread<T: Copy>(values: &mut Vec<T>, indices: &[u32]) {
            if !values.is_empty() {
                *values = indices
                    .iter()
                    .map(|&index| values[index as usize])
                    .collect();
            }
        }
        let indices = std::mem::take(&mut self.shape.indices);
        spread(&mut self.shape.vertices, &indices);
        spread(&mut self.influences, &indices);
        for morph in &mut self.morphs {
            spread(morph, &indices);
        }
        self.shape.indices = (0..indices.len() as u32).collect();
        for corners in self.shape.vertices.as_chunks_mut::<3>().0 {
            let [a, b, c] = corners.map(|corner| corner.position);
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            for corner in corners.iter_mut() {
                corner.normal = normal;
            }
        }
    }

    /// One vertex, morphed by `weights` and then skinned by `joints` if there are any.
    pub(super) fn bent(&self, index: usize, weights: &[f32], joints: &[Mat4]) -> Vertex {
        let mut vertex = self.shape.vertices[index];
        for (morph, &weight) in self.morphs.iter().zip(weights) {
            vertex.position += morph[index][0] * weight;
            vertex.normal += morph[index][1] * weight;
        }
        if !joints.is_empty() {
            let pulls = self.influences[index].iter().filter(|pull| pull.1 > 0.0);
            let matrix = pulls.fold(Mat4::ZERO, |sum, &(joint, weight)| {
                sum + joints[usize::from(joint)] * weight
            });
            vertex.position = matrix.transform_point3(vertex.position);
            vertex.normal = matrix.transform_vector3(vertex.normal);
        }
        vertex.normal = vertex.normal.normalize_or(Vec3::Y);
        vertex
    }

    /// The shape under any matrix, one that shears or mirrors included.
    pub(super) fn placed(&self, matrix: Mat4) -> Shape {
        let mut shape = self.shape.clone();
        if matrix == Mat4::IDENTITY {
            return shape;
        }
        let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.truncate());
        let side = x.dot(y.cross(z)).signum();
        for Vertex {
            position, normal, ..
        } in &mut shape.vertices
        {
            *position = matrix.transform_point3(*position);
            *normal = (side
                * (y.cross(z) * normal.x + z.cross(x) * normal.y + x.cross(y) * normal.z))
                .normalize_or(Vec3::Y);
        }
        if side < 0.0 {
            for corners in shape.indices.as_chunks_mut::<3>().0.iter_mut() {
                corners.swap(1, 2);
            }
        }
        shape
    }
}
