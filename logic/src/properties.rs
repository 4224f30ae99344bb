//! Named values that a designer attaches to maps, tiles, objects and actors.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickreel_protocol::Color;

/// One property's value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number, or the id of a map's object.
    Int(i64),
    /// Any number.
    Float(f64),
    /// A colour.
    Color(Color),
    /// Text, or a file's name.
    Text(String),
}

/// Values by name. Clones share them until one is changed, so cloning allocates nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Option<Arc<BTreeMap<String, Property>>>);

impl Properties {
    /// The value called `name`. A member of a Tiled class is called `property.member`.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.as_ref()?.get(name)
    }

    /// Whether `name` is there and true.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Property::Bool(true))
    }

    /// A whole number.
    pub fn int(&self, name: &str) -> Option<i64> {
        if let Property::Int(value) = self.get(name)? {
            Some(*value)
        } else {
            None
        }
    }

    /// A number of either sort.
    pub fn float(&self, name: &str) -> Option<f32> {
        match *self.get(name)? {
            Property::Int(value) => Some(value as f32),
            Property::Float(value) => Some(value as f32),
            _ => None,
        }
    }

    /// Text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(value) = self.get(name)? {
            Some(value)
        } else {
            None
        }
    }

    /// Sets one value.
    pub fn set(&mut self, name: &str, value: Property) {
        let values = Arc::make_mut(self.0.get_or_insert_default());
        match values.get_mut(name) {
            Some(old) => *old = value,
            None => _ = values.insert(name.to_owned(), value),
        }
    }

    /// Sets all of `others`, as an instance's override its template's.
    pub fn extend(&mut self, others: &Self) {
        if self.0.is_none() {
            return self.clone_from(others);
        }
        for (name, value) in others.iter() {
            self.set(name, value.clone());
        }
    }

    /// Every value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0
            .iter()
            .flat_map(|values| values.iter())
            .map(|(name, value)| (name.as_str(), value))
    }
}
