//! Inverse kinematics: turning one or two bones to reach a target.

use tickreel_logic::kit::{Element, Flaw};
use tickreel_logic::math::{Affine2, Vec2, atan2};

use super::data::{Bone, Chain, Local};
use super::values::Names;

/// The most constraints in one armature.
const MAX_CHAINS: usize = 64;

pub(super) fn read(
    armature: &Element,
    bones: &[Bone],
    names: &Names<'_>,
) -> Result<Vec<Chain>, Flaw> {
    if armature.children("ik").count() > MAX_CHAINS {
        return Err(armature.flaw(format_args!("it has over {MAX_CHAINS} IK constraints")));
    }
    let is_whole = |it: &&Element| {
        ["bone", "target"]
            .iter()
            .all(|key| names.find(it, key).is_ok())
    };
    let chains = armature.children("ik").filter(is_whole).map(|element| {
        let bone = names.find(element, "bone")?;
        let is_long = element.number("chain", 0.0)? > 0.0;
        Ok(Chain {
            name: element.attribute("name").unwrap_or_default().into(),
            bone,
            upper: bones[bone].parent.filter(|_| is_long),
            target: names.find(element, "target")?,
            bend: bend(element)?,
        })
    });
    chains.collect()
}

/// Whether it bends the positive way, and its weight.
pub(super) fn bend(element: &Element) -> Result<(bool, f32), Flaw> {
    Ok((
        element.flag("bendPositive", true),
        element.number("weight", 1.0)?,
    ))
}

impl Chain {
    /// Where the joint between its two bones belongs.
    pub(super) fn elbow(
        &self,
        upper: usize,
        is_positive: bool,
        bones: &[Bone],
        placed: &[(Affine2, f32)],
    ) -> Vec2 {
        let shoulder = placed[upper].0.translation;
        let first = shoulder.distance(placed[self.bone].0.translation);
        let second = placed[self.bone].0.x_axis.length() * bones[self.bone].length;
        let (way, distance) = (placed[self.target].0.translation - shoulder).normalize_and_length();
        let along =
            (first * first - second * second + distance * distance) / (2.0 * distance.max(1e-6));
        let along = along.min(first).max(-first);
        let side = if is_positive { -1.0 } else { 1.0 } * handedness(upper, bones, placed);
        shoulder + way * along + way.perp() * side * (first * first - along * along).max(0.0).sqrt()
    }
}

/// Turns a bone by `weight` of the way that brings its point `from` in line with `to`.
pub(super) fn aim(
    bone: usize,
    [from, to]: [Vec2; 2],
    weight: f32,
    bones: &[Bone],
    placed: &[(Affine2, f32)],
    locals: &mut [Local],
) {
    let [from, to] = [from, to].map(|point| point - placed[bone].0.translation);
    locals[bone].turn.x += atan2(from.perp_dot(to), from.dot(to)).to_degrees()
        * weight
        * handedness(bone, bones, placed);
}

/// -1 for a bone whose parent is mirrored.
fn handedness(bone: usize, bones: &[Bone], placed: &[(Affine2, f32)]) -> f32 {
    bones[bone].parent.map_or(1.0, |parent| {
        placed[parent].0.matrix2.determinant().signum()
    })
}
