//! glTF's nodes, skins and scenes.

use tickreel_logic::math::{Mat4, Quat, Transform, Vec4};

use super::{Document, Item, Result};
use crate::model::rig::{Rig, RigNode, decompose};

impl<'a> Document<'a> {
    pub(super) fn rig(&self) -> Result<Rig> {
        let mut rig = Rig::default();
        let mut children = Vec::new();
        for item in self.root.list("nodes") {
            let matrix = item
                .has("matrix")
                .then(|| item.floats("matrix", [0.0; 16]))
                .transpose()?
                .map(|columns| Mat4::from_cols_array(&columns));
            let local = Transform {
                translation: item.floats("translation", [0.0; 3])?.into(),
                rotation: Quat::from_vec4(
                    Vec4::from(item.floats("rotation", [0.0; 4])?).normalize_or(Vec4::W),
                ),
                scale: item.floats("scale", [1.0; 3])?.into(),
            };
            rig.rest.locals.push(matrix.map_or(local, decompose));
            let first = rig.rest.weights.len();
            if let Some(mesh) = item.follow("mesh", "meshes")? {
                let targets = mesh.element("primitives", 0).array("targets").len();
                self.spend(&item, targets * 32)?;
                let names = mesh.child("extras").array("targetNames");
                let name = |at: usize| {
                    names
                        .get(at)
                        .and_then(|it| it.as_str())
                        .filter(|it| it.len() <= 128)
                        .map_or_else(|| at.to_string(), Into::into)
                };
                rig.morphs.extend((0..targets).map(name));
                let weights = if item.has("weights") { &item } else { &mesh }.numbers("weights")?;
                rig.rest.weights.extend(
                    weights
                        .into_iter()
                        .chain(std::iter::repeat(0.0))
                        .take(targets),
                );
            }
            rig.nodes.push(RigNode {
                name: item.text("name").unwrap_or_default().into(),
                parent: None,
                extras: super::extras::extras(&item),
                light: self.light(&item)?,
                matrix,
                weights: first..rig.rest.weights.len(),
            });
            children.push(item.links("children", "nodes")?);
        }
        self.link_nodes(&mut rig, &children)?;
        rig.skins = self
            .root
            .list("skins")
            .map(|skin| self.skin(&skin))
            .collect::<Result<_>>()?;
        for animation in self.root.list("animations") {
            for target in animation
                .list("channels")
                .map(|channel| channel.child("target"))
            {
                if let Some(node) = target.link("node", "nodes")? {
                    rig.nodes[node].matrix = None;
                }
            }
        }
        Ok(rig)
    }

    /// The nodes of the default scene, or all of them in a file without scenes.
    pub(super) fn shown_nodes(&self, rig: &Rig) -> Result<Vec<(usize, Item<'a>)>> {
        let scene = self
            .root
            .follow("scene", "scenes")?
            .or_else(|| self.root.list("scenes").next());
        let mut shown = vec![scene.is_none(); rig.nodes.len()];
        for root in scene.map_or(Ok(Vec::new()), |scene| scene.links("nodes", "nodes"))? {
            shown[root] = true;
        }
        for &index in &rig.order {
            shown[index] |= rig.nodes[index].parent.is_some_and(|parent| shown[parent]);
        }
        Ok(self
            .root
            .list("nodes")
            .enumerate()
            .filter(|(index, _)| shown[*index])
            .collect())
    }

    fn link_nodes(&self, rig: &mut Rig, children: &[Vec<usize>]) -> Result<()> {
        for (parent, own) in children.iter().enumerate() {
            if let Some(&child) = own
                .iter()
                .find(|&&child| rig.nodes[child].parent.replace(parent).is_some())
            {
                return Err(self
                    .root
                    .element("nodes", child)
                    .error("it has two parents, or is in a cycle"));
            }
        }
        rig.order = (0..children.len())
            .filter(|&index| rig.nodes[index].parent.is_none())
            .collect();
        let mut reached = vec![false; children.len()];
        for next in 0..children.len() {
            let Some(&index) = rig.order.get(next) else {
                break;
            };
            reached[index] = true;
            rig.order.extend(&children[index]);
        }
        reached
            .iter()
            .position(|reached| !reached)
            .map_or(Ok(()), |index| {
                Err(self
                    .root
                    .element("nodes", index)
                    .error("its ancestors form a cycle"))
            })
    }

    fn skin(&self, skin: &Item<'_>) -> Result<Vec<(usize, Mat4)>> {
        let joints = skin.links("joints", "nodes")?;
        let binds = self.table(skin, "inverseBindMatrices")?;
        if binds
            .as_ref()
            .is_some_and(|binds| binds.width != 16 || binds.len() < joints.len())
        {
            return Err(skin.error("it needs an inverse bind matrix for each joint"));
        }
        let bind = |index| {
            binds.as_ref().map_or(Mat4::IDENTITY, |binds| {
                Mat4::from_cols_array(&binds.row(index))
            })
        };
        Ok(joints
            .into_iter()
            .enumerate()
            .map(|(index, node)| (node, bind(index)))
            .collect())
    }
}
