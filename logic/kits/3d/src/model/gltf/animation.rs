//! glTF's animations.

use super::{Document, Item, Result};
use crate::model::clip::{Channel, Clip, Curve, Property};
use crate::model::rig::Rig;

impl Document<'_> {
    pub(super) fn clip(&self, animation: &Item<'_>, number: usize, rig: &Rig) -> Result<Clip> {
        let mut channels = Vec::new();
        for channel in animation.list("channels") {
            let target = channel.child("target");
            let Some(node) = target.link("node", "nodes")? else {
                continue;
            };
            let (property, width) = match (target.text("path"), rig.nodes[node].weights.len()) {
                (Some("translation"), _) => (Property::Translation, 3),
                (Some("rotation"), _) => (Property::Rotation, 4),
                (Some("scale"), _) => (Property::Scale, 3),
                (Some("weights"), targets @ 1..) => (Property::Weights, targets),
                _ => continue,
            };
            let sampler = animation.element("samplers", channel.required("sampler")?);
            let (curve, per_key) = match sampler.text("interpolation") {
                Some("STEP") => (Curve::Step, 1),
                Some("CUBICSPLINE") => (Curve::Cubic, 3),
                _ => (Curve::Linear, 1),
            };
            let numbers = |key| {
                Ok(self
                    .table(&sampler, key)?
                    .ok_or_else(|| sampler.missing(key))?
                    .values)
            };
            let times: Result<Vec<f32>> = numbers("input");
            let values: Result<Vec<f32>> = numbers("output");
            let times = times?;
            let values = values?;
            if times.is_empty() || !times.is_sorted() {
                return Err(sampler.error("it needs at least one time, and times must not fall"));
            } else if values.len() / width / per_key < times.len() {
                return Err(sampler.error("it has fewer values than times"));
            }
            channels.push(Channel {
                node,
                property,
                curve,
                times,
                width,
                values,
            });
        }
        let seconds = channels
            .iter()
            .filter_map(|channel| channel.times.last().copied())
            .fold(0.0, f32::max);
        Ok(Clip {
            name: animation
                .text("name")
                .map_or_else(|| number.to_string(), str::to_owned),
            seconds,
            channels,
        })
    }
}
