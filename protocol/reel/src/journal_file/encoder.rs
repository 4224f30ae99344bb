//! Making a journal file's bytes.

use rustc_hash::FxHashSet;
use tickreel_protocol::Request;
use tickreel_protocol::event::Event;
use tickreel_protocol::wire::{Encoder, Wire};

use super::{MAGIC, VERSION, tag};
use crate::Header;

/// Turns ticks into a journal file's records. Ordinary input makes it allocate nothing.
pub struct JournalEncoder {
    /// What has been encoded and not yet taken.
    pub bytes: Vec<u8>,
    value: Encoder,
    hashes: Vec<u8>,
    stored: FxHashSet<blake3::Hash>,
}

impl JournalEncoder {
    /// Starts with the file's signature and `header`.
    pub fn new(header: &Header) -> Self {
        let mut encoder = Self {
            bytes: Vec::with_capacity(1 << 16),
            value: Encoder::default(),
            hashes: Vec::new(),
            stored: FxHashSet::default(),
        };
        encoder.value.bytes.reserve(1 << 10);
        encoder.bytes.extend(MAGIC);
        encoder.bytes.extend(VERSION.to_le_bytes());
        encoder.bytes.push(0);
        header.put(&mut encoder.value);
        encoder.put_value(tag::HEADER, true);
        encoder
    }

    /// A tick is about to run on `events`.
    pub fn begin(&mut self, events: &[Event]) {
        for event in events {
            self.event(event);
        }
        self.bytes.push(tag::BEGIN);
    }

    /// Adds to the events of the tick that is running.
    pub fn event(&mut self, event: &Event) {
        event.put(&mut self.value);
        let is_asset = matches!(event, Event::Read { .. } | Event::Loaded { .. });
        self.put_value(tag::EVENT, !is_asset);
    }

    /// The tick has ended, having asked for `requests`.
    pub fn end(&mut self, requests: &[Request]) {
        for note in requests.iter().filter(|request| request.is_note()) {
            note.put(&mut self.value);
            self.put_value(tag::NOTE, true);
        }
        self.bytes.push(tag::END);
    }

    /// Writes the value, which names its blobs by hash. With `store`, the new ones go before it.
    fn put_value(&mut self, tag: u8, store: bool) {
        for blob in &self.value.blobs {
            let hash = blake3::hash(blob);
            self.hashes.extend(hash.as_bytes());
            if store && self.stored.insert(hash) {
                put_record(&mut self.bytes, tag::BLOB, &[blob]);
            }
        }
        let count = (self.value.blobs.len() as u32).to_le_bytes();
        put_record(
            &mut self.bytes,
            tag,
            &[&count, &self.hashes, &self.value.bytes],
        );
        self.value.clear();
        self.hashes.clear();
    }
}

fn put_record(out: &mut Vec<u8>, tag: u8, parts: &[&[u8]]) {
    out.push(tag);
    out.extend([0; 8]);
    let start = out.len();
    for part in parts {
        out.extend_from_slice(part);
    }
    let (head, payload) = out[start - 8..].split_at_mut(8);
    head[..4].copy_from_slice(&(payload.len() as u32).to_le_bytes());
    head[4..].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
}
