//! The flight recorder: the latest ticks in memory, and the journal from the start.

use std::collections::VecDeque;
use std::io;
use std::io::Write;

use tickreel_protocol::audio::AudioCommand;
use tickreel_protocol::event::Event;
use tickreel_protocol::resource::ResourceOp;
use tickreel_protocol::wire::{Blob, Sink, Wire};
use tickreel_protocol::{Request, TickRecord};

use super::frame_store::{FrameStore, Packer};
use super::history::History;
use crate::format::compress::Compressor;
use crate::{Header, ReelWriter, Snapshot, Unfinished};

/// How much the flight recorder keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FlightLimits {
    /// The most game time whose frames are kept. The default is 30.
    pub seconds: u32,
    /// The most memory that those ticks take, though the latest is always kept. The default is
    /// 32 MiB.
    pub bytes: usize,
    /// The most bytes of packed events from before those ticks. Past that the journal is dropped,
    /// and saved reels play but do not resimulate. The default is 64 MiB.
    pub journal_bytes: usize,
    /// The same for the files that the game read, each counted once. The default is 256 MiB.
    pub journal_file_bytes: usize,
}

impl Default for FlightLimits {
    fn default() -> Self {
        Self {
            seconds: 30,
            bytes: 32 << 20,
            journal_bytes: 64 << 20,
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
    frames: FrameStore,
    /// The bytes of all but the frames.
    cost: usize,
    /// The ticks before `base`, until they pass a limit.
    history: Option<History>,
    oldest: TickRecord,
    /// The first tick with a frame worth keeping. A resumed game draws nothing as it catches up.
    drawn_from: u64,
}

impl Flight {
    pub(super) fn new(header: Header, limits: FlightLimits) -> Self {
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
            frames: FrameStore::new(limits.bytes, ticks),
            cost: 0,
            history: Some(History::new(limits.journal_bytes)),
            oldest: super::roomy_record(),
            drawn_from: 0,
        }
    }

    /// Takes a tick, leaving its lists empty.
    pub(super) fn push(&mut self, record: &mut TickRecord, packer: &mut Packer) {
        let mut blob_bytes = BlobBytes(0);
        for event in &mut record.events {
            if let Event::Drawing { on } = *event {
                self.drawn_from = if on { record.tick.0 } else { u64::MAX };
            }
            match &mut self.history {
                Some(history) => history.share_files(event),
                None => event.put(&mut blob_bytes),
            }
        }
        for request in &record.requests {
            request.put(&mut blob_bytes);
        }
        self.limit_history();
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

        let kept = if self.frames.weigh(&record.frame) || record.tick.0 <= self.drawn_from {
            0
        } else {
            max_ticks.saturating_sub(1)
        };
        self.cost += cost;
        while !self.shares.is_empty()
            && (self.shares.len() > kept
                || self.cost + self.frames.byte_size() + record.frame.len() > self.limits.bytes)
        {
            self.forget_oldest(&mut packer.compressor);
        }
        self.frames.push(&record.frame, packer);
        self.shares.push_back(Share {
            events: record.events.len(),
            resources: record.resources.len(),
            audio: record.audio.len(),
            requests: record.requests.len(),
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

    fn forget_oldest(&mut self, compressor: &mut Compressor) {
        let Some(share) = self.take_oldest() else {
            return;
        };
        self.frames.forget_oldest();
        self.cost -= share.cost;
        let TickRecord {
            events, requests, ..
        } = &self.oldest;
        self.history.take_if(|history| {
            history
                .push(self.base.tick, events, requests, compressor)
                .is_err()
        });
        self.base.apply(&self.oldest, self.header.tick_rate);
    }

    fn limit_history(&mut self) {
        let is_full = |history: &mut History| {
            let (input, files) = history.size();
            input > self.limits.journal_bytes || files > self.limits.journal_file_bytes
        };
        if self.history.take_if(is_full).is_some() {
            log::info!(
                "the flight recorder's journal is full: its reels will play but not resimulate"
            );
        }
    }

    /// The seconds of frames that are kept, if their weight has made that fewer than were asked for.
    pub(super) fn shortened_to(&self) -> Option<f32> {
        let seconds = self.shares.len() as f32 / self.header.tick_rate as f32;
        (self.base.tick.0 > self.drawn_from && seconds < self.limits.seconds as f32)
            .then_some(seconds)
    }

    pub(super) fn resimulates(&self) -> bool {
        self.history.is_some() || self.base.tick.0 == 0
    }

    /// Writes all that is kept as a reel that stands alone.
    pub(super) fn save(
        mut self,
        out: impl Write,
        unfinished: Option<&Unfinished>,
    ) -> io::Result<()> {
        let mut writer = ReelWriter::new(out, &self.header, std::mem::take(&mut self.base))?;
        if let Some(history) = &self.history {
            history.write(&mut writer)?;
        }
        std::mem::replace(&mut self.frames, FrameStore::new(0, 1)).unpack(|frame| {
            self.take_oldest();
            self.oldest.frame = frame.clone();
            self.oldest.tick = writer.state().tick;
            writer.tick(&self.oldest)
        })?;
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
