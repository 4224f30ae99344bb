//! Reading what a dead game left, and making a reel of it.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use tickreel_protocol::event::{Event, FileContents, FileRead};
use tickreel_protocol::wire::{Blob, Decoder, Wire};
use tickreel_protocol::{Request, Tick};

use super::{GAP, MAGIC, VERSION, tag};
use crate::format::Malformed;
use crate::{Header, JournalEntry, ReelFault, ReelWriter, Snapshot, Unfinished};

/// Gives today's contents of an asset, by its path.
pub type ReadAsset<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// A journal file's contents, with its assets found again.
#[derive(Debug)]
pub struct Recovered {
    header: Header,
    entries: Vec<JournalEntry>,
    /// The tick after the last that ended.
    pub tick: Tick,
    /// That tick, if it began.
    pub unfinished: Option<Unfinished>,
    /// Whether the game was paused at the end.
    pub paused: bool,
    ending: String,
    warnings: BTreeSet<String>,
}

/// The blobs that a file's values name.
struct Blobs<'a> {
    stored: HashMap<[u8; 32], Blob>,
    read_asset: Option<ReadAsset<'a>>,
    assets: HashMap<String, Option<(blake3::Hash, Blob)>>,
}

impl Recovered {
    /// Reads up to the first record that is cut short or damaged. With no `read_asset`, the files
    /// that the game read are left out.
    pub fn read(file: &[u8], read_asset: Option<ReadAsset<'_>>) -> Result<Self, ReelFault> {
        let Some((signature, records)) = file.split_at_checked(GAP + 1) else {
            return Err(ReelFault::damage(0, "the file ends inside its signature"));
        };
        if !signature.starts_with(&MAGIC) {
            return Err(ReelFault::Foreign);
        } else if signature[MAGIC.len()..GAP] != VERSION.to_le_bytes() {
            return Err(ReelFault::damage(
                8,
                "the journal is of a newer version: update Tickreel",
            ));
        }
        let mut blobs = Blobs {
            stored: HashMap::new(),
            read_asset,
            assets: HashMap::new(),
        };
        let mut input = Decoder::new(records);
        let read_header = |input: &mut Decoder<'_>| -> Result<Header, Malformed> {
            u8::get(input)?;
            let header: Header = blobs.value(payload(input)?)?;
            header.check()?;
            Ok(header)
        };
        let mut recovered = Self {
            header: read_header(&mut input)
                .map_err(|cause| ReelFault::damage(GAP as u64 + 1, cause))?,
            entries: Vec::new(),
            tick: Tick(0),
            unfinished: None,
            paused: false,
            ending: String::new(),
            warnings: BTreeSet::new(),
        };
        let end = recovered.read_ticks(&mut input, &mut blobs);
        let tick = recovered.tick;
        if signature[GAP] != 0 {
            // The tick that seems to be running has ended, and more have followed it.
            recovered.unfinished = None;
            recovered.warn(format!(
                "the disk was full or too slow, so the game's input from tick {tick} on is missing"
            ));
        } else if let Err(cause) = end {
            recovered.warn(format!("the journal stops in tick {tick}: {cause}"));
        }
        recovered.end_with("the process was killed, or crashed", None);
        Ok(recovered)
    }

    /// Says how the process ended, and where in the game's source, if more is known than that it did.
    pub fn end_with(&mut self, what: &str, location: Option<String>) {
        self.ending = what.into();
        if let Some(unfinished) = &mut self.unfinished {
            unfinished.failure = Some(format!("tick {}: {what}", self.tick));
            unfinished.location = location;
        }
    }

    fn warn(&mut self, text: String) {
        self.warnings.insert(text);
    }

    /// Writes a reel that holds all the input and no frames.
    pub fn write<W: Write>(mut self, out: W) -> io::Result<W> {
        if self.unfinished.is_none() {
            self.warn(format!("outside any tick that it holds, {}", self.ending));
        }
        if let Some(first) = self.entries.first_mut() {
            let warnings = self.warnings.into_iter();
            first
                .notes
                .extend(warnings.map(|text| Request::Warning { text }));
        } else if let Some(failure) = self.unfinished.as_mut().and_then(|it| it.failure.as_mut()) {
            // A game that died in tick 0 has no earlier tick to carry them.
            failure.extend(self.warnings.iter().map(|text| format!("; {text}")));
        }
        let mut start = Snapshot::default();
        for entry in &self.entries {
            start.resize(&entry.events);
        }
        start.tick = self.tick;
        let mut writer = ReelWriter::new(out, &self.header, start)?;
        for entry in &self.entries {
            writer.journal(entry)?;
        }
        writer.finish_with(self.unfinished.as_ref())
    }

    fn read_ticks(
        &mut self,
        input: &mut Decoder<'_>,
        blobs: &mut Blobs<'_>,
    ) -> Result<(), Malformed> {
        let mut events = Vec::new();
        let mut notes = Vec::new();
        while let Ok(tag @ 1..) = u8::get(input) {
            match tag {
                tag::BLOB => {
                    let bytes = payload(input)?;
                    blobs
                        .stored
                        .insert(blake3::hash(bytes).into(), bytes.into());
                }
                tag::EVENT => {
                    let event = self.complete(blobs.value(payload(input)?)?, blobs);
                    match &mut self.unfinished {
                        Some(running) => running.events.extend(event),
                        None => events.extend(event),
                    }
                }
                tag::NOTE => notes.push(blobs.value(payload(input)?)?),
                tag::BEGIN => {
                    self.unfinished = Some(Unfinished {
                        events: std::mem::take(&mut events),
                        ..Unfinished::default()
                    });
                }
                tag::END => self.end_tick(std::mem::take(&mut notes)),
                _ => return Err(format!("{tag:#04x} is not a kind of record").into()),
            }
        }
        Ok(())
    }

    fn end_tick(&mut self, notes: Vec<Request>) {
        let tick = self.tick;
        let events = self.unfinished.take().unwrap_or_default().events;
        let entry = JournalEntry {
            tick,
            events,
            notes,
        };
        if entry.is_needed() {
            self.entries.push(entry);
        }
        self.tick = tick.next();
    }

    /// Puts back the assets that an event names.
    fn complete(&mut self, mut event: Event, blobs: &mut Blobs<'_>) -> Option<Event> {
        match &mut event {
            Event::Paused => self.paused = true,
            Event::Resumed => self.paused = false,
            Event::Loaded { files, .. } => files.retain_mut(|file| self.find(file, blobs)),
            Event::Read { file } => return self.find(file, blobs).then_some(event),
            _ => {}
        }
        Some(event)
    }

    /// Replaces the hash that stands for a file with its contents. Returns false if there are none.
    fn find(&mut self, file: &mut FileRead, blobs: &mut Blobs<'_>) -> bool {
        let FileContents::Bytes { bytes } = &mut file.contents else {
            return true;
        };
        let path = &file.path;
        let Some(read) = blobs.read_asset else {
            self.warn("it holds none of the game's assets, so resimulating reads today's".into());
            return false;
        };
        let found = blobs
            .assets
            .entry(path.clone())
            .or_insert_with(|| read(path).map(|today| (blake3::hash(&today), today.into())));
        let Some((hash, today)) = found else {
            self.warn(format!(
                "{path} has gone since the game read it, so the reel lacks it"
            ));
            return false;
        };
        if hash.as_bytes() != &bytes[..] && blobs.stored.get(hash.as_bytes()) != Some(bytes) {
            self.warn(format!(
                "{path} has changed since the game read it, and the reel holds the new one"
            ));
        }
        *bytes = today.clone();
        true
    }
}

impl Blobs<'_> {
    /// Decodes a payload. A blob that was not stored is given as its hash.
    fn value<T: for<'a> Wire<'a>>(&self, payload: &[u8]) -> Result<T, Malformed> {
        let mut input = Decoder::new(payload);
        let mut table = Vec::new();
        for _ in 0..u32::get(&mut input)? {
            let hash = input.array::<32>()?;
            table.push(
                self.stored
                    .get(&hash)
                    .cloned()
                    .unwrap_or_else(|| hash[..].into()),
            );
        }
        Ok(T::get(&mut Decoder::with_blobs(input.rest(), &table))?)
    }
}

fn payload<'a>(input: &mut Decoder<'a>) -> Result<&'a [u8], Malformed> {
    let length = u32::get(input)?;
    let checksum = u32::get(input)?;
    let payload = input.take(length as usize)?;
    if crc32fast::hash(payload) != checksum {
        return Err("a record is cut short or damaged".into());
    }
    Ok(payload)
}
