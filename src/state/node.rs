//! One value in `Debug`'s notation. It is split into parts only when they are asked for.

use std::fmt::{self, Write};

use super::step::{Step, write_plain};

/// Values nested deeper than this are treated as plain text.
pub(super) const MAX_DEPTH: usize = 100;
/// Structs whose first field is what a user has in mind.
const WRAPPERS: [&str; 6] = ["Cell", "RefCell", "Mutex", "RwLock", "Shell", "Screens"];
/// A value longer than this is printed over several lines.
const WIDTH: usize = 80;

/// A value as `{:?}` prints it. Text that follows no convention is a value with no parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node<'a>(&'a str);

/// How a value holds its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It has none.
    Plain,
    /// `Name { field: value }`
    Struct,
    /// `Name(value)` or `(value, value)`
    Tuple,
    /// `[value, value]`
    List,
    /// `{key: value}` or `{value, value}`, whose order means nothing.
    Unordered,
}

/// A field, item or entry of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    /// What leads to it.
    pub step: Step,
    /// Its value.
    pub node: Node<'a>,
}

/// A value's pieces, before its contents are split.
struct Brackets<'a> {
    shape: Shape,
    name: &'a str,
    inside: &'a str,
}

impl<'a> Node<'a> {
    /// The value that `text` shows.
    pub fn new(text: &'a str) -> Self {
        Self(text.trim())
    }

    /// As it was printed.
    pub fn text(self) -> &'a str {
        self.0
    }

    /// How it holds its parts.
    pub fn shape(self) -> Shape {
        self.brackets().map_or(Shape::Plain, |found| found.shape)
    }

    /// The name of its type or variant, or all of a plain value.
    pub fn name(self) -> &'a str {
        self.brackets().map_or(self.0, |found| found.name)
    }

    /// Its parts. Those of a map or set are sorted.
    pub fn parts(self) -> Vec<Part<'a>> {
        self.parts_at(0)
    }

    /// Its text, cut to about `length` bytes and safe to print.
    pub fn brief(self, length: usize) -> String {
        let mut text = String::new();
        let end = self.0.floor_char_boundary(length);
        _ = write_plain(&mut text, &self.0[..end]);
        if end < self.0.len() {
            text.push('…');
        }
        text
    }

    /// What a wrapper such as `Some(x)`, `Score(x)` or `Cell { value: x }` holds.
    pub fn wrapped(self) -> Option<Self> {
        let Brackets {
            shape,
            name,
            inside,
        } = self.brackets()?;
        let mut items = split(inside, b',');
        let first = items.next()?;
        match shape {
            Shape::Tuple if items.next().is_none() => Some(Self(first)),
            Shape::Struct if WRAPPERS.contains(&name) => Some(Self(split_key(first)?.1)),
            _ => None,
        }
    }

    /// The value inside all of its wrappers.
    pub fn innermost(self) -> Self {
        let layers = std::iter::successors(Some(self), |node| node.wrapped());
        layers.take(MAX_DEPTH).last().unwrap_or(self)
    }

    fn parts_at(self, depth: usize) -> Vec<Part<'a>> {
        let Some(Brackets {
            shape,
            name,
            inside,
        }) = self.brackets()
        else {
            return Vec::new();
        };
        let is_vector = ["Vec2", "Vec3", "Vec3A", "Vec4", "Quat"]
            .iter()
            .any(|vector| name.ends_with(vector));
        let mut parts = Vec::new();
        for (index, item) in split(inside, b',').enumerate() {
            let keyed = matches!(shape, Shape::Struct | Shape::Unordered)
                .then(|| split_key(item))
                .flatten();
            let step = match (shape, keyed) {
                (Shape::Struct, None) if item == ".." => continue,
                (Shape::Struct, Some((key, _))) => Step::Field(key.into()),
                (Shape::Unordered, _) => {
                    let key = keyed.map_or(item, |(key, _)| key);
                    Step::Key(Self(key).sorted_text(depth + 1))
                }
                (Shape::Tuple, _) if is_vector && index < 4 => {
                    Step::Field("xyzw"[index..=index].into())
                }
                (Shape::Tuple, _) => Step::Field(index.to_string()),
                _ => Step::Index(index),
            };
            let node = Self(keyed.map_or(item, |(_, value)| value));
            parts.push(Part { step, node });
        }
        if shape == Shape::Unordered {
            parts.sort_by(|a, b| a.step.cmp(&b.step));
        }
        parts
    }

    /// Its text, with every map and set inside it in order.
    fn sorted_text(self, depth: usize) -> String {
        let Some(Brackets { shape, inside, .. }) = self.brackets() else {
            return self.0.into();
        };
        if depth > MAX_DEPTH || shape != Shape::Unordered && !inside.contains('{') {
            return self.0.into();
        }
        let sorted = |text| Self(text).sorted_text(depth + 1);
        let mut items: Vec<_> = split(inside, b',')
            .map(|item| match split_key(item) {
                Some((key, value)) => format!("{}: {}", sorted(key), sorted(value)),
                None => sorted(item),
            })
            .collect();
        if shape == Shape::Unordered {
            items.sort();
        }
        let (open, close) = self.ends();
        let space = if shape == Shape::Struct { " " } else { "" };
        format!("{open}{space}{}{space}{close}", items.join(", "))
    }

    /// The text up to its opening bracket, and its closing one. It must have them.
    fn ends(self) -> (&'a str, &'a str) {
        let open = self.0.find(['{', '(', '[']).unwrap_or_default();
        (&self.0[..=open], &self.0[self.0.len() - 1..])
    }

    fn brackets(self) -> Option<Brackets<'a>> {
        let in_name = |next: char| next.is_alphanumeric() || "_:<> ".contains(next);
        let open = self.0.find(|next| !in_name(next))?;
        let name = self.0[..open].trim_end();
        let shape = match (self.0.as_bytes()[open], self.0.bytes().last()?) {
            (b'{', b'}') if name.is_empty() => Shape::Unordered,
            (b'{', b'}') => Shape::Struct,
            (b'(', b')') => Shape::Tuple,
            (b'[', b']') => Shape::List,
            _ => return None,
        };
        let inside = &self.0[open + 1..self.0.len() - 1];
        Some(Brackets {
            shape,
            name,
            inside,
        })
    }

    fn write(self, out: &mut impl Write, depth: usize) -> fmt::Result {
        let shape = self.shape();
        if shape == Shape::Plain || depth > MAX_DEPTH || self.0.len() + 2 * depth <= WIDTH {
            return write_plain(out, &self.sorted_text(depth));
        }
        let (open, close) = self.ends();
        out.write_str(open)?;
        let parts = self.parts_at(depth);
        // Short items, such as numbers, share lines.
        let flows = shape == Shape::List && parts.iter().all(|part| part.node.0.len() <= 12);
        let mut column = WIDTH;
        for Part { step, node } in parts {
            if flows && column + node.0.len() < WIDTH {
                out.write_char(' ')?;
            } else {
                column = 2 * depth + 2;
                write!(out, "\n{:column$}", "")?;
            }
            column += node.0.len() + 2;
            match step {
                Step::Field(key) if shape == Shape::Struct => write_key(out, &key)?,
                Step::Key(key) if key != node.sorted_text(depth) => write_key(out, &key)?,
                _ => {}
            }
            node.write(out, depth + 1)?;
            out.write_char(',')?;
        }
        write!(out, "\n{:indent$}{close}", "", indent = 2 * depth)
    }
}

/// Prints it over as many lines as it needs, with maps in order.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

fn write_key(out: &mut impl Write, key: &str) -> fmt::Result {
    write_plain(out, key)?;
    out.write_str(": ")
}

/// The pieces between the `separator`s that lie outside all brackets and quotes.
fn split(mut text: &str, separator: u8) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = find_outside(text, separator).unwrap_or(text.len());
        let piece = text[..end].trim();
        let last = end == text.len();
        text = text.get(end + 1..).unwrap_or_default();
        (!last || !piece.is_empty()).then_some(piece)
    })
}

fn split_key(item: &str) -> Option<(&str, &str)> {
    let colon = find_outside(item, b':')?;
    Some((item[..colon].trim_end(), item[colon + 1..].trim_start()))
}

/// The first `wanted` outside all brackets and quotes. Of colons, only one before a space counts.
pub(super) fn find_outside(text: &str, wanted: u8) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut depth = 0_usize;
    let mut at = 0;
    while at < bytes.len() {
        let byte = bytes[at];
        if byte == wanted && depth == 0 && (byte != b':' || bytes.get(at + 1) == Some(&b' ')) {
            return Some(at);
        }
        match byte {
            b'{' | b'(' | b'[' => depth += 1,
            b'}' | b')' | b']' => depth = depth.saturating_sub(1),
            b'"' => {
                at += 1;
                while at < bytes.len() && bytes[at] != b'"' {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
            }
            // Only a character of one byte could be taken for punctuation.
            b'\'' if bytes.get(at + 1) == Some(&b'\\') => at += 3,
            b'\'' if bytes.get(at + 2) == Some(&b'\'') => at += 2,
            _ => {}
        }
        at += 1;
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::state::changes;

    fn parts(text: &str) -> Vec<String> {
        let parts = Node::new(text).parts().into_iter();
        parts
            .map(|part| format!("{}={}", part.step, part.node.text()))
            .collect()
    }

    #[test]
    fn each_shape_splits_into_its_parts() {
        assert_eq!(
            parts("A { b: [1, 2], c: D(3), .. }"),
            [".b=[1, 2]", ".c=D(3)"]
        );
        assert_eq!(parts("Vec2(1.0, -2.0)"), [".x=1.0", ".y=-2.0"]);
        assert_eq!(parts("(a::B,)"), [".0=a::B"]);
        assert_eq!(parts("{2: b, 1: a}"), ["[1]=a", "[2]=b"]);
        assert_eq!(parts("[\n    1,\n    2,\n]"), ["[0]=1", "[1]=2"]);
        assert!(parts("0.5..1.0").is_empty() && parts("[]").is_empty());
    }

    #[test]
    fn a_long_value_prints_on_indented_lines_with_its_maps_in_order() {
        let text = format!("A {{ names: {{2, 1}}, cells: {:?} }}", [1000; 16]);
        let row = |count| vec!["1000,"; count].join(" ");
        let expected = format!(
            "A {{\n  names: {{1, 2}},\n  cells: [\n    {}\n    {}\n  ],\n}}",
            row(12),
            row(4)
        );
        assert_eq!(Node::new(&text).to_string(), expected);
    }

    #[test]
    fn nesting_without_end_does_not_overflow_the_stack() {
        let nested = |leaf| format!("{}{leaf}{}", "[".repeat(2000), "]".repeat(2000));
        let [left, right] = [1, 2].map(nested);
        assert!(Node::new(&left).to_string().contains('1'));
        assert_eq!(changes(Node::new(&left), Node::new(&right), 9).len(), 1);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn punctuation_inside_text_splits_nothing(items: Vec<(String, char)>, mark in "[,:'\"\\\\{(\\]]") {
            let mark = mark.chars().next().unwrap();
            let items: Vec<_> = items.into_iter().map(|(text, next)| (mark, text, next)).collect();
            let text = format!("{items:?}");
            let found: Vec<_> = Node::new(&text).parts().iter().map(|part| part.node.text()).collect();
            prop_assert_eq!(found, items.iter().map(|item| format!("{item:?}")).collect::<Vec<_>>());
        }

        #[test]
        fn any_text_prints_without_a_control_character(text in "[aé,: '\"\\\\{}()\\[\\]\x1b]{0,120}") {
            prop_assert!(!Node::new(&text).to_string().contains('\x1b'));
        }
    }
}
