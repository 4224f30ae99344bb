//! Where JSON's objects, arrays and values are written.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::{Attribute, Node};

const MAX_DEPTH: usize = 128;

pub(super) fn parse(text: &str) -> Option<Node> {
    serde_json::from_str::<IgnoredAny>(text).ok()?;
    let mut scanner = Scanner { text, at: 0 };
    (scanner.next()? == b'{').then(|| scanner.object("", 0))?
}

/// Walks text that is known to be JSON.
struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl Scanner<'_> {
    /// Goes on to the start of the next value or closing bracket.
    fn next(&mut self) -> Option<u8> {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|byte| !b" \t\r\n,:".contains(byte))?;
        Some(self.text.as_bytes()[self.at])
    }

    fn skip(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        let mut values =
            serde_json::Deserializer::from_str(&self.text[start..]).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        self.at += values.byte_offset();
        Some(start..self.at)
    }

    fn object(&mut self, name: &str, depth: usize) -> Option<Node> {
        let start = Some(self.at).filter(|_| depth < MAX_DEPTH)?;
        self.at += 1;
        let mut node = Node {
            name: name.into(),
            opening: self.at,
            ..Node::default()
        };
        while self.next()? != b'}' {
            let quoted = self.skip()?;
            let key: String = serde_json::from_str(&self.text[quoted.clone()]).ok()?;
            match self.next()? {
                b'{' => node.children.push(self.object(&key, depth + 1)?),
                b'[' => {
                    let whole = self.skip()?;
                    self.at = whole.start + 1;
                    while self.next()? == b'{' {
                        node.children.push(self.object(&key, depth + 1)?);
                    }
                    self.at = whole.end;
                    node.lists.push((key, whole.start + 1..whole.end - 1));
                }
                _ => {
                    let written = self.skip()?;
                    let raw = &self.text[written.clone()];
                    let value = serde_json::from_str(raw).unwrap_or_else(|_| raw.into());
                    node.attributes.push(Attribute {
                        key,
                        value,
                        whole: quoted.start..written.end,
                        written,
                    });
                }
            }
        }
        self.at += 1;
        Some(Node {
            span: start..self.at,
            ..node
        })
    }
}
