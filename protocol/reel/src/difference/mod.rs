//! The first place at which two ticks differ, down to the field.

mod walk;

use std::fmt;

use tickreel_protocol::frame::{Command, commands};
use tickreel_protocol::resource::{Ledger, plain};
use tickreel_protocol::wire::{Encoder, Schema, Wire};
use tickreel_protocol::{Request, Tick, TickRecord, Watches};

pub use self::walk::value_difference;
use super::text::describe;

/// One of the five lists that make up a tick, or the watches that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stream {
    /// What the game was told.
    Events,
    /// How it changed its resources.
    Resources,
    /// What it drew.
    Frame,
    /// What it told the mixer.
    Audio,
    /// What it asked of the host.
    Requests,
    /// What it gave to `Context::watch`.
    Watches,
}

impl fmt::Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Events => "event",
            Self::Resources => "resource operation",
            Self::Frame => "command",
            Self::Audio => "audio command",
            Self::Requests => "request",
            Self::Watches => "watch",
        })
    }
}

/// Where and how two ticks differ. It displays as one line, with the left value first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The tick.
    pub tick: Tick,
    /// The list.
    pub stream: Stream,
    /// How many entries of that list are the same before this one.
    pub index: usize,
    /// The entry's variant, such as `Sprites`.
    pub name: &'static str,
    /// The labelled groups that it lies in, outermost first.
    pub groups: Vec<String>,
    /// The name of a resource that it mentions, if one has a name.
    pub resource: Option<String>,
    /// The path to the field, such as `places[3].now.x`. It is empty if the entries are of
    /// different variants, or one is missing. For a watch, it is the name.
    pub field: String,
    /// The value on the left.
    pub left: String,
    /// The value on the right.
    pub right: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.stream == Stream::Watches {
            let Self {
                tick,
                field,
                left,
                right,
                ..
            } = self;
            return write!(f, "tick {tick}, watch {field:?}: {left} vs {right}");
        }
        write!(
            f,
            "tick {}, {} {} ({}",
            self.tick, self.stream, self.index, self.name
        )?;
        if let Some(resource) = &self.resource {
            write!(f, " of {resource:?}")?;
        }
        if !self.groups.is_empty() {
            write!(f, " in {:?}", self.groups.join("/"))?;
        }
        let field = if self.field.is_empty() {
            ""
        } else {
            ", field "
        };
        write!(f, "){field}{}: {} vs {}", self.field, self.left, self.right)
    }
}

/// Compares two ticks, as [`value_difference`] does: events, resources, frame, audio and requests, in that order.
/// `ledger` lends the names of resources. Watches are left to [`watch_difference`], and notes that
/// are the host's and not the game's do not count.
pub fn first_difference(
    left: &TickRecord,
    right: &TickRecord,
    ledger: Option<&Ledger>,
) -> Option<Difference> {
    let place = Place {
        tick: left.tick,
        ledger,
    };
    place
        .lists(Stream::Events, &left.events, &right.events)
        .or_else(|| place.lists(Stream::Resources, &left.resources, &right.resources))
        .or_else(|| place.frames(&left.frame, &right.frame))
        .or_else(|| place.lists(Stream::Audio, &left.audio, &right.audio))
        .or_else(|| {
            let [left, right] = [left, right].map(|record| {
                let requests = record.requests.iter().filter(|request| {
                    !matches!(
                        request,
                        Request::Value { .. } | Request::Refused { .. } | Request::Warning { .. }
                    )
                });
                Vec::from_iter(requests.cloned())
            });
            place.lists(Stream::Requests, &left, &right)
        })
}

/// Compares the watches that two runs both have after `tick`.
pub fn watch_difference(tick: Tick, left: &Watches, right: &Watches) -> Option<Difference> {
    left.all().iter().enumerate().find_map(|(index, watch)| {
        let other = right
            .get(&watch.name)
            .filter(|other| **other != watch.value)?;
        Some(Difference {
            name: "Value",
            field: watch.name.to_string(),
            left: watch.value.to_string(),
            right: other.to_string(),
            ..Place { tick, ledger: None }.blank(Stream::Watches, index)
        })
    })
}

struct Place<'a> {
    tick: Tick,
    ledger: Option<&'a Ledger>,
}

impl Place<'_> {
    fn lists<'a, T: Wire<'a>>(
        &self,
        stream: Stream,
        left: &[T],
        right: &[T],
    ) -> Option<Difference> {
        (0..left.len().max(right.len()))
            .find_map(|index| self.entries(stream, index, left.get(index), right.get(index)))
    }

    /// Frames that draw the same sprites in the same order are the same, however those are packed.
    fn frames(&self, left: &[u8], right: &[u8]) -> Option<Difference> {
        let written = self.commands(left, right)?;
        let meant = self.commands(&plain(left, None), &plain(right, None))?;
        // The numbers that `dump` shows are of more use, where they lead to a field.
        let is_batched = |frame| commands(frame).flatten().any(|it| it.is_compact());
        Some(
            if written.field.is_empty() && (is_batched(left) || is_batched(right)) {
                meant
            } else {
                written
            },
        )
    }

    fn commands(&self, left: &[u8], right: &[u8]) -> Option<Difference> {
        if left == right {
            return None;
        }
        let mut lefts = commands(left);
        let mut rights = commands(right);
        let mut groups = Vec::new();
        for index in 0.. {
            let starts = [lefts.offset(), rights.offset()];
            let pair = [lefts.next(), rights.next()].map(|command| command?.ok());
            let rest = [&left[starts[0]..], &right[starts[1]..]];
            let difference = match &pair {
                [None, None] if rest[0] == rest[1] => return None,
                [None, None] => {
                    let [left, right] =
                        rest.map(|rest| format!("{} bytes that are no command", rest.len()));
                    Some(Difference {
                        left,
                        right,
                        ..self.blank(Stream::Frame, index)
                    })
                }
                [Some(_), Some(_)]
                    if left[starts[0]..lefts.offset()] == right[starts[1]..rights.offset()] =>
                {
                    None
                }
                [left, right] => self.entries(Stream::Frame, index, left.as_ref(), right.as_ref()),
            };
            if let Some(difference) = difference {
                return Some(Difference {
                    groups,
                    ..difference
                });
            }
            match pair[0] {
                Some(Command::PushLabel { name }) => groups.push(name.to_owned()),
                Some(Command::PopLabel) => drop(groups.pop()),
                _ => {}
            }
        }
        None
    }

    fn entries<'a, T: Wire<'a>>(
        &self,
        stream: Stream,
        index: usize,
        left: Option<&T>,
        right: Option<&T>,
    ) -> Option<Difference> {
        let entry = left.or(right)?;
        let (field, [left, right]) = match (left, right) {
            (Some(left), Some(right)) => value_difference(left, right, self.ledger)?,
            _ => (
                String::new(),
                [left, right].map(|side| {
                    side.map_or("nothing".into(), |value| describe(value, self.ledger))
                }),
            ),
        };
        let mut difference = Difference {
            field,
            left,
            right,
            ..self.blank(stream, index)
        };
        let mut encoded = Encoder::default();
        entry.put(&mut encoded);
        if let (Schema::Enum(_, variants), Some(&tag)) = (T::SCHEMA, encoded.bytes.first()) {
            difference.name = variants[usize::from(tag)].name;
        }
        entry.handles(&mut |_, id| {
            let name = self.ledger.and_then(|ledger| ledger.entry(id)?.name());
            difference.resource = difference.resource.take().or(name.map(str::to_owned));
        });
        Some(difference)
    }

    fn blank(&self, stream: Stream, index: usize) -> Difference {
        let [field, left, right] = Default::default();
        Difference {
            tick: self.tick,
            stream,
            index,
            name: "unknown",
            groups: Vec::new(),
            resource: None,
            field,
            left,
            right,
        }
    }
}
