//! What a model's file says besides its looks: named places, their data, and lights.

use tickreel_logic::Properties;
use tickreel_logic::math::{Transform, Vec3};

use super::ModelData;
use super::rig::decompose;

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
