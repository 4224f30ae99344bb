//! Colours, classes and properties as Tiled writes them.

use tickreel_protocol::Color;

use crate::asset::{Element, Flaw};
use crate::{Properties, Property};

/// An attribute that is one of a few words.
pub(super) fn word(element: &Element, name: &str) -> String {
    element
        .attribute(name)
        .unwrap_or_default()
        .trim()
        .to_ascii_lowercase()
}

/// Tiled has called it both.
pub(super) fn class(element: &Element) -> Option<&str> {
    element
        .attribute("class")
        .or(element.attribute("type"))
        .filter(|class| !class.is_empty())
}

pub(super) fn color(element: &Element, name: &str) -> Result<Option<Color>, Flaw> {
    let text = element.attribute(name).filter(|text| !text.is_empty());
    text.map(|text| {
        parse_color(text).ok_or_else(|| {
            element.flaw(format_args!(
                "`{text}` is not a colour like #rrggbb or #aarrggbb"
            ))
        })
    })
    .transpose()
}

fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(Color::hex(value)),
        8 => Some(Color {
            a: (value >> 24) as u8,
            ..Color::hex(value)
        }),
        _ => None,
    }
}

pub(super) fn properties(owner: &Element) -> Result<Properties, Flaw> {
    let mut properties = Properties::default();
    gather(owner, "", &mut properties)?;
    Ok(properties)
}

fn gather(owner: &Element, prefix: &str, into: &mut Properties) -> Result<(), Flaw> {
    for holder in owner.children("properties") {
        if holder.attribute("name").is_some()
            && (holder.attribute("value").is_some() || holder.child("value").is_some())
        {
            typed(holder, prefix, into)?;
        } else {
            holder
                .children("property")
                .try_for_each(|property| typed(property, prefix, into))?;
            // Before Tiled 1.2, JSON held them as plain members.
            holder
                .attributes
                .iter()
                .for_each(|(name, text)| into.set(name, guess(text)));
        }
    }
    Ok(())
}

fn typed(property: &Element, prefix: &str, into: &mut Properties) -> Result<(), Flaw> {
    let name = format!("{prefix}{}", property.need::<String>("name")?);
    let text = property.attribute("value").unwrap_or(&property.text);
    let value = match word(property, "type").as_str() {
        "class" => {
            property
                .child("value")
                .into_iter()
                .for_each(|members| untyped(members, &name, into));
            return gather(property, &format!("{name}."), into);
        }
        "bool" => Property::Bool(property.flag("value", false)),
        "int" | "object" => Property::Int(property.get("value")?.unwrap_or(0)),
        "float" => Property::Float(property.get("value")?.unwrap_or(0.0)),
        "color" => Property::Color(color(property, "value")?.unwrap_or(Color::TRANSPARENT)),
        _ => Property::Text(text.to_owned()),
    };
    into.set(&name, value);
    Ok(())
}

/// JSON leaves the types of a class's members to the project file.
fn untyped(members: &Element, prefix: &str, into: &mut Properties) {
    members
        .attributes
        .iter()
        .for_each(|(name, text)| into.set(&format!("{prefix}.{name}"), guess(text)));
    members
        .children
        .iter()
        .for_each(|inner| untyped(inner, &format!("{prefix}.{}", inner.name), into));
}

fn guess(text: &str) -> Property {
    let number = || {
        text.parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(Property::Float)
    };
    let known = text
        .parse()
        .map(Property::Bool)
        .ok()
        .or_else(|| text.parse().map(Property::Int).ok())
        .or_else(number);
    known.unwrap_or_else(|| Property::Text(text.to_owned()))
}
