//! The ways in which input can be made smaller and still look like a player's.

use std::collections::{HashMap, HashSet};
use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use tickreel::internal::protocol::event::{Event, Key, MouseButton, PadAxis, PadButton};

use super::Journey;

/// Time is cut in pieces of which there are at most this many.
const PIECES: u64 = 128;

/// Each counts some things in a journey, and works on a range of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    /// Removes all that comes from a key, button, stick or pointer.
    Sources,
    /// Cuts out pieces of time, so that later input comes sooner.
    Time,
    /// Drops every other step of the sticks' and pointers' motion.
    Motion,
    /// Removes single events, or a press with its release.
    Acts,
    /// Closes idle gaps.
    Gaps,
    /// Halves those that cannot be closed.
    HalfGaps,
}

/// Where an event comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Key(Key),
    Pad(u8, PadButton),
    Mouse(MouseButton),
    Touch(u32),
    Stick(u8, PadAxis),
    Pointer(u32),
    Other(Discriminant<Event>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Press,
    Release,
    /// It sets a value that holds until the next.
    Motion,
    Single,
}

impl Edit {
    pub(super) const ALL: [Self; 6] = [
        Self::Sources,
        Self::Time,
        Self::Motion,
        Self::Acts,
        Self::Gaps,
        Self::HalfGaps,
    ];

    pub(super) fn count(self, journey: &Journey) -> usize {
        match self {
            Self::Time => journey.ticks.saturating_sub(1).div_ceil(piece(journey)) as usize,
            Self::Gaps | Self::HalfGaps => gaps(journey).len(),
            // The things are pairs, so that thinning one of them is not simply removing it.
            Self::Motion => self.groups(journey).len() / 2,
            Self::Sources | Self::Acts => self.groups(journey).len(),
        }
    }

    /// The smaller journey, if that changes anything.
    pub(super) fn apply(self, journey: &Journey, range: Range<usize>) -> Option<Journey> {
        let mut edited = journey.first(journey.ticks);
        edited.ending.clone_from(&journey.ending);
        match self {
            Self::Time => {
                let [start, end] = [range.start, range.end]
                    .map(|at| journey.ticks.min(1 + at as u64 * piece(journey)));
                cut(&mut edited, start..end);
            }
            Self::Gaps | Self::HalfGaps => {
                let kept = |gap: &Range<u64>| (gap.end - gap.start) / 2;
                let cuts = gaps(journey).drain(range).collect::<Vec<_>>();
                let cuts = cuts.iter().map(|gap| match self {
                    Self::Gaps => gap.clone(),
                    _ => gap.start + kept(gap)..gap.end,
                });
                shorten(&mut edited, cuts);
            }
            Self::Motion => {
                let mut dropped_last = HashMap::new();
                let mut steps = self.groups(journey)[2 * range.start..2 * range.end].concat();
                // From the back, so that each stick ends up where it did.
                steps.reverse();
                steps.retain(|&index| {
                    let source = classify(journey, index).map(|(source, _)| source);
                    let dropped = dropped_last.entry(source).or_insert(true);
                    *dropped = !*dropped;
                    *dropped
                });
                remove(&mut edited, steps);
            }
            Self::Sources | Self::Acts => remove(&mut edited, self.groups(journey)[range].concat()),
        }
        (edited.events.len() < journey.events.len() || edited.ticks < journey.ticks)
            .then_some(edited)
    }

    /// The indices of the events that go together, in order of each group's first.
    fn groups(self, journey: &Journey) -> Vec<Vec<usize>> {
        let mut groups = Vec::<Vec<usize>>::new();
        let mut open = HashMap::new();
        for index in 0..journey.events.len() {
            let Some((source, role)) = classify(journey, index) else {
                continue;
            };
            if self == Self::Motion && role != Role::Motion {
                continue;
            }
            let group = open.remove(&source).unwrap_or(groups.len());
            if self == Self::Sources || role == Role::Press {
                open.insert(source, group);
            }
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(index);
        }
        groups
    }
}

/// There is nothing for the events that start a game, or for the files that it asks for.
fn classify(journey: &Journey, index: usize) -> Option<(Source, Role)> {
    let (tick, event) = &journey.events[index];
    let role = |down| if down { Role::Press } else { Role::Release };
    Some(match *event {
        Event::Started { .. } | Event::Read { .. } | Event::Loaded { .. } => return None,
        Event::Resized { .. } if *tick == 0 => return None,
        Event::KeyDown { key } => (Source::Key(key), Role::Press),
        Event::KeyUp { key } => (Source::Key(key), Role::Release),
        Event::PadButton { pad, button, down } => (Source::Pad(pad, button), role(down)),
        Event::Mouse { button, down } => (Source::Mouse(button), role(down)),
        Event::PointerDown { pointer, .. } => (Source::Touch(pointer), Role::Press),
        Event::PointerUp { pointer, .. } | Event::PointerCancel { pointer } => {
            (Source::Touch(pointer), Role::Release)
        }
        Event::Paused | Event::Resumed => (
            Source::Other(discriminant(&Event::Paused)),
            role(*event == Event::Paused),
        ),
        Event::PadAxis { pad, axis, .. } => (Source::Stick(pad, axis), Role::Motion),
        Event::PointerMove { pointer, .. } => (Source::Pointer(pointer), Role::Motion),
        Event::Acceleration { .. } => (Source::Other(discriminant(event)), Role::Motion),
        _ => (Source::Other(discriminant(event)), Role::Single),
    })
}

fn piece(journey: &Journey) -> u64 {
    journey.ticks.div_ceil(PIECES).max(1)
}

/// The runs of ticks that have no events, leaving out the first tick and the last.
fn gaps(journey: &Journey) -> Vec<Range<u64>> {
    let ticks = journey.events.iter().map(|(tick, _)| *tick);
    let mut start = 1;
    let mut gaps = Vec::new();
    for tick in ticks.chain(journey.ticks.checked_sub(1)) {
        gaps.extend((start < tick).then_some(start..tick));
        start = tick + 1;
    }
    gaps
}

fn remove(journey: &mut Journey, indices: impl IntoIterator<Item = usize>) {
    let gone: HashSet<_> = indices.into_iter().collect();
    let mut indices = 0..;
    journey
        .events
        .retain(|_| indices.next().is_some_and(|index| !gone.contains(&index)));
}

/// Takes out some ticks with what begins and ends in them, so that the same is held afterwards.
fn cut(journey: &mut Journey, ticks: Range<u64>) {
    let inside = |index: &usize| ticks.contains(&journey.events[*index].0);
    let mut moved = HashSet::new();
    let mut gone = Vec::new();
    for act in Edit::Acts.groups(journey).into_iter().rev() {
        if act.iter().all(inside) {
            let is_last_motion = classify(journey, act[0])
                .is_some_and(|(source, role)| role == Role::Motion && moved.insert(source));
            if !is_last_motion {
                gone.extend(act);
            }
        }
    }
    remove(journey, gone);
    shorten(journey, [ticks]);
    let ticks = journey.ticks;
    journey.events.retain(|(tick, _)| *tick < ticks);
}

/// Takes out runs of ticks, given in order. What happened in one happens where it was.
fn shorten(journey: &mut Journey, cuts: impl IntoIterator<Item = Range<u64>>) {
    let mut cuts = cuts.into_iter().peekable();
    let mut lost = 0;
    let ticks = journey.events.iter_mut().map(|(tick, _)| tick);
    for tick in ticks.chain([&mut journey.ticks]) {
        while let Some(passed) = cuts.next_if(|cut| cut.end <= *tick) {
            lost += passed.end - passed.start;
        }
        *tick = cuts.peek().map_or(*tick, |cut| cut.start.min(*tick)) - lost;
    }
}

#[cfg(test)]
mod tests {
    use tickreel::internal::reel::Header;

    use super::*;

    fn edited(edit: Edit, range: Range<usize>) -> String {
        let key = Key::Space;
        let stick = |value| Event::PadAxis {
            pad: 0,
            axis: PadAxis::LeftX,
            value,
        };
        let events = vec![
            (2, Event::KeyDown { key }),
            (3, stick(1.0)),
            (4, stick(2.0)),
            (5, stick(3.0)),
            (6, stick(4.0)),
            (16, Event::KeyUp { key }),
        ];
        let journey = Journey::new(Header::new("", 60), events, 20);
        let edited = edit.apply(&journey, range).unwrap();
        let words = edited.events.iter().map(|(tick, event)| match event {
            Event::PadAxis { value, .. } => format!("{tick}:{value} "),
            _ => format!("{tick}:key "),
        });
        format!("{}of {}", String::from_iter(words), edited.ticks)
    }

    #[test]
    fn a_press_goes_with_its_release() {
        assert_eq!(edited(Edit::Acts, 0..1), "3:1 4:2 5:3 6:4 of 20");
    }

    #[test]
    fn thinned_motion_ends_where_it_did() {
        assert_eq!(edited(Edit::Motion, 0..2), "2:key 4:2 6:4 16:key of 20");
    }

    #[test]
    fn cutting_time_leaves_the_same_held() {
        assert_eq!(edited(Edit::Time, 0..5), "1:key 1:3 1:4 11:key of 15");
    }

    #[test]
    fn gaps_close_or_halve() {
        let start = "2:key 3:1 4:2 5:3 6:4";
        assert_eq!(edited(Edit::Gaps, 1..3), format!("{start} 7:key of 9"));
        assert_eq!(
            edited(Edit::HalfGaps, 1..2),
            format!("{start} 11:key of 15")
        );
    }
}
