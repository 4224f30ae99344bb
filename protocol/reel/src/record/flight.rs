//! The flight recorder: the latest ticks in memory, and the journal from the start.

use std::collections::VecDeque;
use std::io;
use std::io::Write;
use std::sync::Arc;

use tickreel_protocol::audio::AudioCommand;
use tickreel_protocol::event::Event;
use tickreel_protocol::frame::{FrameBuffer, SharedFrame};
use tickreel_protocol::resource::ResourceOp;
use tickreel_protocol::wire::{Blob, Decoder, Encoder, Sink, Wire};
use tickreel_protocol::{Request, TickRecord};

use super::byte_queue::ByteQueue;
use crate::format::section;
use crate::{Header, JournalEntry, ReelWriter, Snapshot, Unfinished};

/// How much the flight recorder keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FlightLimits {
    /// The most game time whose frames are kept. The default is 30.
    pub seconds: u32,
    /// The most memory that those ticks take, though the latest is always kept. The default is
    /// 32 MiB.
    pub bytes: usize,
    /// The most bytes of events from before those ticks. Past that the journal is dropped, and
    /// saved reels play but do not resimulate. The default, 16 MiB, is about three hours of
    /// ceaseless mouse movement at 60 events a second.
    pub journal_bytes: usize,
    /// The same for the files that the game read. The default is 256 MiB.
    pub journal_file_bytes: usize,
}

impl Default for FlightLimits {
    fn default() -> Self {
        Self {
            seconds: 30,
            bytes: 32 << 20,
            journal_bytes: 16 << 20,
            journal_file_bytes: 256 << 20,
        }
    }
}

/// How much of each queue belongs to one tick.
#[derive(Clone, Copy)]
struct Share {
    events: usize,
    resources: usize,
    audio: usize,
    requests: usize,
    /// `None` if the next tick repeats the frame, and so holds its bytes.
    frame: Option<usize>,
    cost: usize,
}

#[derive(Clone)]
pub(super) struct Flight {
    header: Header,
    limits: FlightLimits,
    /// The state before the oldest tick kept.
    base: Snapshot,
    shares: VecDeque<Share>,
    events: VecDeque<Event>,
    resources: VecDeque<ResourceOp>,
    audio: VecDeque<AudioCommand>,
    requests: VecDeque<Request>,
    frames: ByteQueue,
    last_frame: Option<SharedFrame>,
    cost: usize,
    /// Encoded entries for the ticks before `base`, and the bytes of their blobs.
    journal: Option<(Encoder, usize)>,
    oldest: TickRecord,
}

impl Flight {
    pub(super) fn new(header: Header, limits: FlightLimits) -> Self {
        let journal = Encoder {
            bytes: Vec::with_capacity(limits.journal_bytes),
            blobs: Vec::new(),
        };
        let ticks = (limits.seconds as usize)
            .saturating_mul(header.tick_rate as usize)
            .clamp(1, 1 << 16);
        Self {
            header,
            limits,
            base: Snapshot::default(),
            shares: VecDeque::with_capacity(ticks),
            events: VecDeque::with_capacity(4 * ticks),
            resources: VecDeque::with_capacity(256),
            audio: VecDeque::with_capacity(2 * ticks),
            requests: VecDeque::with_capacity(16 * ticks),
            frames: ByteQueue::new(limits.bytes),
            last_frame: None,
            cost: 0,
            journal: Some((journal, 0)),
            oldest: super::worker::roomy_record(),
        }
    }

    /// Takes a tick, leaving its lists empty.
    pub(super) fn push(&mut self, record: &mut TickRecord) {
        let repeated = self
            .last_frame
            .replace(record.frame.clone())
            .is_some_and(|last| Arc::ptr_eq(&last, &record.frame));
        let mut blob_bytes = BlobBytes(0);
        record
            .events
            .iter()
            .for_each(|event| event.put(&mut blob_bytes));
        record
            .requests
            .iter()
            .for_each(|request| request.put(&mut blob_bytes));
        let lists = size_of_val(&record.events[..])
            + size_of_val(&record.audio[..])
            + size_of_val(&record.requests[..]);
        let cost = size_of::<Share>()
            + lists
            + blob_bytes.0
            + record
                .resources
                .iter()
                .map(ResourceOp::byte_size)
                .sum::<usize>();
        let max_ticks =
            (self.limits.seconds as usize).saturating_mul(self.header.tick_rate as usize);

        // The frame's bytes belong to the newest tick that shows it, so they outlast the others.
        let held = self
            .shares
            .back_mut()
            .filter(|_| repeated)
            .and_then(|last| last.frame.take());
        self.cost += cost
            + if held.is_some() {
                0
            } else {
                record.frame.len()
            };
        while !self.shares.is_empty()
            && (self.shares.len() >= max_ticks || self.cost > self.limits.bytes)
        {
            self.forget_oldest();
        }
        if held.is_none() {
            self.frames.push(&record.frame);
        }
        self.shares.push_back(Share {
            events: record.events.len(),
            resources: record.resources.len(),
            audio: record.audio.len(),
            requests: record.requests.len(),
            frame: Some(record.frame.len()),
            cost,
        });
        self.events.extend(record.events.drain(..));
        self.resources.extend(record.resources.drain(..));
        self.audio.extend(record.audio.drain(..));
        self.requests.extend(record.requests.drain(..));
    }

    /// Moves the lists of the oldest tick into `self.oldest`.
    fn take_oldest(&mut self) -> Option<Share> {
        fn refill<T>(list: &mut Vec<T>, queue: &mut VecDeque<T>, count: usize) {
            list.clear();
            list.extend(queue.drain(..count));
        }
        let share = self.shares.pop_front()?;
        refill(&mut self.oldest.events, &mut self.events, share.events);
        refill(
            &mut self.oldest.resources,
            &mut self.resources,
            share.resources,
        );
        refill(&mut self.oldest.audio, &mut self.audio, share.audio);
        refill(
            &mut self.oldest.requests,
            &mut self.requests,
            share.requests,
        );
        Some(share)
    }

    fn forget_oldest(&mut self) {
        let Some(share) = self.take_oldest() else {
            return;
        };
        self.frames.pop(share.frame.unwrap_or(0), |_| ());
        self.cost -= share.cost + share.frame.unwrap_or(0);
        self.journal_oldest();
        self.base.apply(&self.oldest, self.header.tick_rate);
    }

    fn journal_oldest(&mut self) {
        let Some((journal, file_bytes)) = &mut self.journal else {
            return;
        };
        // Tick 0 always has an entry, which is how a reader knows that the journal is whole.
        let notes = self
            .oldest
            .requests
            .iter()
            .filter(|request| request.is_note());
        let note_count = notes.clone().count();
        if self.oldest.events.is_empty() && note_count == 0 && self.base.tick.0 > 0 {
            return;
        }
        let known = journal.blobs.len();
        self.base.tick.put(journal);
        let listed = section::put_list(&self.oldest.events, journal);
        (note_count as u32).put(journal);
        for note in notes {
            note.put(journal);
        }
        *file_bytes += journal.blobs[known..]
            .iter()
            .map(|blob| blob.len())
            .sum::<usize>();
        if listed.is_err()
            || journal.bytes.len() > self.limits.journal_bytes
            || *file_bytes > self.limits.journal_file_bytes
        {
            log::info!(
                "the flight recorder's journal is full: its reels will play but not resimulate"
            );
            self.journal = None;
        }
    }

    /// Writes all that is kept as a reel that stands alone.
    pub(super) fn save(
        mut self,
        out: impl Write,
        unfinished: Option<&Unfinished>,
    ) -> io::Result<()> {
        let mut writer = ReelWriter::new(out, &self.header, std::mem::take(&mut self.base))?;
        if let Some((journal, _)) = self.journal.take() {
            let mut input = Decoder::with_blobs(&journal.bytes, &journal.blobs);
            while !input.rest().is_empty() {
                writer.journal(&JournalEntry::get(&mut input).map_err(io::Error::other)?)?;
            }
        }
        while let Some((repeats, length)) = self
            .shares
            .iter()
            .enumerate()
            .find_map(|(at, share)| Some((at, share.frame?)))
        {
            let mut frame = Vec::with_capacity(length);
            self.frames
                .pop(length, |part| frame.extend_from_slice(part));
            self.oldest.frame = Arc::new(FrameBuffer::from(frame));
            for _ in 0..=repeats {
                self.take_oldest();
                self.oldest.tick = writer.state().tick;
                writer.tick(&self.oldest)?;
            }
        }
        writer.finish_with(unfinished).map(drop)
    }
}

/// Adds up the blobs in an encoding.
struct BlobBytes(usize);

impl Sink for BlobBytes {
    fn bytes(&mut self, _: &[u8]) {}

    fn blob(&mut self, blob: &Blob) {
        self.0 += blob.len();
    }
}
