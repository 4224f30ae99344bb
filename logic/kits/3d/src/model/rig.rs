//! A model's own nodes, and the poses that they take.

use std::ops::Range;

use tickreel_logic::Properties;
use tickreel_logic::math::{Lerp, Mat4, Transform, Vec3};

/// A light from a glTF file. Drawing the model does not add it to the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelLight {
    /// Its colour, with 1 as full.
    pub color: Vec3,
    /// Its strength as the file has it: in lux for a sun, and otherwise in candela.
    pub intensity: f32,
    /// A range for `Scene::point_light`, from the file or else from its strength. A sun has none.
    pub range: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rig {
    pub(super) nodes: Vec<RigNode>,
    /// Every node, each after its parent.
    pub(super) order: Vec<usize>,
    pub(super) rest: Pose,
    /// For each skin and joint: the node, and the inverse of its matrix when it was bound.
    pub(super) skins: Vec<Vec<(usize, Mat4)>>,
    /// The name of each of a pose's weights.
    pub(super) morphs: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RigNode {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    /// Stands in for the pose's transform, in a node that is never animated.
    pub(super) matrix: Option<Mat4>,
    /// Its morph weights, among the pose's.
    pub(super) weights: Range<usize>,
    pub(super) extras: Properties,
    pub(super) light: Option<ModelLight>,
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
            ..Self::default()
        }
    }

    /// Works out each node's matrix in the model's space.
    pub(super) fn solve(&self, pose: &Pose, matrices: &mut Vec<Mat4>) {
        self.solve_with(pose, &[], matrices);
    }

    /// The same, when the pose also moves the nodes that are `freed`.
    pub(super) fn solve_with(&self, pose: &Pose, freed: &[bool], matrices: &mut Vec<Mat4>) {
        matrices.resize(self.nodes.len(), Mat4::IDENTITY);
        for &index in &self.order {
            let node = &self.nodes[index];
            let local = node
                .matrix
                .filter(|_| freed.get(index) != Some(&true))
                .unwrap_or_else(|| pose.locals[index].to_matrix());
            matrices[index] = node.parent.map_or(local, |parent| matrices[parent] * local);
        }
    }

    /// For each node, whether it is a chosen one or under one.
    pub(super) fn under(&self, chosen: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut under = vec![false; self.nodes.len()];
        for &node in &self.order {
            under[node] =
                chosen(node) || self.nodes[node].parent.is_some_and(|parent| under[parent]);
        }
        under
    }

    pub(super) fn rest_matrices(&self) -> Vec<Mat4> {
        let mut matrices = Vec::new();
        self.solve(&self.rest, &mut matrices);
        matrices
    }
}

impl Pose {
    pub(super) fn copy(&mut self, other: &Self) {
        self.locals.clone_from(&other.locals);
        self.weights.clone_from(&other.weights);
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
