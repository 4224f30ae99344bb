//! Taking a run of like things out of a reel, wherever in it they stand.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use tickreel::internal::protocol::audio::AudioState;
use tickreel::internal::protocol::event::Event;
use tickreel::internal::protocol::frame::{Command, commands};
use tickreel::internal::protocol::resource::{Ledger, ResourceOp};
use tickreel::internal::protocol::wire::{Encoder, Items, Wire};
use tickreel::internal::protocol::{Id, TickRecord};
use tickreel::internal::reel::Snapshot;

/// A sort of thing that can be taken out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Commands,
    /// The sprites or meshes within one command.
    Places,
    Sounds,
    Events,
    Requests,
    /// A resource with all that is done to it.
    Resources,
}

impl Part {
    pub(super) const ALL: [Self; 6] = [
        Self::Commands,
        Self::Places,
        Self::Sounds,
        Self::Events,
        Self::Requests,
        Self::Resources,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Commands => "commands",
            Self::Places => "instances",
            Self::Sounds => "sounds",
            Self::Events => "events",
            Self::Requests => "requests",
            Self::Resources => "resources",
        }
    }
}

/// Numbers the things of one sort as it meets them, and leaves out those in a range.
pub(super) struct Removal {
    part: Part,
    range: Range<usize>,
    /// How many have been met.
    pub(super) seen: usize,
    resources: HashMap<Id, bool>,
}

impl Removal {
    pub(super) fn new(part: Part, range: Range<usize>) -> Self {
        Self {
            part,
            range,
            seen: 0,
            resources: HashMap::new(),
        }
    }

    pub(super) fn none() -> Self {
        Self::new(Part::Events, 0..0)
    }

    pub(super) fn start(&mut self, start: &mut Snapshot) {
        if self.part == Part::Sounds && start.audio != AudioState::default() && !self.keep() {
            start.audio = AudioState::default();
        } else if self.part == Part::Resources {
            let ops = std::mem::take(&mut start.ledger).to_ops();
            start.ledger = ops.iter().filter(|op| self.keep_resource(op)).fold(
                Ledger::default(),
                |mut ledger, op| {
                    // What was built from a resource that has gone goes with it.
                    drop(ledger.apply(op));
                    ledger
                },
            );
        }
    }

    pub(super) fn tick(&mut self, record: &mut TickRecord) {
        match self.part {
            Part::Commands | Part::Places => {
                record.frame = Arc::new(self.frame(&record.frame).into())
            }
            Part::Sounds => record.audio.retain(|_| self.keep()),
            // Without these two, the game would start and the picture be sized by chance defaults.
            Part::Events if record.tick.0 == 0 => record.events.retain(|event| {
                matches!(event, Event::Started { .. } | Event::Resized { .. }) || self.keep()
            }),
            Part::Events => record.events.retain(|_| self.keep()),
            Part::Requests => record.requests.retain(|_| self.keep()),
            Part::Resources => record.resources.retain(|op| self.keep_resource(op)),
        }
    }

    fn keep(&mut self) -> bool {
        self.seen += 1;
        !self.range.contains(&(self.seen - 1))
    }

    fn keep_resource(&mut self, op: &ResourceOp) -> bool {
        let keep = self
            .resources
            .get(&op.id())
            .copied()
            .unwrap_or_else(|| self.keep());
        self.resources.insert(op.id(), keep);
        keep
    }

    fn frame(&mut self, frame: &[u8]) -> Vec<u8> {
        let mut reader = commands(frame);
        let mut out = Encoder::default();
        // A label ends together with its group, so that the ones that are left still pair up.
        let mut labels = Vec::new();
        while let (start, Some(command)) = (reader.offset(), reader.next()) {
            let bytes = &frame[start..if command.is_ok() {
                reader.offset()
            } else {
                frame.len()
            }];
            let keep = match (self.part, command) {
                (Part::Places, Ok(Command::Sprites { look, places })) => {
                    let places: Vec<_> = places.iter().filter(|_| self.keep()).collect();
                    Command::Sprites {
                        look,
                        places: Items::new(&places),
                    }
                    .put(&mut out);
                    false
                }
                (
                    Part::Places,
                    Ok(Command::Meshes {
                        mesh,
                        material,
                        places,
                    }),
                ) => {
                    let places: Vec<_> = places.iter().filter(|_| self.keep()).collect();
                    Command::Meshes {
                        mesh,
                        material,
                        places: Items::new(&places),
                    }
                    .put(&mut out);
                    false
                }
                (
                    Part::Places,
                    Ok(Command::SpriteBatch {
                        blend,
                        level,
                        sheets,
                        sprites,
                    }),
                ) => {
                    let sprites: Vec<_> = sprites.iter().filter(|_| self.keep()).collect();
                    let sprites = Items::new(&sprites);
                    Command::SpriteBatch {
                        blend,
                        level,
                        sheets,
                        sprites,
                    }
                    .put(&mut out);
                    false
                }
                (Part::Places, _) => true,
                (_, Ok(Command::PushLabel { .. })) => *labels.push_mut(self.keep()),
                (_, Ok(Command::PopLabel)) => labels.pop().unwrap_or_else(|| self.keep()),
                _ => self.keep(),
            };
            if keep {
                out.bytes.extend_from_slice(bytes);
            }
        }
        out.bytes
    }
}
