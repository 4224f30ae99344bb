//! Skins, which the 3D kit makes of models and draws in poses.

use glam::{Mat4, Vec2};
use tickreel_protocol::frame::{Command, Joint, MeshPlace};
use tickreel_protocol::resource::{ResourceError, SkinData};
use tickreel_protocol::wire::Items;
use tickreel_protocol::{Motion, Skin, Transform};

use super::{Color, Material, Scene};
use crate::Smooth;
use crate::resource::Resources;

/// One pose of a skin, at the previous tick and at this one. It is meant to be reused.
#[derive(Debug, Default)]
pub struct SkinPose {
    /// What each joint does to the vertices that it pulls.
    pub joints: Vec<Motion<Mat4>>,
    /// Each morph target's weight, before and now.
    pub weights: Vec<Vec2>,
    packed: Vec<Joint>,
}

/// Makes a skin.
pub fn create_skin(resources: &mut Resources, data: SkinData) -> Result<Skin, ResourceError> {
    resources.create_skin(data)
}

impl SkinPose {
    /// Draws `skin` in this pose.
    pub fn draw(
        &mut self,
        scene: &mut Scene<'_>,
        skin: Skin,
        material: Material,
        tint: Color,
        place: Smooth<Transform>,
    ) {
        let steps = Joint::steps(&self.joints);
        self.packed.clear();
        self.packed
            .extend(self.joints.iter().map(|joint| Joint::new(joint, steps)));
        scene.frame.write(&Command::Skinned {
            skin,
            material,
            place: MeshPlace::new(scene.frame.motion(place), tint),
            steps,
            joints: Items::new(&self.packed),
            weights: Items::new(&self.weights),
        });
    }
}
