//! What a skin is made from, and how a pose bends it.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::{ResourceError, check_indices};
use crate::frame::{Rows, Topology, Vertex};
use crate::wire::{Array, Wire};

crate::wire! {
    /// Triangles that morph targets change and joints then move.
    #[derive(Clone, Debug, PartialEq)]
    pub struct SkinData {
        /// At most 65,535 corners, at rest.
        pub vertices: Array<Vertex>,
        /// Positions in `vertices`.
        pub indices: Array<u16>,
        /// How many joints a pose has.
        pub joints: u32,
        /// One for each vertex.
        pub influences: Array<Influence>,
        /// For each morph target, and in it each vertex: what is added to position and to normal.
        pub morphs: Array<[Vec3; 2]>,
    }
}

/// The joints that pull one vertex.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Influence {
    /// Their places in a pose.
    pub joints: [u16; 4],
    /// They should sum to 1.
    pub weights: [f32; 4],
}

impl SkinData {
    /// Replaces `out` with its vertices in a pose. Their normals may have any length.
    pub fn bend(&self, joints: &[Rows], weights: impl Iterator<Item = f32>, out: &mut Vec<Vertex>) {
        out.clear();
        out.extend(self.vertices.items().iter());
        let mut morphs = self.morphs.items();
        for weight in weights {
            let morph;
            (morph, morphs) = morphs.split_at(out.len());
            if weight != 0.0 {
                for (vertex, [position, normal]) in out.iter_mut().zip(morph.iter()) {
                    vertex.position += position * weight;
                    vertex.normal += normal * weight;
                }
            }
        }
        for (vertex, influence) in out.iter_mut().zip(self.influences.items().iter()) {
            let mut sum = [0.0; 12];
            for (joint, weight) in influence.joints.into_iter().zip(influence.weights) {
                if let Some(rows) = joints.get(usize::from(joint)).filter(|_| weight != 0.0) {
                    for (sum, number) in sum.iter_mut().zip(rows.as_flattened()) {
                        *sum += number * weight;
                    }
                }
            }
            let turn = |vector: Vec3| {
                Vec3::from([0, 4, 8].map(|row| Vec3::from_slice(&sum[row..]).dot(vector)))
            };
            vertex.position = turn(vertex.position) + Vec3::new(sum[3], sum[7], sum[11]);
            vertex.normal = turn(vertex.normal);
        }
    }

    pub(super) fn byte_size(&self) -> usize {
        self.vertices.blob().len()
            + self.indices.blob().len()
            + self.influences.blob().len()
            + self.morphs.blob().len()
    }

    pub(super) fn check(&self) -> Result<(), ResourceError> {
        let count = self.vertices.items().len();
        let influences = self.influences.items();
        let is_known = |joint: u16| u32::from(joint) < self.joints;
        if !(1..=usize::from(u16::MAX)).contains(&count)
            || influences.len() != count
            || !self.morphs.items().len().is_multiple_of(count)
            || !influences.iter().flat_map(|it| it.joints).all(is_known)
        {
            return Err(ResourceError::SkinFormat);
        } else if !self.vertices.items().is_finite() {
            return Err(ResourceError::NotFinite);
        }
        let indices = self.indices.items().iter().map(u32::from);
        check_indices(Topology::Triangles, count, indices)
    }
}
