//! Colours, classes and properties as Tiled writes them.

use std::collections::BTreeMap;

use tickreel_logic::draw::Color;
use tickreel_logic::kit::{Element, Flaw};
use tickreel_logic::{Properties, Property};

use super::list;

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

/// Before Tiled 1.2, JSON held a tile's properties and their types in two tables of its tileset.
pub(super) fn old_tile_properties(
    tileset: &Element,
) -> impl Iterator<Item = Result<(u32, Properties), Flaw>> {
    let tiles = |table| tileset.children(table).flat_map(|table| &table.children);
    let types: BTreeMap<_, _> = tiles("tilepropertytypes")
        .map(|it| (&it.name, it))
        .collect();
    tiles("tileproperties").map(move |tile| {
        let id = tile.name.parse();
        let mut properties = Properties::default();
        plain(tile, types.get(&tile.name).copied(), &mut properties)?;
        Ok((
            id.map_err(|_| tile.flaw("it is not a tile's number"))?,
            properties,
        ))
    })
}

fn gather(owner: &Element, prefix: &str, into: &mut Properties) -> Result<(), Flaw> {
    let named = |property: &Element, into: &mut Properties| {
        let name = format!("{prefix}{}", property.need::<String>("name")?);
        typed(property, &name, into)
    };
    let old_types = owner.child("propertytypes");
    for holder in owner.children("properties") {
        let has_value = holder.attribute("value").is_some()
            || holder.child("value").is_some()
            || word(holder, "type") == "list";
        if holder.attribute("name").is_some() && has_value && old_types.is_none() {
            named(holder, into)?;
        } else {
            for property in holder.children("property") {
                named(property, into)?;
            }
            plain(holder, old_types, into)?;
        }
    }
    Ok(())
}

/// Before Tiled 1.2, JSON held properties as plain members, with any types in a like object.
fn plain(holder: &Element, types: Option<&Element>, into: &mut Properties) -> Result<(), Flaw> {
    let types: BTreeMap<_, _> = types.iter().flat_map(|it| it.attributes.clone()).collect();
    for (name, text) in &holder.attributes {
        let value = match types.get(name) {
            Some(kind) => scalar(holder, kind, text)?,
            None => guess(text),
        };
        into.set(name, value);
    }
    Ok(())
}

fn typed(property: &Element, name: &str, into: &mut Properties) -> Result<(), Flaw> {
    match word(property, "type").as_str() {
        "class" => {
            if let Some(members) = property.child("value") {
                untyped(members, name, into);
            }
            gather(property, &format!("{name}."), into)
        }
        "list" => list(property, "item", "value")
            .enumerate()
            .try_for_each(|(index, item)| typed(item, &format!("{name}.{index}"), into)),
        kind => {
            let text = property.attribute("value").unwrap_or(&property.text);
            into.set(name, scalar(property, kind, text)?);
            Ok(())
        }
    }
}

/// A value that is left out is its type's zero.
fn scalar(owner: &Element, kind: &str, text: &str) -> Result<Property, Flaw> {
    let word = text.trim();
    let number = if word.is_empty() { "0" } else { word };
    let value = match kind {
        "bool" => Some(Property::Bool(
            word == "1" || word.eq_ignore_ascii_case("true"),
        )),
        "int" | "object" => number.parse().ok().map(Property::Int),
        "float" => number.parse().ok().map(Property::Float),
        "color" if word.is_empty() => Some(Property::Color(Color::TRANSPARENT)),
        "color" => parse_color(word).map(Property::Color),
        _ => Some(Property::Text(text.to_owned())),
    };
    value.ok_or_else(|| owner.flaw(format_args!("`{word}` is not a valid {kind}")))
}

/// JSON leaves the types of a class's members to the project file.
fn untyped(members: &Element, prefix: &str, into: &mut Properties) {
    for (name, text) in &members.attributes {
        into.set(&format!("{prefix}.{name}"), guess(text));
    }
    for inner in &members.children {
        untyped(inner, &format!("{prefix}.{}", inner.name), into);
    }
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
