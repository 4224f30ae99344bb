//! XML and JSON read into one shape of tree, so that a format that has both forms has one reader.

mod json;
mod xml;

use std::fmt;
use std::str::FromStr;

pub use json::json_error;

use super::{AssetError, AssetPath};

/// An XML element or a JSON object. A JSON array gives a child for each item, named after its key.
#[derive(Clone, Debug, Default)]
pub struct Element {
    /// Its tag, or its key.
    pub name: String,
    /// Each key and value, in order.
    pub attributes: Vec<(String, String)>,
    /// The elements inside it.
    pub children: Vec<Element>,
    /// XML text, or a JSON array's item if that is not an object.
    pub text: String,
    /// The JSON array that [`Document::parse_packing`] was told of.
    pub numbers: Vec<u32>,
    /// Where an XML element starts, in bytes.
    offset: Option<usize>,
}

/// What is wrong with an element.
#[derive(Debug)]
pub enum Flaw {
    /// It is in this file.
    Here {
        /// Where, in bytes.
        offset: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// It is in a file that this one names.
    Elsewhere(AssetError),
}

/// A parsed file.
pub struct Document {
    /// Where it was read from.
    pub path: AssetPath,
    /// The outermost element.
    pub root: Element,
    text: String,
}

impl Document {
    /// Parses XML or JSON, whichever `text` is.
    pub fn parse(path: &AssetPath, text: String) -> Result<Self, AssetError> {
        Self::parse_packing(path, text, None)
    }

    /// As `parse`, where JSON arrays under `key` hold too many whole numbers for a child each.
    pub fn parse_packing(
        path: &AssetPath,
        text: String,
        key: Option<&str>,
    ) -> Result<Self, AssetError> {
        let root = if text.trim_start().starts_with('<') {
            xml::parse(path, &text)?
        } else {
            json::parse(path, &text, key)?
        };
        Ok(Self {
            path: path.clone(),
            root,
            text,
        })
    }

    /// Reads lines of the form `name key=value key="some value"`, each as a child of the root.
    pub fn from_lines(path: &AssetPath, text: String) -> Self {
        let mut root = Element::default();
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            let (name, mut rest) = line
                .trim()
                .split_once(char::is_whitespace)
                .unwrap_or_default();
            let mut element = Element {
                name: name.to_owned(),
                offset: Some(offset),
                ..Element::default()
            };
            while let Some((key, after)) = rest.split_once('=') {
                let value;
                (value, rest) = match after.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"'),
                    None => after.split_once(char::is_whitespace),
                }
                .unwrap_or((after, ""));
                element
                    .attributes
                    .push((key.trim().to_owned(), value.to_owned()));
            }
            root.children.push(element);
            offset += line.len();
        }
        Self {
            path: path.clone(),
            root,
            text,
        }
    }

    /// As [`locate`](Self::locate), with the column too.
    pub fn pinpoint(&self, flaw: Flaw) -> AssetError {
        match flaw {
            Flaw::Here {
                offset: Some(offset),
                cause,
            } => self.path.error_in(&self.text, offset, cause),
            _ => self.locate(flaw),
        }
    }

    /// Names this file, and the line if it is known, in a flaw found in it.
    pub fn locate(&self, flaw: Flaw) -> AssetError {
        match flaw {
            Flaw::Elsewhere(error) => error,
            Flaw::Here {
                offset: None,
                cause,
            } => self.path.error(cause),
            Flaw::Here {
                offset: Some(offset),
                cause,
            } => self.path.error(cause).at_line(line_at(&self.text, offset)),
        }
    }
}

impl AssetPath {
    /// An error at the line and column of byte `offset` of this file's `text`.
    #[doc(hidden)]
    pub fn error_in(&self, text: &str, offset: usize, cause: impl fmt::Display) -> AssetError {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        self.error(cause).at(line_at(text, offset), column)
    }
}

impl From<AssetError> for Flaw {
    fn from(error: AssetError) -> Self {
        Self::Elsewhere(error)
    }
}

impl Element {
    /// An attribute's text.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    }

    /// The children of one name.
    pub fn children<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The first child of one name.
    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children(name).next()
    }

    /// An attribute's value, if it is there.
    pub fn get<T: FromStr>(&self, name: &str) -> Result<Option<T>, Flaw> {
        let parse = |text: &str| {
            text.trim()
                .parse()
                .map_err(|_| self.flaw(format_args!("`{text}` is not a valid {name}")))
        };
        self.attribute(name).map(parse).transpose()
    }

    /// The value of an attribute that must be there.
    pub fn need<T: FromStr>(&self, name: &str) -> Result<T, Flaw> {
        self.get(name)?
            .ok_or_else(|| self.flaw(format_args!("`{name}` is missing")))
    }

    /// A finite number, or `default` if there is none.
    pub fn number(&self, name: &str, default: f32) -> Result<f32, Flaw> {
        Some(self.get(name)?.unwrap_or(default))
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.flaw(format_args!("`{name}` must be finite")))
    }

    /// Whether an attribute is `1` or `true`, or `default` if there is none.
    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.attribute(name).map_or(default, |text| {
            text.trim() == "1" || text.trim().eq_ignore_ascii_case("true")
        })
    }

    /// A flaw in this element.
    pub fn flaw(&self, cause: impl fmt::Display) -> Flaw {
        let cause = match self.attribute("name").filter(|name| !name.is_empty()) {
            Some(name) => format!("{} `{name}`: {cause}", self.name),
            None if self.name.is_empty() => cause.to_string(),
            None => format!("{}: {cause}", self.name),
        };
        Flaw::Here {
            offset: self.offset,
            cause,
        }
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
        + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        Document::parse(&AssetPath::new("f").unwrap(), text.into())
            .err()
            .unwrap()
            .to_string()
    }

    #[test]
    fn broken_files_name_their_line() {
        assert_eq!(error("{\n\"a\": [1,,]}"), "f:2:9: expected value");
        assert!(error("\n<a>\n<b></a>").starts_with("f:3:4: ill-formed document: expected `</b>`"));
        assert_eq!(error("<a>\n <b>"), "f:2:2: `b` is never closed");
        for broken in [
            "<a/><b/>",
            "<a/>b",
            "<!-- -->",
            "<a b=1/>",
            "<a b='' b=''/>",
            "<a>&b;</a>",
            "</a>",
        ] {
            assert!(error(broken).starts_with("f:1:"), "{broken}");
        }
    }

    #[test]
    fn xml_text_and_attributes_are_unescaped() {
        let text = "\n<?xml version='1.0'?><!DOCTYPE a SYSTEM 'a.dtd'>\
            <x:a xmlns:x='x' x:b='&lt;\n'>&#65;<!-- -->&amp;<c/><![CDATA[<>]]></x:a>";
        let root = Document::parse(&AssetPath::new("f").unwrap(), text.into())
            .unwrap()
            .root;
        assert_eq!([root.name, root.text], ["a", "A&<>"]);
        assert_eq!(root.attributes, [("b".into(), "< ".into())]);
    }

    #[test]
    fn deep_nesting_is_refused_before_it_can_overflow_the_stack() {
        for opening in ["<a>", "<a b='/>'>", "<a><!-- </a> -->"] {
            assert_eq!(
                error(&opening.repeat(200_000)),
                "f:1: elements nest more than 64 deep"
            );
        }
        assert!(error(&"[".repeat(200_000)).contains("recursion limit"));
    }
}
