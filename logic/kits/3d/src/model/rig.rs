//! A model's own nodes, and the poses that they take.

use std::ops::Range;

use tickreel_logic::math::{Lerp, Mat4, Transform};

#[derive(Clone, Debug, Default)]
pub(super) struct Rig {
    pub(super) nodes: Vec<RigNode>,
    /// Every node, each after its parent.
    pub(super) order: Vec<usize>,
    pub(super) rest: Pose,
    /// For each skin and joint: the node, and the inverse of its matrix when it was bound.
    pub(super) skins: Vec<Vec<(usize, Mat4)>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RigNode {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    /// Stands in for the pose's transform, in a node that is never animated.
    pub(super) matrix: Option<Mat4>,
    /// Its morph weights, among the pose's.
    pub(super) weights: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pose {
    pub(super) locals: Vec<Transform>,
    pub(super) weights: Vec<f32>,
}

/// A pose that has been solved: each node's matrix in the model's space, and the morph weights.
#[derive(Clone, Copy)]
pub(super) struct Posed<'a> {
    pub(super) matrices: &'a [Mat4],
    pub(super) weights: &'a [f32],
}

impl Rig {
    /// The rig of a model that has no nodes to speak of.
    pub(super) fn single() -> Self {
        let rest = Pose {
            locals: vec![Transform::IDENTITY],
            weights: Vec::new(),
        };
        Self {
            nodes: vec![RigNode::default()],
            order: vec![0],
            rest,
            skins: Vec::new(),
        }
    }

    /// Works out each node's matrix in the model's space.
    pub(super) fn solve(&self, pose: &Pose, matrices: &mut Vec<Mat4>) {
        matrices.resize(self.nodes.len(), Mat4::IDENTITY);
        for &index in &self.order {
            let node = &self.nodes[index];
            let local = node
                .matrix
                .unwrap_or_else(|| pose.locals[index].to_matrix());
            matrices[index] = node.parent.map_or(local, |parent| matrices[parent] * local);
        }
    }

    pub(super) fn rest_matrices(&self) -> Vec<Mat4> {
        let mut matrices = Vec::new();
        self.solve(&self.rest, &mut matrices);
        matrices
    }
}

impl Pose {
    pub(super) fn copy(&mut self, other: &Self) {
        self.locals.copy_from_slice(&other.locals);
        self.weights.copy_from_slice(&other.weights);
    }

    pub(super) fn blend(&mut self, other: &Self, share: f32) {
        fn mix<T: Lerp>(ours: &mut [T], theirs: &[T], share: f32) {
            for (ours, &theirs) in ours.iter_mut().zip(theirs) {
                *ours = ours.lerp(theirs, share);
            }
        }
        mix(&mut self.locals, &other.locals, share);
        mix(&mut self.weights, &other.weights, share);
    }
}

/// The nearest transform to `matrix`, which loses only its shear.
pub(super) fn decompose(matrix: Mat4) -> Transform {
    let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
    let flattened = Transform::at(translation).scaled(scale);
    if rotation.is_finite() {
        flattened.rotated(rotation.normalize())
    } else {
        flattened
    }
}
