//! XML or JSON as a tree that knows where each of its parts is written, so that one can be changed alone.

mod change;
mod json;
mod xml;

use std::ops::Range;

use anyhow::{Context, Result};
use tickreel::asset::AssetPath;

use super::documents::Documents;
pub(super) use change::{Splice, Value};

#[derive(Clone, Default)]
pub(super) struct Tree {
    pub(super) text: String,
    pub(super) is_json: bool,
    pub(super) root: Node,
}

/// An element or an object. Each object of a JSON array is a child, named after the array.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub(super) name: String,
    pub(super) span: Range<usize>,
    attributes: Vec<Attribute>,
    pub(super) children: Vec<Node>,
    /// What lies between an element's tags. One that closes itself has none.
    pub(super) inner: Option<Range<usize>>,
    /// An object's arrays, each with what lies between its brackets.
    lists: Vec<(String, Range<usize>)>,
    /// Where a new attribute goes.
    opening: usize,
}

#[derive(Clone)]
struct Attribute {
    key: String,
    value: String,
    whole: Range<usize>,
    /// The value as it is written, with its quotes.
    written: Range<usize>,
}

impl Tree {
    pub(super) fn parse(text: String) -> Result<Self> {
        let is_json = !text.trim_start().starts_with('<');
        let root = if is_json {
            json::parse(&text)
        } else {
            xml::parse(&text)
        };
        Ok(Self {
            root: root.context("it is neither XML nor JSON")?,
            text,
            is_json,
        })
    }

    pub(super) fn open(documents: &mut Documents, file: &AssetPath) -> Result<Self> {
        Self::parse(documents.text(file)?).with_context(|| file.to_string())
    }

    /// Nodes that were copied, each as a tree of its own. Text of the other syntax, or of neither, has none.
    pub(super) fn pasted(&self, text: &str) -> Vec<Self> {
        let whole = if self.is_json {
            format!("{{\"all\":[{text}]}}")
        } else {
            format!("<all>{text}</all>")
        };
        let all = Self::parse(whole).unwrap_or_default();
        all.root
            .children
            .iter()
            .filter_map(|it| Self::parse(all.text[it.span.clone()].into()).ok())
            .collect()
    }

    pub(super) fn copied<'a>(&self, nodes: impl Iterator<Item = &'a Node>) -> String {
        Vec::from_iter(nodes.map(|it| &self.text[it.span.clone()])).join(if self.is_json {
            ",\n"
        } else {
            "\n"
        })
    }
}

impl Node {
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attribute(key).map(|it| it.value.as_str())
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.trim().parse().ok()
    }

    /// The children that XML calls one name and JSON the other.
    pub(super) fn all(&self, names: [&str; 2]) -> impl DoubleEndedIterator<Item = &Self> {
        self.children
            .iter()
            .filter(move |it| names.iter().any(|name| it.name.eq_ignore_ascii_case(name)))
    }

    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.children
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name))
    }

    /// What lies between the brackets of an array, or between the quotes of a value.
    pub(super) fn contents(&self, key: &str) -> Option<Range<usize>> {
        let quoted = self
            .attribute(key)
            .map(|it| it.written.start + 1..it.written.end - 1);
        self.lists
            .iter()
            .find(|it| it.0 == key)
            .map(|it| it.1.clone())
            .or(quoted)
    }

    fn attribute(&self, key: &str) -> Option<&Attribute> {
        self.attributes
            .iter()
            .find(|it| it.key.eq_ignore_ascii_case(key))
    }
}
