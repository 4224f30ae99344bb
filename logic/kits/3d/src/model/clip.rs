//! Key-framed animations of a model's nodes.

use tickreel_logic::math::{Quat, Vec3, Vec4};

use super::rig::{Pose, Rig};

#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub(super) name: String,
    pub(super) seconds: f32,
    pub(super) channels: Vec<Channel>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Curve {
    Step,
    Linear,
    /// Each key has a tangent before and after its value.
    Cubic,
}

#[derive(Clone, Debug)]
pub(super) struct Channel {
    pub(super) node: usize,
    pub(super) property: Property,
    pub(super) curve: Curve,
    /// At least one, and never falling.
    pub(super) times: Vec<f32>,
    /// The numbers in one value.
    pub(super) width: usize,
    pub(super) values: Vec<f32>,
}

impl Clip {
    /// Overwrites what this clip moves.
    pub(super) fn apply(&self, time: f32, rig: &Rig, pose: &mut Pose) {
        self.apply_to(time, rig, pose, Some);
    }

    /// The translation that it gives the chosen node, if any.
    pub(super) fn translation(&self, time: f32, chosen: impl Fn(usize) -> bool) -> Option<Vec3> {
        let mut channels = self.channels.iter();
        let channel =
            channels.find(|it| it.property == Property::Translation && chosen(it.node))?;
        Some(Vec3::from_array(
            [0, 1, 2].map(|axis| channel.value(channel.span(time), axis)),
        ))
    }

    /// The same for any rig, given which of its nodes each of the clip's own is.
    pub(super) fn apply_to(
        &self,
        time: f32,
        rig: &Rig,
        pose: &mut Pose,
        home: impl Fn(usize) -> Option<usize>,
    ) {
        for channel in &self.channels {
            let Some(node) = home(channel.node) else {
                continue;
            };
            let span = channel.span(time);
            let local = &mut pose.locals[node];
            let value = |component| channel.value(span, component);
            match channel.property {
                Property::Translation => {
                    local.translation = Vec3::from_array(std::array::from_fn(value))
                }
                Property::Scale => local.scale = Vec3::from_array(std::array::from_fn(value)),
                Property::Rotation => {
                    let turn = |span| {
                        Quat::from_vec4(
                            Vec4::from_array(std::array::from_fn(|component| {
                                channel.value(span, component)
                            }))
                            .normalize_or(Vec4::W),
                        )
                    };
                    local.rotation = match (channel.curve, span) {
                        (Curve::Linear, (from, to, share)) => {
                            turn((from, from, 0.0)).slerp(turn((to, to, 0.0)), share)
                        }
                        _ => turn(span),
                    };
                }
                Property::Weights => {
                    for (component, weight) in pose.weights[rig.nodes[node].weights.clone()]
                        .iter_mut()
                        .take(channel.width)
                        .enumerate()
                    {
                        *weight = value(component);
                    }
                }
            }
        }
    }
}

impl Channel {
    /// The keys on each side of `time`, and how far it is from one to the other.
    fn span(&self, time: f32) -> (usize, usize, f32) {
        let after = self.times.partition_point(|&key| key <= time);
        let from = after.saturating_sub(1);
        let to = after.min(self.times.len() - 1);
        let share = if from == to {
            0.0
        } else {
            (time - self.times[from]) / (self.times[to] - self.times[from])
        };
        (from, to, share)
    }

    fn value(&self, (from, to, t): (usize, usize, f32), component: usize) -> f32 {
        let at = |index: usize| self.values[index * self.width + component];
        match self.curve {
            Curve::Step => at(from),
            Curve::Linear => at(from) + (at(to) - at(from)) * t,
            Curve::Cubic => {
                let start = at(from * 3 + 1);
                let end = at(to * 3 + 1);
                let seconds = self.times[to] - self.times[from];
                let bend = (1.0 - t) * at(from * 3 + 2) - t * at(to * 3);
                start + (end - start) * t * t * (3.0 - 2.0 * t) + seconds * t * (1.0 - t) * bend
            }
        }
    }
}
