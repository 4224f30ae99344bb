//! Counting where a reel's draws and bytes go.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tickreel::internal::protocol::audio::{AudioCommand, Source};
use tickreel::internal::protocol::frame::{Command, commands};
use tickreel::internal::protocol::resource::{Entry, Ledger};
use tickreel::internal::protocol::wire::Wire;
use tickreel::internal::protocol::{Handle, Id, Kind, Tick, TickRecord};
use tickreel::internal::reel::Snapshot;

use crate::groups::Groups;
use crate::notes::Notes;

/// No table grows past this many rows, so memory does not follow a reel's length.
const MAX_ROWS: usize = 10_000;

/// What some commands add up to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) commands: u64,
    /// Sprites, meshes and pieces of geometry.
    pub(crate) draws: u64,
    /// Bytes of frames, before compression.
    pub(crate) bytes: u64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.commands += other.commands;
        self.draws += other.draws;
        self.bytes += other.bytes;
    }
}

#[derive(Clone)]
pub(crate) struct ResourceUse {
    pub(crate) id: Id,
    pub(crate) kind: Kind,
    pub(crate) name: Option<String>,
    /// The memory that it takes.
    pub(crate) bytes: usize,
    /// How often it is drawn with or played, itself or through a list or baked texture.
    pub(crate) uses: u64,
    /// What a list or baked texture is made from.
    inputs: BTreeSet<Id>,
}

/// Rows by name.
#[derive(Default)]
pub(crate) struct Table(HashMap<String, Tally>);

impl Table {
    fn add(&mut self, name: &str, tally: Tally) {
        match self.0.get_mut(name) {
            Some(row) => row.add(tally),
            None => {
                let name = if self.0.len() < MAX_ROWS {
                    name
                } else {
                    "(others)"
                };
                self.0.entry(name.into()).or_default().add(tally);
            }
        }
    }

    /// The rows, most bytes first.
    pub(crate) fn rows(&self) -> Vec<(&str, Tally)> {
        let mut rows: Vec<_> = self
            .0
            .iter()
            .map(|(name, tally)| (name.as_str(), *tally))
            .collect();
        rows.sort_by_key(|(name, tally)| (std::cmp::Reverse(tally.bytes), *name));
        rows
    }
}

#[derive(Default)]
pub(crate) struct Census {
    pub(crate) ticks: u64,
    pub(crate) sounds: u64,
    pub(crate) total: Tally,
    /// The first tick that draws the most.
    pub(crate) busiest: Option<(Tick, Tally)>,
    pub(crate) by_command: Table,
    pub(crate) by_group: Table,
    pub(crate) notes: Notes,
    resources: BTreeMap<Id, ResourceUse>,
}

impl Census {
    pub(crate) fn new(start: &Ledger) -> Self {
        let mut census = Self::default();
        start
            .entries()
            .into_iter()
            .for_each(|entry| census.note(entry));
        census
    }

    /// Counts a tick, given the state that follows it, and gives the tally of its frame.
    pub(crate) fn count(&mut self, record: &TickRecord, state: &Snapshot) -> Tally {
        self.ticks += 1;
        self.notes.add(record);
        record
            .resources
            .iter()
            .filter_map(|op| state.ledger.entry(op.id()))
            .for_each(|entry| self.note(entry));
        for command in &record.audio {
            if let AudioCommand::Play {
                source: Source::Clip { sound, .. },
                ..
            } = command
            {
                self.sounds += 1;
                self.used(sound.id(), 1);
            }
        }
        let frame = self.count_frame(&record.frame);
        self.total.add(frame);
        if self
            .busiest
            .is_none_or(|(_, most)| frame.draws > most.draws)
        {
            self.busiest = Some((record.tick, frame));
        }
        frame
    }

    /// The resources, largest first.
    pub(crate) fn resources(&self) -> Vec<ResourceUse> {
        let mut resources = self.resources.clone();
        for user in self.resources.values() {
            for input in &user.inputs {
                resources
                    .entry(*input)
                    .and_modify(|input| input.uses += user.uses);
            }
        }
        let mut resources: Vec<_> = resources.into_values().collect();
        resources.sort_by_key(|resource| std::cmp::Reverse(resource.bytes));
        resources
    }

    fn count_frame(&mut self, frame: &[u8]) -> Tally {
        let mut reader = commands(frame);
        let mut groups = Groups::default();
        let mut total = Tally::default();
        while let (start, Some(Ok(command))) = (reader.offset(), reader.next()) {
            let tally = Tally {
                commands: 1,
                draws: command.draws() as u64,
                bytes: (reader.offset() - start) as u64,
            };
            total.add(tally);
            self.by_command
                .add(Command::name_of(frame[start]).unwrap_or_default(), tally);
            groups.follow(&command);
            if tally.draws > 0 {
                self.by_group.add(
                    if groups.path().is_empty() {
                        "(no label)"
                    } else {
                        groups.path()
                    },
                    tally,
                );
            }
            command.handles(&mut |_, id| self.used(id, tally.draws.max(1)));
        }
        total
    }

    fn note(&mut self, entry: &Entry) {
        let id = entry.id();
        let resource = entry.resource();
        let known = self.resources.get(&id).map(|known| known.uses);
        if known.is_some() || self.resources.len() < MAX_ROWS {
            let mut inputs = BTreeSet::new();
            resource.inputs(|_, input| _ = inputs.insert(input));
            let name = entry.name().map(str::to_owned);
            let uses = known.unwrap_or(0);
            self.resources.insert(
                id,
                ResourceUse {
                    id,
                    kind: resource.kind(),
                    name,
                    bytes: resource.byte_size(),
                    uses,
                    inputs,
                },
            );
        }
    }

    fn used(&mut self, id: Id, times: u64) {
        if let Some(resource) = self.resources.get_mut(&id) {
            resource.uses += times;
        }
    }
}
