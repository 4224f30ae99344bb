//! The first place at which two ticks differ, down to the field.

use std::fmt;

use tickreel_protocol::frame::{Command, commands};
use tickreel_protocol::resource::{Ledger, plain};
use tickreel_protocol::wire::{Decoder, Encoder, Field, Schema, Wire, WireError};
use tickreel_protocol::{Request, Tick, TickRecord, Watches};

use super::text::{Printer, describe};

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

/// Compares two ticks bit for bit: events, resources, frame, audio and requests, in that order.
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

/// The path to the first field at which two values differ bit for bit, and what each has there.
pub fn value_difference<'a, T: Wire<'a>>(
    left: &T,
    right: &T,
    ledger: Option<&Ledger>,
) -> Option<(String, [String; 2])> {
    let encoded = [left, right].map(|value| {
        let mut encoded = Encoder::default();
        value.put(&mut encoded);
        encoded
    });
    if encoded[0] == encoded[1] {
        return None;
    }
    let sides = encoded
        .each_ref()
        .map(|side| Decoder::with_blobs(&side.bytes, &side.blobs));
    let mut walk = Walk {
        sides,
        path: String::new(),
        ledger,
    };
    let values = walk.value(&T::SCHEMA).ok()??;
    match walk.path.trim_start_matches('.') {
        "" => Some((
            String::new(),
            [left, right].map(|value| describe(value, ledger)),
        )),
        path => Some((path.into(), values)),
    }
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
        let is_batched = |frame| commands(frame).flatten().any(|it| it.is_compact());
        if !is_batched(left) && !is_batched(right) {
            return Some(written);
        }
        let meant = self.commands(&plain(left, None), &plain(right, None))?;
        // The numbers that `dump` shows are of more use, where they lead to a field.
        Some(if written.field.is_empty() {
            meant
        } else {
            written
        })
    }

    fn commands(&self, left: &[u8], right: &[u8]) -> Option<Difference> {
        if left == right {
            return None;
        }
        let mut lefts = commands(left);
        let mut rights = commands(right);
        let mut groups = Vec::new();
        for index in 0.. {
            let start = lefts.offset();
            let pair = [lefts.next(), rights.next()].map(|command| command?.ok());
            if pair[0].is_none()
                || pair[1].is_none()
                || left[start..lefts.offset()] != right[start..rights.offset()]
            {
                let difference = self
                    .entries(Stream::Frame, index, pair[0].as_ref(), pair[1].as_ref())
                    .unwrap_or_else(|| {
                        let [left, right] = [left, right].map(|frame| {
                            format!("{} bytes that are no command", frame.len() - start)
                        });
                        Difference {
                            left,
                            right,
                            ..self.blank(Stream::Frame, index)
                        }
                    });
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

/// Two encodings read side by side. After a difference, `path` leads to it.
struct Walk<'a> {
    sides: [Decoder<'a>; 2],
    path: String,
    ledger: Option<&'a Ledger>,
}

type Found = Result<Option<[String; 2]>, WireError>;

impl Walk<'_> {
    fn value(&mut self, schema: &Schema) -> Found {
        let tags = self
            .sides
            .each_ref()
            .map(|side| side.rest().first().copied());
        match *schema {
            Schema::Struct(_, fields) => self.fields(fields),
            Schema::Enum(_, variants) if tags[0] == tags[1] => {
                let [tag, _] = self.both::<u8>()?;
                self.fields(variants[usize::from(tag)].fields)
            }
            Schema::Option(inner) if tags == [Some(1); 2] => {
                self.both::<u8>().and_then(|_| self.value(inner))
            }
            Schema::Tuple(item, count @ ..=4) => self.parts(count, |index| {
                (format!(".{}", &"xyzw"[index..=index]), item)
            }),
            Schema::List(item) => {
                let counts = self.both::<u32>()?;
                let found = self.parts(counts[0].min(counts[1]) as usize, |index| {
                    (format!("[{index}]"), item)
                })?;
                Ok(found
                    .or((counts[0] != counts[1])
                        .then(|| counts.map(|count| format!("{count} items")))))
            }
            Schema::Blob => {
                let blobs = [self.sides[0].blob()?, self.sides[1].blob()?];
                if blobs[0].len() != blobs[1].len() {
                    return Ok(Some(blobs.map(|blob| format!("{} bytes", blob.len()))));
                }
                let Some(at) = blobs[0]
                    .iter()
                    .zip(blobs[1].iter())
                    .position(|(left, right)| left != right)
                else {
                    return Ok(None);
                };
                self.path += &format!("[{at}]");
                Ok(Some(blobs.map(|blob| format!("{:#04x}", blob[at]))))
            }
            _ => {
                let mut printers = [Printer::brief(self.ledger), Printer::brief(self.ledger)];
                for (printer, side) in printers.iter_mut().zip(&mut self.sides) {
                    printer.value(schema, side)?;
                }
                Ok(
                    Some(printers.map(|printer| printer.text))
                        .filter(|[left, right]| left != right),
                )
            }
        }
    }

    fn fields(&mut self, fields: &'static [Field]) -> Found {
        self.parts(fields.len(), |index| {
            (format!(".{}", fields[index].name), fields[index].schema)
        })
    }

    fn parts(&mut self, count: usize, part: impl Fn(usize) -> (String, &'static Schema)) -> Found {
        let outside = self.path.len();
        for (step, schema) in (0..count).map(part) {
            self.path += &step;
            if let Some(found) = self.value(schema)? {
                return Ok(Some(found));
            }
            self.path.truncate(outside);
        }
        Ok(None)
    }

    fn both<T: for<'b> Wire<'b>>(&mut self) -> Result<[T; 2], WireError> {
        Ok([T::get(&mut self.sides[0])?, T::get(&mut self.sides[1])?])
    }
}
