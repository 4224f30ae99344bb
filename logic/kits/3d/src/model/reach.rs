//! The room that a model takes through all its animations.

use std::collections::{BTreeMap, BTreeSet};

use tickreel_logic::math::Mat4;

use super::ModelData;
use super::data::Part;
use super::rig::Posed;
use crate::collision::Aabb;

/// How many poses of each animation are looked at.
const SAMPLES: u32 = 12;

/// Vertices that the same joints pull. They lie between where each joint alone would put them, so
/// most poses can pass over them all at once.
struct Cluster {
    joints: Vec<u16>,
    bounds: Aabb,
    vertices: Vec<u32>,
}

impl ModelData {
    pub(super) fn find_reach(&self) -> Aabb {
        let clusters: Vec<_> = self.parts.iter().map(|part| self.clusters(part)).collect();
        let mut joints = Vec::new();
        let mut matrices = Vec::new();
        let mut pose = self.rig.rest.clone();
        let mut bounds = Aabb::EMPTY;
        let moments = self.clips.iter().flat_map(|clip| {
            (0..=SAMPLES).map(move |step| Some((clip, clip.seconds * step as f32 / SAMPLES as f32)))
        });
        for moment in moments.chain([None]) {
            pose.copy(&self.rig.rest);
            if let Some((clip, time)) = moment {
                clip.apply(time, &self.rig, &mut pose);
            }
            self.rig.solve(&pose, &mut matrices);
            let posed = Posed {
                matrices: &matrices,
                weights: &pose.weights,
            };
            let mut skin = None;
            for (part, clusters) in self.parts.iter().zip(&clusters) {
                if skin.replace(part.skin) != Some(part.skin) {
                    self.pose_joints(part, posed, &mut joints);
                }
                for cluster in clusters {
                    if !self.bends(part) {
                        bounds = bounds.union(cluster.bounds.transformed(matrices[part.node]));
                    } else if !cluster.stays_in(bounds, &joints) {
                        let bent = |&index: &u32| self.bent(part, posed, &joints, index).position;
                        bounds = bounds.union(Aabb::around(cluster.vertices.iter().map(bent)));
                    }
                }
            }
        }
        // The margin covers the poses between those looked at.
        if self.clips.is_empty() || bounds.is_empty() {
            bounds
        } else {
            let size = bounds.size() + bounds.size().max_element() * 0.1;
            Aabb::centered(bounds.center(), size)
        }
    }

    fn clusters(&self, part: &Part) -> Vec<Cluster> {
        let primitive = &self.primitives[part.primitive];
        let shape = &primitive.shape;
        let mut groups = BTreeMap::<_, Vec<u32>>::new();
        if part.skin.is_some() && primitive.morphs.is_empty() {
            for index in BTreeSet::from_iter(shape.indices.iter().copied()) {
                let pulls = primitive.influences[index as usize];
                let mut joints = pulls.map(|(joint, weight)| (weight > 0.0).then_some(joint));
                joints.sort_unstable();
                groups.entry(joints).or_default().push(index);
            }
        } else {
            groups.insert([None; 4], shape.indices.clone());
        }
        let cluster = |(joints, vertices): ([Option<u16>; 4], Vec<u32>)| Cluster {
            joints: joints.into_iter().flatten().collect(),
            bounds: Aabb::around(
                vertices
                    .iter()
                    .map(|&at| shape.vertices[at as usize].position),
            ),
            vertices,
        };
        groups.into_iter().map(cluster).collect()
    }
}

impl Cluster {
    fn stays_in(&self, bounds: Aabb, joints: &[Mat4]) -> bool {
        let slack = bounds.min.abs().max(bounds.max.abs()) * 1e-4;
        let is_inside = |&joint: &u16| {
            let moved = self.bounds.transformed(joints[usize::from(joint)]);
            (moved.min.cmpgt(bounds.min + slack) & moved.max.cmplt(bounds.max - slack)).all()
        };
        !self.joints.is_empty() && self.joints.iter().all(is_inside)
    }
}
