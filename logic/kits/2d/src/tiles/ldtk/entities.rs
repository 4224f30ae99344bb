//! LDtk's entities and fields.

use tickreel_logic::draw::Color;
use tickreel_logic::kit::{Element, Flaw};
use tickreel_logic::math::{Rect, vec2};
use tickreel_logic::{Properties, Property};

use super::pair;
use crate::tiles::{Object, ObjectShape};

pub(super) fn read(layer: &Element) -> Result<Vec<Object>, Flaw> {
    let entities = layer.children("entityInstances").map(|entity| {
        let position = pair(entity, "px")?;
        let size = vec2(entity.number("width", 0.0)?, entity.number("height", 0.0)?);
        let bounds = Rect::at(position - pair(entity, "__pivot")? * size, size);
        Ok(Object {
            name: entity.attribute("iid").unwrap_or_default().into(),
            class: entity.need("__identifier")?,
            properties: fields(entity)?,
            ..Object::new(position, bounds, ObjectShape::Rectangle)
        })
    });
    entities.collect()
}

/// An array's items are called `name.0` and so on, and a point's parts `name.cx` and `name.cy`.
pub(super) fn fields(owner: &Element) -> Result<Properties, Flaw> {
    let mut properties = Properties::default();
    for field in owner.children("fieldInstances") {
        let name: String = field.need("__identifier")?;
        let kind: String = field.need("__type")?;
        let item = kind
            .strip_prefix("Array<")
            .map(|it| it.trim_end_matches('>'));
        if let Some(text) = field.attribute("__value") {
            properties.set(&name, value(&kind, text));
        }
        for (index, part) in field.children("__value").enumerate() {
            let name = item.map_or(name.clone(), |_| format!("{name}.{index}"));
            for (member, text) in &part.attributes {
                properties.set(&format!("{name}.{member}"), value("Int", text));
            }
            if !part.text.is_empty() {
                properties.set(&name, value(item.unwrap_or(&kind), &part.text));
            }
        }
    }
    Ok(properties)
}

fn value(kind: &str, text: &str) -> Property {
    let typed = match kind {
        "Int" => text.parse().ok().map(Property::Int),
        "Float" => text.parse().ok().map(Property::Float),
        "Bool" => text.parse().ok().map(Property::Bool),
        "Color" => u32::from_str_radix(text.trim_start_matches('#'), 16)
            .ok()
            .map(Color::hex)
            .map(Property::Color),
        _ => None,
    };
    typed.unwrap_or_else(|| Property::Text(text.into()))
}
