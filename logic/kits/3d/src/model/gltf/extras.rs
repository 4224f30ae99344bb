//! What a glTF node carries besides a mesh: custom data, a light, and instances.

use serde_json::Value;
use tickreel_logic::math::{Quat, Transform, Vec3, Vec4};
use tickreel_logic::{Properties, Property};

use super::material::from_linear;
use super::{Document, Item, Result};
use crate::model::ModelLight;
use crate::model::rig::{Rig, RigNode};

/// What Blender writes for a light of one watt for each square metre, which looks white.
const WHITE_LUX: f32 = 683.0;
/// The longest name of a nested value. Without a limit, names could take the square of a file's size.
const MAX_NAME: usize = 256;
/// An instance's size, in the numbers that a file's allowance counts.
const INSTANCE_NUMBERS: usize = 128;

pub(super) fn extras(node: &Item<'_>) -> Properties {
    let mut extras = Properties::default();
    flatten(node.child("extras").value(), "", &mut extras);
    extras
}

fn flatten(value: &Value, name: &str, out: &mut Properties) {
    let mut inner = |key: &str, value| {
        if name.len() < MAX_NAME {
            flatten(value, format!("{name}.{key}").trim_start_matches('.'), out);
        }
    };
    let property = match value {
        Value::Null => return,
        Value::Object(members) => return members.iter().for_each(|(key, it)| inner(key, it)),
        Value::Array(items) => {
            return items
                .iter()
                .zip(0..)
                .for_each(|(it, at)| inner(&format!("{at}"), it));
        }
        Value::Bool(flag) => Property::Bool(*flag),
        Value::String(text) => Property::Text(text.clone()),
        Value::Number(number) => number.as_i64().map_or(
            Property::Float(number.as_f64().unwrap_or(0.0)),
            Property::Int,
        ),
    };
    out.set(name, property);
}

impl Document<'_> {
    pub(super) fn light(&self, node: &Item<'_>) -> Result<Option<ModelLight>> {
        let own = node.extension("KHR_lights_punctual");
        let Some(index) = own.count("light")? else {
            return Ok(None);
        };
        let light = self
            .root
            .extension("KHR_lights_punctual")
            .element("lights", index);
        let kind = light
            .text("type")
            .ok_or_else(|| own.error(format_args!("there is no light {index}")))?;
        if kind == "spot" {
            self.leave_out("the cones of spot lights");
        }
        let [r, g, b] = light.floats("color", [1.0; 3])?;
        let intensity = light.float("intensity", 1.0)?.max(0.0);
        let range = light.float("range", 5.0 * (intensity / WHITE_LUX).sqrt())?;
        Ok(Some(ModelLight {
            color: from_linear([r, g, b, 1.0]).to_vec4().truncate(),
            intensity,
            range: (kind != "directional").then_some(range),
        }))
    }

    /// The nodes at which a node's mesh is drawn: itself, or a new child for each instance.
    pub(super) fn instances(
        &self,
        item: &Item<'_>,
        node: usize,
        rig: &mut Rig,
    ) -> Result<std::ops::Range<usize>> {
        let attributes = item
            .extension("EXT_mesh_gpu_instancing")
            .child("attributes");
        let translations = self.table(&attributes, "TRANSLATION")?;
        let rotations = self.table(&attributes, "ROTATION")?;
        let scales = self.table(&attributes, "SCALE")?;
        let tables = [&translations, &rotations, &scales].into_iter().flatten();
        let Some(count) = tables.map(|it| it.len()).min() else {
            return Ok(node..node + 1);
        };
        self.spend(item, count.saturating_mul(INSTANCE_NUMBERS))?;
        let first = rig.nodes.len();
        for index in 0..count {
            let rotation = rotations
                .as_ref()
                .map_or(Vec4::W, |it| it.row(index).into());
            rig.rest.locals.push(Transform {
                translation: translations
                    .as_ref()
                    .map_or(Vec3::ZERO, |it| it.row(index).into()),
                rotation: Quat::from_vec4(rotation.normalize_or(Vec4::W)),
                scale: scales.as_ref().map_or(Vec3::ONE, |it| it.row(index).into()),
            });
            rig.order.push(rig.nodes.len());
            let weights = rig.nodes[node].weights.clone();
            rig.nodes.push(RigNode {
                parent: Some(node),
                weights,
                ..RigNode::default()
            });
        }
        Ok(first..rig.nodes.len())
    }
}
