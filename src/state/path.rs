//! The way to one part of a state, such as `foes[3].hp`.

use std::fmt;
use std::str::FromStr;

use super::node::{MAX_DEPTH, Node, Part, Shape, find_outside};
use super::step::Step;

/// Steps from the top of a state. With none, it is the whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(pub Vec<Step>);

/// A mistake in a path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected} at character {}", at + 1)]
pub struct PathError {
    /// The byte at which it lies.
    pub at: usize,
    /// What should have stood there.
    pub expected: &'static str,
}

/// Where a path left the state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NoSuchPath {
    /// How many of its steps led somewhere.
    pub followed: usize,
    /// The steps that could have come next.
    pub choices: Vec<Step>,
}

impl Path {
    /// Reads a path from the start of `text`, and says how many bytes it took.
    pub fn parse_start(text: &str) -> Result<(Self, usize), PathError> {
        let mut steps = Vec::new();
        let mut at = 0;
        loop {
            let rest = &text[at..];
            if let Some(inside) = rest.strip_prefix('[') {
                let expected = "a `]` for this `[`";
                let end = find_outside(inside, b']').ok_or(PathError { at, expected })?;
                steps.push(match inside[..end].trim() {
                    "*" => Step::Each,
                    key => key.parse().map_or(Step::Key(key.into()), Step::Index),
                });
                at += end + 2;
            } else if at == 0 || rest.starts_with('.') {
                at += usize::from(rest.starts_with('.'));
                let is_other = |next: char| !next.is_alphanumeric() && next != '_';
                let name = text[at..].split(is_other).next().unwrap_or_default();
                if name.is_empty() {
                    let expected = "the name of a field";
                    return Err(PathError { at, expected });
                }
                steps.push(Step::Field(name.into()));
                at += name.len();
            } else {
                return Ok((Self(steps), at));
            }
        }
    }

    /// Whether it has a `[*]`.
    pub fn has_wildcard(&self) -> bool {
        self.0.contains(&Step::Each)
    }

    /// This path and one more step.
    pub fn join(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    /// The values that it leads to from `top`, each with its own path: one, unless it has a `[*]`.
    /// Wrappers such as `Some` are looked through.
    pub fn find<'a>(&self, top: Node<'a>) -> Result<Vec<(Self, Node<'a>)>, NoSuchPath> {
        let mut found = vec![(Self::default(), top)];
        for (followed, asked) in self.0.iter().enumerate() {
            let mut next = Vec::new();
            for (path, node) in &found {
                let parts = follow(*node, asked).into_iter();
                next.extend(parts.map(|part| (path.join(part.step), part.node)));
            }
            if next.is_empty()
                && let Some((_, node)) = found.first()
                && (*asked != Step::Each || node.innermost().shape() == Shape::Plain)
            {
                let mut parts = node.innermost().parts();
                if node.shape() == Shape::Struct && node.wrapped().is_some() {
                    parts.extend(node.parts());
                }
                let parts = parts.into_iter();
                let choices = parts.map(|part| part.step).collect();
                return Err(NoSuchPath { followed, choices });
            }
            found = next;
        }
        Ok(found)
    }
}

fn follow<'a>(node: Node<'a>, asked: &Step) -> Vec<Part<'a>> {
    let layers = std::iter::successors(Some(node), |node| node.wrapped());
    for layer in layers.take(MAX_DEPTH) {
        // `[0]` means an item of the list inside `Some([…])`, and not that list.
        if !matches!(asked, Step::Field(_)) && layer.wrapped().is_some() {
            continue;
        }
        let mut parts = layer.parts();
        parts.retain(|part| part.step.answers(asked));
        if !parts.is_empty() {
            return parts;
        }
    }
    Vec::new()
}

impl FromStr for Path {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let (path, at) = Self::parse_start(text)?;
        if at < text.len() {
            let expected = "`.` or `[`";
            return Err(PathError { at, expected });
        }
        Ok(path)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text: String = self.0.iter().map(Step::to_string).collect();
        match text.strip_prefix('.').unwrap_or(&text) {
            "" => f.write_str("the state"),
            text => f.write_str(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STATE: &str =
        r#"G { foes: Some([F { hp: 3 }, F { hp: 4 }]), bag: {"a b": Vec2(1.0, 2.0)}, none: [] }"#;

    fn find(path: &str) -> Result<Vec<&str>, NoSuchPath> {
        let found = path.parse::<Path>().unwrap().find(Node::new(STATE))?;
        Ok(found.iter().map(|(_, node)| node.text()).collect())
    }

    #[test]
    fn a_path_goes_through_wrappers_lists_maps_and_vectors() {
        assert_eq!(find("foes[1].hp").unwrap(), ["4"]);
        assert_eq!(find("foes.0[0].hp").unwrap(), ["3"]);
        assert_eq!(find("foes[*].hp").unwrap(), ["3", "4"]);
        assert_eq!(find(r#"bag["a b"].y"#).unwrap(), ["2.0"]);
        assert!(find("none[*].hp").unwrap().is_empty());
    }

    #[test]
    fn a_path_that_leads_nowhere_says_what_is_there() {
        let lost = find("foes[0].health").unwrap_err();
        assert_eq!(lost.followed, 2);
        assert_eq!(lost.choices, [Step::Field("hp".into())]);
    }

    #[test]
    fn a_mistake_is_placed() {
        let at = |text: &str| text.parse::<Path>().unwrap_err().at;
        assert_eq!([at("a..b"), at("a[1"), at("a b"), at("")], [2, 1, 1, 0]);
    }
}
