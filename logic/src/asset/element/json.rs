//! JSON as elements.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::Element;
use crate::asset::{AssetError, AssetPath};

pub(super) fn parse(
    path: &AssetPath,
    text: &str,
    packed: Option<&str>,
) -> Result<Element, AssetError> {
    let mut holder = Element::default();
    let mut input = serde_json::Deserializer::from_str(text);
    Member {
        parent: &mut holder,
        key: "",
        packed,
        in_array: true,
    }
    .deserialize(&mut input)
    .and_then(|()| input.end())
    .map_err(|error| json_error(path, &error))?;
    Ok(holder.children.pop().unwrap_or_default())
}

/// serde's error, with its place given in the usual way and so not again after the cause.
pub fn json_error(path: &AssetPath, error: &serde_json::Error) -> AssetError {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    path.error(message.strip_suffix(&place).unwrap_or(&message))
        .at(error.line(), error.column())
}

/// Adds one JSON value to `parent`.
struct Member<'a> {
    parent: &'a mut Element,
    key: &'a str,
    in_array: bool,
    /// The key whose arrays go in [`Element::numbers`].
    packed: Option<&'a str>,
}

impl Member<'_> {
    fn scalar<E>(self, value: impl ToString) -> Result<(), E> {
        let name = self.key.to_owned();
        let text = value.to_string();
        if self.in_array {
            self.parent.children.push(Element {
                name,
                text,
                ..Element::default()
            });
        } else {
            self.parent.attributes.push((name, text));
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Member<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Member<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    /// In an array, `null` holds a place.
    fn visit_unit<E>(self) -> Result<(), E> {
        if self.in_array {
            self.scalar("")
        } else {
            Ok(())
        }
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if Some(self.key) == self.packed {
            while let Some(number) = items.next_element()? {
                self.parent.numbers.push(number);
            }
        } else {
            while items
                .next_element_seed(Member {
                    parent: self.parent,
                    key: self.key,
                    packed: self.packed,
                    in_array: true,
                })?
                .is_some()
            {}
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut element = Element {
            name: self.key.to_owned(),
            ..Element::default()
        };
        while let Some(key) = members.next_key::<String>()? {
            members.next_value_seed(Member {
                parent: &mut element,
                key: &key,
                packed: self.packed,
                in_array: false,
            })?;
        }
        self.parent.children.push(element);
        Ok(())
    }
}
