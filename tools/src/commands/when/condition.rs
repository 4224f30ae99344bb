//! A condition on a state, and whether it holds.

use std::cmp::Ordering;

use anyhow::{Result, bail};
use tickreel::internal::state::{Node, Path, State, changes};

#[derive(Debug)]
pub(super) enum Condition {
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    /// A path that stands alone, and leads to a bool.
    Flag(Path),
    Compare(Operand, Relation, Operand),
}

#[derive(Debug)]
pub(super) enum Operand {
    Path(Path),
    /// The number of parts, or of bytes in a text.
    Length(Path),
    /// A value, written as `Debug` would print it.
    Literal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Condition {
    /// A comparison holds if it does for any of the values that its paths lead to, so one with a
    /// path that leads nowhere does not.
    pub(super) fn holds(&self, state: &State) -> Result<bool> {
        match self {
            Self::Any(terms) | Self::All(terms) => {
                let decisive = matches!(self, Self::Any(_));
                for term in terms {
                    if term.holds(state)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            Self::Not(term) => Ok(!term.holds(state)?),
            Self::Flag(path) => {
                for (path, node) in state.find(path).unwrap_or_default() {
                    match node.innermost().text() {
                        "true" => return Ok(true),
                        "false" | "None" => {}
                        _ => bail!(
                            "`{path}` is {}, and not true or false; compare it with something",
                            node.brief(60)
                        ),
                    }
                }
                Ok(false)
            }
            Self::Compare(left, relation, right) => {
                let rights = right.values(state);
                for left in left.values(state) {
                    for right in &rights {
                        if relation.holds(Node::new(&left), Node::new(right))? {
                            return Ok(true);
                        }
                    }
                }
                Ok(false)
            }
        }
    }

    pub(super) fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Any(terms) | Self::All(terms) => terms.iter().flat_map(Self::paths).collect(),
            Self::Not(term) => term.paths(),
            Self::Flag(path) => vec![path],
            Self::Compare(left, _, right) => left.path().into_iter().chain(right.path()).collect(),
        }
    }

    /// What its paths lead to, for a person to read.
    pub(super) fn values(&self, state: &State) -> Vec<String> {
        let found = self
            .paths()
            .into_iter()
            .flat_map(|path| state.find(path).unwrap_or_default());
        let mut values: Vec<_> = found
            .map(|(path, node)| format!("{path}: {}", node.brief(60)))
            .collect();
        values.dedup();
        values.truncate(12);
        values
    }
}

impl Operand {
    fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) | Self::Length(path) => Some(path),
            Self::Literal(_) => None,
        }
    }

    fn values(&self, state: &State) -> Vec<String> {
        let nodes = |path| {
            state
                .find(path)
                .unwrap_or_default()
                .into_iter()
                .map(|found| found.1)
        };
        let length = |node: Node<'_>| match node.text().strip_prefix('"') {
            Some(text) => text.len().saturating_sub(1),
            None => node.parts().len(),
        };
        match self {
            Self::Path(path) => nodes(path).map(|node| node.text().into()).collect(),
            Self::Length(path) => nodes(path)
                .map(|node| length(node.innermost()).to_string())
                .collect(),
            Self::Literal(text) => vec![text.clone()],
        }
    }
}

impl Relation {
    fn holds(self, left: Node<'_>, right: Node<'_>) -> Result<bool> {
        let [a, b] = [left, right].map(|node| node.innermost().text());
        let order = if let (Ok(a), Ok(b)) = (a.parse::<i128>(), b.parse::<i128>()) {
            Some(a.cmp(&b))
        } else if let (Ok(a), Ok(b)) = (a.parse::<f64>(), b.parse::<f64>()) {
            // So that `== NaN` finds one.
            a.partial_cmp(&b)
                .or((a.is_nan() && b.is_nan()).then_some(Ordering::Equal))
        } else if matches!(self, Self::Equal | Self::Unequal) {
            are_alike(left, right).then_some(Ordering::Equal)
        } else if a == "None" || b == "None" {
            None
        } else {
            bail!(
                "only numbers can be put in order, and not {} and {}",
                left.brief(60),
                right.brief(60)
            );
        };
        Ok(match self {
            Self::Equal => order.is_some_and(Ordering::is_eq),
            Self::Unequal => order.is_none_or(Ordering::is_ne),
            Self::Less => order.is_some_and(Ordering::is_lt),
            Self::AtMost => order.is_some_and(Ordering::is_le),
            Self::Greater => order.is_some_and(Ordering::is_gt),
            Self::AtLeast => order.is_some_and(Ordering::is_ge),
        })
    }
}

/// A bare name also matches a variant that has fields, a wrapped one, and text that spells it.
fn are_alike(left: Node<'_>, right: Node<'_>) -> bool {
    let names = |name: Node<'_>, node: Node<'_>| {
        let name = name.text().trim_matches('"');
        [node, node.innermost()]
            .iter()
            .any(|node| node.name().trim_matches('"') == name && !name.is_empty())
    };
    changes(left, right, 1).is_empty() || names(left, right) || names(right, left)
}

#[cfg(test)]
mod tests {
    use std::fmt;

    use super::super::parse::condition;
    use super::*;

    fn holds(text: &str) -> Result<bool> {
        let printed = r#"G { hp: -2, id: 9007199254740993, x: NaN, aim: Some(0.5), none: None, on: true,
            foes: [F { hp: 3 }, F { hp: 7 }], phase: Over { won: true }, name: "a b" }"#;
        let game = fmt::from_fn(|f| f.write_str(printed));
        condition(text)?.holds(&State::new(Some(&game), &Default::default())?)
    }

    #[test]
    fn conditions_hold_as_they_read() {
        for text in [
            "hp < 0",
            "-2.0==hp",
            "id != 9007199254740992",
            "x == NaN && !(x > 0)",
            "aim >= 5e-1 && aim != None && none == None",
            "on && foes[*].hp > 5 && foes[0].hp < foes[1].hp",
            "phase == Over && phase.won",
            r#"name == "a b" && len(name) == 3 && len(foes) == 2"#,
            "hp > 0 && !on || on == true",
        ] {
            assert!(holds(text).unwrap(), "{text}");
            assert!(!holds(&format!("!({text})")).unwrap(), "{text}");
        }
        for text in ["foes[2].hp != 1", "none < 1", "hp > 0 && (on || on)"] {
            assert!(!holds(text).unwrap(), "{text}");
        }
    }

    #[test]
    fn comparing_the_wrong_kind_of_value_is_an_error() {
        assert!(holds("name < 1").is_err() && holds("hp").is_err());
    }
}
