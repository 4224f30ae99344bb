//! The flight recorder's journal: all input from tick 0, packed, with each file held once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use tickreel_protocol::event::{Event, FileContents, FileRead};
use tickreel_protocol::storage::StorageReply;
use tickreel_protocol::wire::{Blob, Decoder, Sink, Wire};
use tickreel_protocol::{Request, Tick};

use crate::format::MAX_RECORDS;
use crate::format::compress::{Compressor, Decompressor};
use crate::{JournalEntry, ReelWriter};

/// Entries are packed when this many bytes of them have gathered.
const PIECE: usize = 128 << 10;

#[derive(Clone)]
pub(super) struct History {
    /// Packed entries, as a list of pieces that each start with their length.
    packed: Vec<u8>,
    /// The entries since. Each has its distance from the last in place of its tick, to pack better.
    recent: Vec<u8>,
    last: Tick,
    files: Vec<Blob>,
    by_checksum: FxHashMap<u32, u32>,
    file_bytes: usize,
}

impl History {
    /// One that takes `capacity` packed bytes without allocating.
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            packed: Vec::with_capacity(capacity + 4 * PIECE),
            recent: Vec::with_capacity(2 * PIECE),
            last: Tick(0),
            files: Vec::new(),
            by_checksum: FxHashMap::default(),
            file_bytes: 0,
        }
    }

    /// The bytes of input, and of files.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.packed.len() + self.recent.len(), self.file_bytes)
    }

    /// Keeps the files in an event. One that is here already takes the place of the event's own.
    pub(super) fn share_files(&mut self, event: &mut Event) {
        match event {
            Event::Read { file } | Event::FileChanged { file } => self.share_read(file),
            Event::Loaded { files, .. } => {
                for file in files {
                    self.share_read(file);
                }
            }
            Event::Storage {
                reply: StorageReply::Found { bytes, .. },
                ..
            } => self.share(bytes),
            _ => {}
        }
    }

    fn share_read(&mut self, file: &mut FileRead) {
        if let FileContents::Bytes { bytes } = &mut file.contents {
            self.share(bytes);
        }
    }

    fn share(&mut self, bytes: &mut Blob) {
        let index = self.index_of(bytes);
        *bytes = self.files[index as usize].clone();
    }

    fn index_of(&mut self, bytes: &Blob) -> u32 {
        let checksum = crc32fast::hash(bytes);
        match self.by_checksum.get(&checksum) {
            Some(&index) if self.files[index as usize] == *bytes => index,
            _ => {
                let index = self.files.len() as u32;
                self.files.push(bytes.clone());
                self.by_checksum.insert(checksum, index);
                self.file_bytes += bytes.len() + size_of::<Vec<u8>>();
                index
            }
        }
    }

    /// Adds a tick, as a [`JournalEntry`] would be encoded.
    pub(super) fn push(
        &mut self,
        tick: Tick,
        events: &[Event],
        requests: &[Request],
        compressor: &mut Compressor,
    ) -> io::Result<()> {
        let notes = requests.iter().filter(|request| request.is_note());
        let note_count = notes.clone().count();
        // Tick 0 always has an entry, which is how a reader knows that the journal is whole.
        if events.is_empty() && note_count == 0 && tick.0 > 0 {
            return Ok(());
        }
        (tick.0 - self.last.0).put(self);
        self.last = tick;
        (events.len() as u32).put(self);
        for event in events {
            event.put(self);
        }
        (note_count as u32).put(self);
        for note in notes {
            note.put(self);
        }
        if self.recent.len() >= PIECE {
            let start = self.packed.len() + size_of::<u32>();
            self.packed.resize(start, 0);
            compressor
                .restart()?
                .append(&self.recent, &mut self.packed)?;
            let length = (self.packed.len() - start) as u32;
            self.packed[start - size_of::<u32>()..start].copy_from_slice(&length.to_le_bytes());
            self.recent.clear();
        }
        Ok(())
    }

    pub(super) fn write(&self, writer: &mut ReelWriter<impl Write>) -> io::Result<()> {
        let mut tick = Tick(0);
        let mut write = |entries: &[u8]| -> io::Result<()> {
            let mut input = Decoder::with_blobs(entries, &self.files);
            while !input.rest().is_empty() {
                let entry = JournalEntry::get(&mut input).map_err(io::Error::other)?;
                tick.0 += entry.tick.0;
                writer.journal(&JournalEntry { tick, ..entry })?;
            }
            Ok(())
        };
        let mut pieces = Decoder::new(&self.packed);
        let mut entries = Vec::new();
        while let Ok(piece) = u32::get(&mut pieces).and_then(|length| pieces.take(length as usize))
        {
            Decompressor::new()?
                .expand(piece, MAX_RECORDS, &mut entries)
                .map_err(io::Error::other)?;
            write(&entries)?;
        }
        write(&self.recent)
    }
}

impl Sink for History {
    fn bytes(&mut self, bytes: &[u8]) {
        self.recent.extend_from_slice(bytes);
    }

    fn blob(&mut self, blob: &Blob) {
        self.index_of(blob).put(self);
    }
}
