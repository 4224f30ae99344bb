//! XML and JSON read into one shape of tree, so that a format that has both forms has one reader.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::{AssetError, AssetPath};

/// How deeply XML elements may nest. JSON has serde's limit of 128.
const MAX_DEPTH: usize = 64;

/// An XML element or a JSON object. A JSON array gives a child for each item, named after its key.
#[derive(Clone, Debug, Default)]
pub(crate) struct Element {
    pub(crate) name: String,
    pub(crate) attributes: Vec<(String, String)>,
    pub(crate) children: Vec<Element>,
    /// XML text, or a JSON array's item if that is not an object.
    pub(crate) text: String,
    /// A JSON array of whole numbers named `data`, which may be too long for a child each.
    pub(crate) numbers: Vec<u32>,
    /// Where an XML element starts, in bytes.
    offset: Option<usize>,
}

/// What is wrong with an element.
#[derive(Debug)]
pub(crate) enum Flaw {
    Here {
        offset: Option<usize>,
        cause: String,
    },
    Elsewhere(AssetError),
}

/// A parsed file.
pub(crate) struct Document {
    pub(crate) path: AssetPath,
    pub(crate) root: Element,
    text: String,
}

impl Document {
    /// Parses XML or JSON, whichever `text` is.
    pub(crate) fn parse(path: &AssetPath, text: String) -> Result<Self, AssetError> {
        let root = if text.trim_start().starts_with('<') {
            from_xml(path, &text)?
        } else {
            from_json(path, &text)?
        };
        Ok(Self {
            path: path.clone(),
            root,
            text,
        })
    }

    /// Reads lines of the form `name key=value key="some value"`, each as a child of the root.
    pub(crate) fn from_lines(path: &AssetPath, text: String) -> Self {
        let (mut root, mut offset) = (Element::default(), 0);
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
    pub(crate) fn pinpoint(&self, flaw: Flaw) -> AssetError {
        match flaw {
            Flaw::Here {
                offset: Some(offset),
                cause,
            } => self.path.error_in(&self.text, offset, cause),
            _ => self.locate(flaw),
        }
    }

    /// Names this file, and the line if it is known, in a flaw found in it.
    pub(crate) fn locate(&self, flaw: Flaw) -> AssetError {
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
    pub(crate) fn error_in(
        &self,
        text: &str,
        offset: usize,
        cause: impl fmt::Display,
    ) -> AssetError {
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
    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    }

    pub(crate) fn children<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(crate) fn child(&self, name: &str) -> Option<&Self> {
        self.children(name).next()
    }

    pub(crate) fn get<T: FromStr>(&self, name: &str) -> Result<Option<T>, Flaw> {
        let parse = |text: &str| {
            text.trim()
                .parse()
                .map_err(|_| self.flaw(format_args!("`{text}` is not a valid {name}")))
        };
        self.attribute(name).map(parse).transpose()
    }

    pub(crate) fn need<T: FromStr>(&self, name: &str) -> Result<T, Flaw> {
        self.get(name)?
            .ok_or_else(|| self.flaw(format_args!("`{name}` is missing")))
    }

    /// A finite number, or `default` if there is none.
    pub(crate) fn number(&self, name: &str, default: f32) -> Result<f32, Flaw> {
        Some(self.get(name)?.unwrap_or(default))
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.flaw(format_args!("`{name}` must be finite")))
    }

    pub(crate) fn flag(&self, name: &str, default: bool) -> bool {
        self.attribute(name).map_or(default, |text| {
            text.trim() == "1" || text.trim().eq_ignore_ascii_case("true")
        })
    }

    pub(crate) fn flaw(&self, cause: impl fmt::Display) -> Flaw {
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

fn from_xml(path: &AssetPath, text: &str) -> Result<Element, AssetError> {
    let start = text.len() - text.trim_start().len();
    check_nesting(text)
        .map_err(|(offset, cause)| path.error(cause).at_line(line_at(text, offset)))?;
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let document =
        roxmltree::Document::parse_with_options(&text[start..], options).map_err(|error| {
            let (place, message) = (error.pos(), error.to_string());
            let cause = message.replace(&format!(" at {place}"), "");
            path.error(cause).at(
                place.row as usize + line_at(text, start) - 1,
                place.col as usize,
            )
        })?;
    Ok(convert(document.root_element(), start))
}

/// The parser recurses, so depth is measured first. Entities could hide it, and are refused.
fn check_nesting(text: &str) -> Result<(), (usize, String)> {
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let tag = &text[start..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")]
            .into_iter()
            .find(|(open, _)| tag.starts_with(open));
        at = start + 1;
        if let Some((_, close)) = skipped {
            at = tag.find(close).map_or(text.len(), |end| start + end + 1);
        } else if tag.starts_with("<!ENTITY") {
            return Err((start, "entity declarations are not supported".into()));
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with("<!") {
            let mut quote = None;
            let end = tag.bytes().position(|byte| {
                match (quote, byte) {
                    (None, b'"' | b'\'') => quote = Some(byte),
                    (Some(open), _) if open == byte => quote = None,
                    _ => {}
                }
                quote.is_none() && byte == b'>'
            });
            let Some(end) = end else { break };
            depth += usize::from(!tag[..end].ends_with('/'));
            at = start + end;
        }
        if depth > MAX_DEPTH {
            return Err((start, format!("elements nest more than {MAX_DEPTH} deep")));
        }
    }
    Ok(())
}

fn convert(node: roxmltree::Node<'_, '_>, base: usize) -> Element {
    Element {
        name: node.tag_name().name().to_owned(),
        attributes: node
            .attributes()
            .map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()))
            .collect(),
        children: node
            .children()
            .filter(|child| child.is_element())
            .map(|child| convert(child, base))
            .collect(),
        text: node
            .children()
            .filter(|child| child.is_text())
            .filter_map(|child| child.text())
            .collect(),
        numbers: Vec::new(),
        offset: Some(base + node.range().start),
    }
}

fn from_json(path: &AssetPath, text: &str) -> Result<Element, AssetError> {
    let (mut holder, mut input) = (Element::default(), serde_json::Deserializer::from_str(text));
    Member {
        parent: &mut holder,
        key: "",
        in_array: true,
    }
    .deserialize(&mut input)
    .and_then(|()| input.end())
    .map_err(|error| {
        let message = error.to_string();
        path.error(message.split(" at line ").next().unwrap_or_default())
            .at(error.line(), error.column())
    })?;
    Ok(holder.children.pop().unwrap_or_default())
}

/// Adds one JSON value to `parent`.
struct Member<'a> {
    parent: &'a mut Element,
    key: &'a str,
    in_array: bool,
}

impl Member<'_> {
    fn scalar<E>(self, value: impl ToString) -> Result<(), E> {
        let (name, text) = (self.key.to_owned(), value.to_string());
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

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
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
        if self.key == "data" {
            while let Some(number) = items.next_element()? {
                self.parent.numbers.push(number);
            }
        } else {
            while items
                .next_element_seed(Member {
                    parent: self.parent,
                    key: self.key,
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
                in_array: false,
            })?;
        }
        self.parent.children.push(element);
        Ok(())
    }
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
        assert!(error("\n<a>\n<b></a>").starts_with("f:3:4: expected 'b' tag"));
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
