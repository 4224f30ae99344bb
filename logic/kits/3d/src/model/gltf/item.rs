//! A place in a glTF file's JSON, which its errors name.

use std::fmt::Display;

use serde_json::Value;
use tickreel_logic::asset::{AssetError, AssetPath};

use super::Result;
use crate::lines::MAX_NUMBER;

#[derive(Clone)]
pub(super) struct Item<'a> {
    pub(super) path: &'a AssetPath,
    root: &'a Value,
    value: &'a Value,
    place: String,
}

impl<'a> Item<'a> {
    pub(super) fn root(path: &'a AssetPath, root: &'a Value) -> Self {
        Self {
            path,
            root,
            value: root,
            place: String::new(),
        }
    }

    pub(super) fn error(&self, cause: impl Display) -> AssetError {
        match self.place.trim_start_matches('.') {
            "" => self.path.error(cause),
            place => self.path.error(format_args!("{place}: {cause}")),
        }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        !self.value[key].is_null()
    }

    /// The object under `key`, which is empty if there is none.
    pub(super) fn child(&self, key: &str) -> Self {
        Self {
            value: &self.value[key],
            place: format!("{}.{key}", self.place),
            ..*self
        }
    }

    pub(super) fn extension(&self, name: &str) -> Self {
        self.child("extensions").child(name)
    }

    pub(super) fn value(&self) -> &'a Value {
        self.value
    }

    pub(super) fn array(&self, key: &str) -> &'a [Value] {
        self.value[key].as_array().map_or(&[], Vec::as_slice)
    }

    pub(super) fn element(&self, key: &str, index: usize) -> Self {
        Self {
            value: &self.value[key][index],
            place: format!("{}.{key}[{index}]", self.place),
            ..*self
        }
    }

    pub(super) fn list(&self, key: &str) -> impl ExactSizeIterator<Item = Self> {
        (0..self.array(key).len()).map(move |index| self.element(key, index))
    }

    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.value[key].as_str()
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        self.value[key] == true
    }

    pub(super) fn count(&self, key: &str) -> Result<Option<usize>> {
        self.has(key)
            .then(|| self.whole(key, &self.value[key]))
            .transpose()
    }

    pub(super) fn required(&self, key: &str) -> Result<usize> {
        self.count(key)?.ok_or_else(|| self.missing(key))
    }

    pub(super) fn missing(&self, key: &str) -> AssetError {
        self.error(format_args!("`{key}` is missing"))
    }

    pub(super) fn float(&self, key: &str, default: f32) -> Result<f32> {
        if self.has(key) {
            self.number(key, &self.value[key])
        } else {
            Ok(default)
        }
    }

    pub(super) fn numbers(&self, key: &str) -> Result<Vec<f32>> {
        self.array(key)
            .iter()
            .map(|value| self.number(key, value))
            .collect()
    }

    pub(super) fn floats<const N: usize>(&self, key: &str, default: [f32; N]) -> Result<[f32; N]> {
        if !self.has(key) {
            return Ok(default);
        }
        self.numbers(key)?
            .try_into()
            .map_err(|_| self.error(format_args!("`{key}` must hold {N} numbers")))
    }

    /// The index under `key`, which must lie within the file's `table`.
    pub(super) fn link(&self, key: &str, table: &str) -> Result<Option<usize>> {
        self.has(key)
            .then(|| self.index(key, &self.value[key], table))
            .transpose()
    }

    pub(super) fn links(&self, key: &str, table: &str) -> Result<Vec<usize>> {
        self.array(key)
            .iter()
            .map(|value| self.index(key, value, table))
            .collect()
    }

    /// The entry of the file's `table` that `key` names.
    pub(super) fn follow(&self, key: &str, table: &str) -> Result<Option<Self>> {
        Ok(self
            .link(key, table)?
            .map(|index| Self::root(self.path, self.root).element(table, index)))
    }

    fn index(&self, key: &str, value: &Value, table: &str) -> Result<usize> {
        let index = self.whole(key, value)?;
        let count = self.root[table].as_array().map_or(0, Vec::len);
        (index < count).then_some(index).ok_or_else(|| {
            self.error(format_args!(
                "`{key}` {index} is out of range: there are {count} {table}"
            ))
        })
    }

    fn whole(&self, key: &str, value: &Value) -> Result<usize> {
        let whole = value
            .as_f64()
            .filter(|&number| f64::from(number as u32) == number);
        whole.map(|number| number as usize).ok_or_else(|| {
            self.error(format_args!(
                "`{key}` must be a whole number from 0 to {}",
                u32::MAX
            ))
        })
    }

    fn number(&self, key: &str, value: &Value) -> Result<f32> {
        let number = value
            .as_f64()
            .map(|number| number as f32)
            .filter(|number| number.abs() <= MAX_NUMBER);
        number.ok_or_else(|| {
            self.error(format_args!(
                "`{key}` takes only numbers within ±{MAX_NUMBER:e}"
            ))
        })
    }
}
