//! Where a pose puts a part's vertices.

use tickreel_logic::draw::Vertex;
use tickreel_logic::math::Mat4;

use super::ModelData;
use super::data::Part;
use super::rig::Posed;

impl ModelData {
    /// Whether a part changes shape, and does not just move.
    pub(super) fn bends(&self, part: &Part) -> bool {
        part.skin.is_some() || !self.primitives[part.primitive].morphs.is_empty()
    }

    /// Whether a part is skinned and does not morph, so that it can share a skin with others.
    pub(super) fn is_plain_skin(&self, part: &Part) -> bool {
        part.skin.is_some() && self.primitives[part.primitive].morphs.is_empty()
    }

    /// Replaces `joints` with the matrices of a part's skin.
    pub(super) fn pose_joints(&self, part: &Part, posed: Posed<'_>, joints: &mut Vec<Mat4>) {
        let skin = part.skin.iter().flat_map(|&skin| &self.rig.skins[skin]);
        joints.clear();
        joints.extend(skin.map(|&(node, bind)| posed.matrices[node] * bind));
    }

    /// One vertex of a part in the model's space, given its `joints`.
    #[inline]
    pub(super) fn bent(
        &self,
        part: &Part,
        posed: Posed<'_>,
        joints: &[Mat4],
        index: u32,
    ) -> Vertex {
        let weights = &posed.weights[self.rig.nodes[part.node].weights.clone()];
        let mut vertex = self.primitives[part.primitive].bent(index as usize, weights, joints);
        // A skinned mesh goes where its joints are, whatever its own node does.
        if part.skin.is_none() {
            let matrix = posed.matrices[part.node];
            vertex.position = matrix.transform_point3(vertex.position);
            vertex.normal = matrix.transform_vector3(vertex.normal).normalize_or_zero();
        }
        vertex
    }
}
