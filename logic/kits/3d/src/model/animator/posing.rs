//! Bones and morph targets that the game sets itself.

use tickreel_logic::math::Transform;

use super::{AnimationError, Animator, find};
use crate::model::rig::Pose;

#[derive(Clone, Default)]
pub(super) struct Overrides {
    bones: Vec<Bone>,
    weights: Vec<(usize, f32)>,
    /// For each node, if there are any such: whether it moves although the model's file never moves it.
    pub(super) freed: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Bone {
    node: usize,
    wanted: Transform,
    animated: Transform,
}

impl Animator {
    /// Where the animations put a bone within its parent, whatever it has been set to.
    pub fn bone(&self, name: &str) -> Result<Transform, AnimationError> {
        let node = self.find_node(name)?;
        let set = self.overrides.bones.iter().find(|it| it.node == node);
        Ok(set.map_or(self.pose.locals[node], |it| it.animated))
    }

    /// Holds a bone at a place within its parent, or with `None` gives it back to the animations.
    pub fn set_bone(&mut self, name: &str, place: Option<Transform>) -> Result<(), AnimationError> {
        let node = self.find_node(name)?;
        let bones = &mut self.overrides.bones;
        bones.retain(|it| it.node != node);
        bones.extend(place.map(|wanted| Bone {
            node,
            wanted,
            animated: wanted,
        }));
        self.free(node);
        self.solve();
        Ok(())
    }

    /// Holds the morph targets of a name at a weight, or with `None` gives them back to the
    /// animations. One that has no name goes by its number.
    pub fn set_morph(&mut self, name: &str, weight: Option<f32>) -> Result<(), AnimationError> {
        let names = &self.library.model.data().rig.morphs;
        find("morph target", name, names.iter().map(String::as_str))?;
        let weights = &mut self.overrides.weights;
        weights.retain(|it| names[it.0] != name);
        let named = (0..names.len()).filter(|&index| names[index] == name);
        weights.extend(named.filter_map(|index| Some((index, weight?))));
        self.solve();
        Ok(())
    }

    /// Whether it may take poses that its model's file does not have.
    pub(crate) fn is_free(&self) -> bool {
        self.outfit.moves_freely
    }

    pub(super) fn free(&mut self, node: usize) {
        self.overrides.freed.resize(self.matrices.len(), false);
        self.overrides.freed[node] = true;
        self.outfit.moves_freely = true;
    }
}

impl Overrides {
    pub(super) fn apply(&mut self, pose: &mut Pose) {
        for bone in &mut self.bones {
            bone.animated = std::mem::replace(&mut pose.locals[bone.node], bone.wanted);
        }
        for &(index, weight) in &self.weights {
            pose.weights[index] = weight;
        }
    }
}
