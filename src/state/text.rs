//! What a game shows of itself after a tick.

use std::fmt::{self, Debug, Write};

use tickreel_protocol::{Watch, Watches, wire};

use super::changes::{Change, changes};
use super::node::Node;
use super::path::{NoSuchPath, Path};
use super::step::Step;

/// The most bytes that a state may print.
const MAX_STATE: usize = 16 << 20;

/// A state that is past the limit.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "the game's state prints more than the limit of {} MiB; have `Game::inspect` give a part of it, or give its largest field a short `Debug`",
    MAX_STATE >> 20
)]
pub struct TooLarge;

wire! {
    /// A game's state and watches after one tick.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct State {
        inspected: Option<String>,
        /// The watches, printed as a struct.
        watched: String,
    }
}

impl State {
    /// Prints what `Game::inspect` gave, stopping as soon as that is too large.
    pub fn new(inspected: Option<&dyn Debug>, watches: &Watches) -> Result<Self, TooLarge> {
        Ok(Self {
            inspected: inspected.map(print).transpose()?,
            ..Self::of_watches(watches)
        })
    }

    /// All that a reel knows without its game.
    pub fn of_watches(watches: &Watches) -> Self {
        let mut watched = String::from("Watches {");
        for Watch { name, value } in watches.all() {
            let is_plain = |next: char| next.is_alphanumeric() || "_.".contains(next);
            _ = if !name.is_empty() && name.chars().all(is_plain) {
                write!(watched, " {name}: {value},")
            } else {
                write!(watched, " {name:?}: {value},")
            };
        }
        watched.truncate(watched.trim_end_matches(',').len());
        watched.push_str(" }");
        Self {
            inspected: None,
            watched,
        }
    }

    /// What `Game::inspect` gave, if there is a game and it has one.
    pub fn inspected(&self) -> Option<Node<'_>> {
        self.inspected.as_deref().map(Node::new)
    }

    /// The watches, as the fields of a struct.
    pub fn watched(&self) -> Node<'_> {
        Node::new(&self.watched)
    }

    /// What `path` leads to in the inspected state, or else among the watches.
    pub fn find(&self, path: &Path) -> Result<Vec<(Path, Node<'_>)>, NoSuchPath> {
        let mut lost = match self.inspected().map(|top| path.find(top)) {
            Some(Ok(found)) => return Ok(found),
            Some(Err(lost)) => lost,
            None => NoSuchPath::default(),
        };
        // A watch's name may have dots in it.
        for length in 1..=path.0.len() {
            let words: Vec<_> = path.0[..length].iter().map(Step::word).collect();
            let mut steps = vec![Step::Field(words.join("."))];
            steps.extend_from_slice(&path.0[length..]);
            match Path(steps).find(self.watched()) {
                Ok(found) => return Ok(found),
                Err(other) if other.followed > 0 && lost.followed == 0 => {
                    lost.followed = other.followed + length - 1;
                    lost.choices = other.choices;
                }
                Err(other) if length == 1 && lost.followed == 0 => {
                    lost.choices.extend(other.choices)
                }
                Err(_) => {}
            }
        }
        Err(lost)
    }

    /// The first `limit` changes from this state to `after`: in the inspected state, and then in
    /// the watches that are not also there.
    pub fn changes<'a>(&'a self, after: &'a Self, limit: usize) -> Vec<Change<'a>> {
        let tops = self.inspected().zip(after.inspected());
        let mut found = tops.map_or_else(Vec::new, |(old, new)| changes(old, new, limit));
        for change in changes(self.watched(), after.watched(), limit) {
            if found.len() < limit && !found.contains(&change) {
                found.push(change);
            }
        }
        found
    }
}

fn print(state: &dyn Debug) -> Result<String, TooLarge> {
    /// `None` once it has overflowed.
    struct Bounded(Option<String>);

    impl Write for Bounded {
        fn write_str(&mut self, more: &str) -> fmt::Result {
            self.0.take_if(|text| text.len() + more.len() > MAX_STATE);
            self.0.as_mut().ok_or(fmt::Error)?.write_str(more)
        }
    }

    let mut out = Bounded(Some(String::new()));
    _ = write!(out, "{state:?}");
    out.0.ok_or(TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_watch_is_found_by_a_name_with_dots_or_spaces() {
        let mut watches = Watches::default();
        for name in ["hero.at", "a: b"] {
            watches.set(Watch {
                name: name.into(),
                value: crate::math::Vec2::Y.into(),
            });
        }
        let state = State::new(Some(&(7, 8)), &watches).unwrap();
        let find = |path: &str| state.find(&path.parse().unwrap()).unwrap()[0].1.text();
        assert_eq!(
            ["1", "hero.at.y", r#"["a: b"].x"#].map(find),
            ["8", "1.0", "0.0"]
        );
    }

    #[test]
    fn a_state_without_end_is_refused() {
        let page = "x".repeat(1 << 20);
        let endless = fmt::from_fn(|f| {
            loop {
                f.write_str(&page)?;
            }
        });
        assert!(State::new(Some(&endless), &Watches::default()).is_err());
    }
}
