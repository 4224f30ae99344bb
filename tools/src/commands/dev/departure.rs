//! Finding where new code sends old input elsewhere.

use std::fmt;

use tickreel::internal::protocol::{Request, Watches};

#[derive(Clone)]
pub(super) struct Departure {
    pub(super) tick: u64,
    what: String,
}

impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "play now goes elsewhere from tick {}: {}",
            self.tick, self.what
        )
    }
}

impl Departure {
    /// The first of the ticks, each given by its old and its new notes, in which a marker differs,
    /// or a watch that both have.
    pub(super) fn find<'a>(ticks: impl Iterator<Item = [&'a [Request]; 2]>) -> Option<Self> {
        let mut tables = [Watches::default(), Watches::default()];
        for (notes, tick) in ticks.zip(0..) {
            for (table, notes) in tables.iter_mut().zip(notes) {
                for watch in notes.iter().filter_map(Request::watch) {
                    table.set(watch);
                }
            }
            let mut changed = notes.into_iter().flatten().filter_map(Request::watch);
            let what = marker_difference(notes).or_else(|| {
                changed.find_map(|watch| {
                    let (old, new) = tables[0].get(&watch.name).zip(tables[1].get(&watch.name))?;
                    (old != new)
                        .then(|| format!("the watch {:?} was {old}, and is {new}", watch.name))
                })
            });
            if let Some(what) = what {
                return Some(Self { tick, what });
            }
        }
        None
    }
}

fn marker_difference([old, new]: [&[Request]; 2]) -> Option<String> {
    let only_in = |ours: &[Request], theirs: &[Request]| {
        ours.iter().find_map(|note| match note {
            Request::Marker { text } if !theirs.contains(note) => {
                Some(format!("the marker {text:?}"))
            }
            _ => None,
        })
    };
    let missed = only_in(old, new).map(|marker| marker + " does not come");
    missed.or_else(|| Some(only_in(new, old)? + " is new"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(old: &[Vec<Request>], new: &[Vec<Request>]) -> Option<String> {
        let ticks = old.iter().zip(new).map(|(old, new)| [&old[..], &new[..]]);
        Departure::find(ticks).map(|it| format!("{}: {}", it.tick, it.what))
    }

    #[test]
    fn a_missed_marker_or_a_shared_watch_is_named_and_a_new_watch_is_not() {
        let watch = |name: &str, value: i32| Request::Value {
            name: name.into(),
            value: value.into(),
        };
        let old = [
            vec![watch("x", 1)],
            vec![watch("x", 2)],
            vec![Request::Marker { text: "won".into() }],
        ];
        let mut new = old.clone();
        new[0].push(watch("y", 7));
        assert_eq!(found(&old, &new), None);
        new[2].clear();
        assert_eq!(
            found(&old, &new).unwrap(),
            "2: the marker \"won\" does not come"
        );
        assert_eq!(found(&new, &old).unwrap(), "2: the marker \"won\" is new");
        new[1].clear();
        assert_eq!(
            found(&old, &new).unwrap(),
            "1: the watch \"x\" was 2, and is 1"
        );
    }
}
