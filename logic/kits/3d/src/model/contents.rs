//! What a model's file says besides its looks: named places, their data, and lights.

use tickreel_logic::Properties;
use tickreel_logic::math::Transform;

use super::ModelData;
use super::rig::{ModelLight, decompose};

/// One of a model's nodes, such as a spawn point placed in Blender.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ModelNode<'a> {
    /// Its name, which may be empty.
    pub name: &'a str,
    /// Where it rests, in the model's space.
    pub transform: Transform,
    /// Its glTF `extras`: Blender's custom properties. What is nested is called `outer.inner`.
    pub extras: &'a Properties,
    /// The light that it carries, which shines along its negative z.
    pub light: Option<ModelLight>,
}

impl ModelData {
    /// Its nodes, in the order of its file.
    pub fn nodes(&self) -> impl Iterator<Item = ModelNode<'_>> {
        let placed = self.rig.nodes.iter().zip(self.rig.rest_matrices());
        placed.map(|(node, matrix)| ModelNode {
            name: &node.name,
            transform: decompose(matrix),
            extras: &node.extras,
            light: node.light,
        })
    }

    /// The sorts of thing in its file that are never drawn, such as normal maps. They have been logged.
    pub fn left_out(&self) -> &[&'static str] {
        &self.left_out
    }
}
