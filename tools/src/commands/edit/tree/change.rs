//! Changing one part of a tree's text, in the style of what is round it.

use std::ops::Range;

use anyhow::Result;
use tickreel::asset::AssetPath;

use super::{Node, Tree};
use crate::commands::edit::documents::Documents;

#[derive(Clone)]
pub(in crate::commands::edit) enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

/// New text for a range. With none, the range goes with the space or comma that parted it from the rest.
pub(in crate::commands::edit) struct Splice(
    pub(in crate::commands::edit) Range<usize>,
    pub(in crate::commands::edit) Option<String>,
);

impl Tree {
    /// The text with splices that do not overlap.
    pub(in crate::commands::edit) fn spliced(
        &self,
        splices: impl IntoIterator<Item = Splice>,
    ) -> String {
        let mut splices = Vec::from_iter(splices);
        splices.sort_by_key(|it| (it.0.start, it.0.end));
        let mut text = String::with_capacity(self.text.len());
        let mut done = 0;
        for Splice(range, new) in splices {
            text += &self.text[done..range.start.max(done)];
            done = range.end.max(done);
            if let Some(new) = new {
                text += &new;
                continue;
            }
            let kept = text.trim_end();
            let rest = self.text[done..].trim_start();
            match (
                kept.strip_suffix(',').filter(|_| self.is_json),
                rest.strip_prefix(',').filter(|_| self.is_json),
            ) {
                (Some(before), _) => text.truncate(before.len()),
                (None, Some(after)) => done = self.text.len() - after.trim_start().len(),
                (None, None) => text.truncate(kept.len()),
            }
        }
        text + &self.text[done..]
    }

    pub(in crate::commands::edit) fn commit(
        &self,
        documents: &mut Documents,
        file: &AssetPath,
        splices: Vec<Splice>,
    ) -> Result<()> {
        if splices.is_empty() {
            Ok(())
        } else {
            documents.set_text(file, &self.spliced(splices))
        }
    }

    /// A number that has not changed keeps its spelling.
    pub(in crate::commands::edit) fn set(&self, node: &Node, key: &str, value: &Value) -> Splice {
        let is_same = matches!(*value, Value::Number(new) if node.number(key) == Some(new));
        match node.attribute(key) {
            Some(old) if is_same => Splice(
                old.written.clone(),
                Some(self.text[old.written.clone()].into()),
            ),
            Some(old) => Splice(old.written.clone(), Some(self.write(value))),
            None => self.add_member(node, key, &self.write(value)),
        }
    }

    pub(in crate::commands::edit) fn unset(&self, node: &Node, key: &str) -> Option<Splice> {
        node.attribute(key)
            .map(|old| Splice(old.whole.clone(), None))
    }

    pub(in crate::commands::edit) fn remove(&self, node: &Node) -> Splice {
        Splice(node.span.clone(), None)
    }

    /// The text of a new node. In XML, `inner` is its contents, and in JSON more of its members.
    pub(in crate::commands::edit) fn node(
        &self,
        name: &str,
        attributes: &[(&str, Value)],
        inner: &str,
    ) -> String {
        let each = attributes
            .iter()
            .map(|(key, value)| (key, self.write(value)));
        if self.is_json {
            let members = each
                .map(|(key, value)| format!("\"{key}\":{value}"))
                .chain((!inner.is_empty()).then(|| inner.into()));
            return format!("{{{}}}", Vec::from_iter(members).join(", "));
        }
        let head = String::from_iter(each.map(|(key, value)| format!(" {key}={value}")));
        if inner.is_empty() {
            format!("<{name}{head}/>")
        } else {
            format!("<{name}{head}>{inner}</{name}>")
        }
    }

    /// Adds nodes after a parent's other children. In JSON they go in its array `list`.
    pub(in crate::commands::edit) fn append(
        &self,
        parent: &Node,
        list: &str,
        nodes: &[String],
    ) -> Splice {
        let last = parent
            .children
            .iter()
            .rfind(|it| !self.is_json || it.name == list);
        let outer = self.line_of(parent);
        let line = last.map_or(format!("{outer} "), |it| self.line_of(it));
        let comma = if self.is_json { "," } else { "" };
        let all = line.clone() + &nodes.join(&format!("{comma}{line}"));
        let insert = |at: usize, text| Splice(at..at, Some(text));
        match (
            last,
            if self.is_json {
                parent.contents(list)
            } else {
                parent.inner.clone()
            },
        ) {
            (Some(last), _) => insert(last.span.end, format!("{comma}{all}")),
            (None, Some(inner)) if self.text[inner.clone()].contains('\n') => {
                insert(inner.start, all)
            }
            (None, Some(inner)) => insert(inner.start, all + &outer),
            (None, None) if self.is_json => {
                self.add_member(parent, list, &format!("[{}]", nodes.join(", ")))
            }
            (None, None) => Splice(
                parent.opening..parent.span.end,
                Some(format!(">{all}{outer}</{}>", parent.name)),
            ),
        }
    }

    /// Adds nodes to a list for which XML has an element of its own.
    pub(in crate::commands::edit) fn append_within(
        &self,
        parent: &Node,
        list: &str,
        nodes: &[String],
    ) -> Splice {
        match parent.child(list) {
            _ if self.is_json => self.append(parent, list, nodes),
            Some(holder) => self.append(holder, list, nodes),
            None => self.append(parent, list, &[self.node(list, &[], &nodes.concat())]),
        }
    }

    pub(in crate::commands::edit) fn insert_before(&self, next: &Node, node: &str) -> Splice {
        let comma = if self.is_json { "," } else { "" };
        Splice(
            next.span.start..next.span.start,
            Some(format!("{node}{comma}{}", self.line_of(next))),
        )
    }

    pub(in crate::commands::edit) fn swap(&self, a: &Node, b: &Node) -> Vec<Splice> {
        [(a, b), (b, a)]
            .map(|(old, new)| Splice(old.span.clone(), Some(self.text[new.span.clone()].into())))
            .into()
    }

    pub(in crate::commands::edit) fn line_end(&self) -> &'static str {
        if self
            .text
            .split('\n')
            .next()
            .is_some_and(|it| it.ends_with('\r'))
        {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// A line end, and the indent of the line that a node starts on.
    fn line_of(&self, node: &Node) -> String {
        let line = self.text[..node.span.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        format!(
            "{}{}",
            self.line_end(),
            &line[..line.len() - line.trim_start().len()]
        )
    }

    fn add_member(&self, node: &Node, key: &str, value: &str) -> Splice {
        let text = match self.text[node.opening..].trim_start().starts_with('}') {
            _ if !self.is_json => format!(" {key}={value}"),
            true => format!("\"{key}\":{value}"),
            false => format!("\"{key}\":{value},"),
        };
        Splice(node.opening..node.opening, Some(text))
    }

    fn write(&self, value: &Value) -> String {
        let plain = match value {
            Value::Text(text) if self.is_json => {
                return serde_json::Value::from(text.as_str()).to_string();
            }
            Value::Text(text) => quick_xml::escape::escape(text).replace('\n', "&#10;"),
            Value::Number(number) => ((number * 1e6).round() / 1e6 + 0.0).to_string(),
            // Tiled reads only digits, and a scene only words.
            Value::Flag(flag) if self.is_json || self.root.name.eq_ignore_ascii_case("scene") => {
                flag.to_string()
            }
            Value::Flag(flag) => u8::from(*flag).to_string(),
        };
        if self.is_json {
            plain
        } else {
            format!("\"{plain}\"")
        }
    }
}
