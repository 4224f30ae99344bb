//! How two runs differ at one tick, and what that says of the cause.

use std::collections::HashSet;
use std::sync::Arc;

use tickreel_protocol::{Tick, TickRecord};
use tickreel_reel::first_difference;

use crate::channel::{Order, Output, Seen};
use crate::state::{Node, State, changes_but};

/// How a run differs from the first. Every run has its own hash seeds, addresses and clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variation {
    /// In nothing else.
    Plain,
    /// It pauses along the way.
    Slow,
    /// It never draws.
    Undrawn,
}

impl Variation {
    /// The order for such a run, which is the `number`th and should last `ticks`.
    pub fn order(self, number: usize, ticks: u64) -> Order {
        Order {
            draw_from: (self != Self::Undrawn).then_some(0),
            states_from: Some(0),
            outputs: self != Self::Undrawn,
            slow: (self == Self::Slow).then_some(ticks),
            scatter: Some(number as u64),
            ..Order::default()
        }
    }
}

/// The first thing in which a run differs from the first run.
#[derive(Clone, Debug)]
pub(super) struct Mismatch {
    pub(super) variation: Variation,
    pub(super) tick: u64,
    what: String,
    sides: [String; 2],
}

impl Mismatch {
    /// Compares two runs at `tick`, by which either may have ended.
    pub(super) fn find(variation: Variation, tick: u64, runs: [Option<&Seen>; 2]) -> Option<Self> {
        let (what, sides) = match runs {
            [None, None] => return None,
            [Some(first), Some(other)] => in_state(&first.state, &other.state, variation)
                .or_else(|| in_output(first.output.as_ref()?, other.output.as_ref()?))?,
            _ => {
                let side = |run: Option<_>| run.map_or("has ended", |_| "goes on").into();
                ("the game".into(), runs.map(side))
            }
        };
        Some(Self {
            variation,
            tick,
            what,
            sides,
        })
    }

    /// Reports the earliest of `all`, which come from `runs` runs besides the first.
    pub(super) fn explain(all: &[Self], runs: usize) -> Option<String> {
        let tick = all.iter().map(|found| found.tick).min()?;
        let earliest: Vec<_> = all.iter().filter(|found| found.tick == tick).collect();
        let of = |variation| earliest.iter().find(|found| found.variation == variation);
        let values: HashSet<_> = earliest.iter().map(|found| &found.sides[1]).collect();
        let (shown, cause) = if let Some(plain) = of(Variation::Plain) {
            let cause = if values.len() > runs * 3 / 4 {
                "a clock, an address, or random numbers that are not from `cx.random()`, since nearly every run has another value"
            } else {
                "the order of a `HashMap` or `HashSet`, since runs fall among a few values; or else the order of addresses or threads, or a clock"
            };
            (plain, cause)
        } else if let Some(slow) = of(Variation::Slow) {
            let cause = "a clock such as `Instant`, since only the run that paused differs; count `cx.tick()` instead";
            (slow, cause)
        } else {
            let cause = "state that `draw` or `draw_refused` changes, since only the run that did not draw differs";
            (&earliest[0], cause)
        };
        let [left, right] = &shown.sides;
        Some(format!(
            "runs of the same input differ at tick {tick}, in {}: {left} vs {right}\nthe likely cause is {cause}",
            shown.what
        ))
    }
}

type Found = Option<(String, [String; 2])>;

fn in_state(first: &State, other: &State, variation: Variation) -> Found {
    let ignored: fn(Node<'_>) -> bool = match variation {
        Variation::Undrawn => |node| is_never_the_same(node) || is_handle(node),
        _ => is_never_the_same,
    };
    let inspected = first.inspected().zip(other.inspected());
    let watched = (first.watched(), other.watched());
    let mut tops = inspected.into_iter().chain([watched]);
    let change = tops.find_map(|(left, right)| changes_but(left, right, 1, ignored).pop())?;
    Some((change.path.to_string(), change.sides()))
}

/// A stored time or pointer does no harm until something follows from it.
fn is_never_the_same(node: Node<'_>) -> bool {
    let digits = node.text().strip_prefix("0x").unwrap_or_default();
    matches!(node.name(), "Instant" | "SystemTime")
        || (9..=12).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Drawing makes resources too, so without it a game's own get other numbers.
fn is_handle(node: Node<'_>) -> bool {
    ["Texture", "Mesh", "List", "Shader", "Sound"].contains(&node.name())
        && node.innermost().text().starts_with('#')
}

fn in_output(first: &Output, other: &Output) -> Found {
    let [left, right] = [first, other].map(|output| TickRecord {
        tick: Tick(0),
        events: Vec::new(),
        resources: output.resources.clone(),
        audio: output.audio.clone(),
        requests: output.requests.clone(),
        frame: Arc::new(output.frame.to_vec().into()),
    });
    let found = first_difference(&left, &right, None)?;
    let what = format!(
        "{} {} ({}) {}",
        found.stream, found.index, found.name, found.field
    );
    Some((what.trim_end().into(), [found.left, found.right]))
}

/// Whether two states are the same, given that their runs drew different ticks.
pub fn agree_but_for_drawing(first: &State, other: &State) -> bool {
    in_state(first, other, Variation::Undrawn).is_none()
}
