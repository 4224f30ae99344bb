//! The parts in which two states differ.

use std::collections::HashMap;
use std::fmt;

use super::node::{MAX_DEPTH, Node, Shape};
use super::path::Path;
use super::step::Step;

/// How much of a value a change prints.
const SHOWN: usize = 100;

/// A part that differs, as small as can be named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change<'a> {
    /// Where it is.
    pub path: Path,
    /// What the first state has there.
    pub before: Option<Node<'a>>,
    /// What the second has.
    pub after: Option<Node<'a>>,
}

impl Change<'_> {
    /// Both values, cut short.
    pub fn sides(&self) -> [String; 2] {
        [self.before, self.after]
            .map(|side| side.map_or("nothing".into(), |node| node.brief(SHOWN)))
    }
}

impl fmt::Display for Change<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = self.sides();
        write!(f, "{}: {before} -> {after}", self.path)
    }
}

/// The first `limit` changes from `before` to `after`. The order of a map or set is not one.
pub fn changes<'a>(before: Node<'a>, after: Node<'a>, limit: usize) -> Vec<Change<'a>> {
    changes_but(before, after, limit, |_| false)
}

/// As [`changes`], without those from one `ignored` value to another.
pub fn changes_but<'a>(
    before: Node<'a>,
    after: Node<'a>,
    limit: usize,
    ignored: fn(Node<'_>) -> bool,
) -> Vec<Change<'a>> {
    let mut walk = Walk {
        ignored,
        path: Vec::new(),
        found: Vec::new(),
        limit,
    };
    walk.compare(Some(before), Some(after));
    walk.found
}

struct Walk<'a> {
    ignored: fn(Node<'_>) -> bool,
    path: Vec<Step>,
    found: Vec<Change<'a>>,
    limit: usize,
}

impl<'a> Walk<'a> {
    fn compare(&mut self, before: Option<Node<'a>>, after: Option<Node<'a>>) {
        if before == after || self.found.len() >= self.limit {
            return;
        }
        match before.zip(after) {
            Some((before, after)) if (self.ignored)(before) && (self.ignored)(after) => {}
            Some((before, after))
                if before.shape() != Shape::Plain
                    && before.shape() == after.shape()
                    && before.name() == after.name()
                    && self.path.len() < MAX_DEPTH =>
            {
                self.compare_parts(before, after)
            }
            _ => self.found.push(Change {
                path: Path(self.path.clone()),
                before,
                after,
            }),
        }
    }

    fn compare_parts(&mut self, before: Node<'a>, after: Node<'a>) {
        let old = before.parts();
        let new = after.parts();
        let aligned = old.iter().zip(&new).take_while(|(a, b)| a.step == b.step);
        let aligned = aligned.count();
        for (old, new) in old.iter().zip(&new).take(aligned) {
            self.enter(&old.step, Some(old.node), Some(new.node));
        }
        let mut added: HashMap<_, _> = new[aligned..]
            .iter()
            .map(|part| (&part.step, part.node))
            .collect();
        for part in &old[aligned..] {
            self.enter(&part.step, Some(part.node), added.remove(&part.step));
        }
        for part in &new[aligned..] {
            self.enter(&part.step, None, added.remove(&part.step));
        }
    }

    fn enter(&mut self, step: &Step, before: Option<Node<'a>>, after: Option<Node<'a>>) {
        if before != after {
            self.path.push(step.clone());
            self.compare(before, after);
            self.path.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(before: &str, after: &str) -> Vec<String> {
        let found = changes(Node::new(before), Node::new(after), 9);
        found.iter().map(Change::to_string).collect()
    }

    #[test]
    fn each_change_is_named_by_its_path() {
        assert_eq!(
            changed(
                "G { foes: [F { hp: 3 }], aim: None, bag: {1: a, 2: b} }",
                "G { foes: [F { hp: 2 }, F { hp: 9 }], aim: Some(1), bag: {3: c, 2: b} }"
            ),
            [
                "foes[0].hp: 3 -> 2",
                "foes[1]: nothing -> F { hp: 9 }",
                "aim: None -> Some(1)",
                "bag[1]: a -> nothing",
                "bag[3]: nothing -> c",
            ]
        );
    }

    #[test]
    fn the_order_of_a_map_is_no_change_but_that_of_a_list_is() {
        assert!(changed("{1: {a, b}, 2: {}}", "{2: {}, 1: {b, a}}").is_empty());
        assert!(changed("{S { x: {1, 2} }}", "{S { x: {2, 1} }}").is_empty());
        assert_eq!(changed("[a, b]", "[b, a]").len(), 2);
    }
}
