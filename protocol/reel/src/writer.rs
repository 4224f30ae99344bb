//! Writing a reel, front to back, so that whatever has been written can be read.

use std::io;
use std::io::Write;
use std::sync::Arc;

use tickreel_protocol::TickRecord;
use tickreel_protocol::event::Event;
use tickreel_protocol::frame::SharedFrame;
use tickreel_protocol::resource::ResourceOp;
use tickreel_protocol::wire::{Encoder, Wire};

use super::format::blobs::BlobWriter;
use super::format::chunk::{ChunkWriter, Kind};
use super::format::compress::Compressor;
use super::format::delta::FrameEncoder;
use super::format::index::{Index, KeyPlace};
use super::format::{MAX_RECORDS, MAX_TICK, section, varint, within};
use super::{Header, JournalEntry, Snapshot, Unfinished};

/// A keyframe comes after this many ticks or bytes, which bounds the work of a seek.
const KEY_TICKS: u64 = 300;
const KEY_BYTES: usize = 64 << 20;
/// Unless flushed sooner, a chunk ends after this many ticks or bytes.
const CHUNK_TICKS: u64 = 30;
const CHUNK_BYTES: usize = 128 << 10;

/// Turns ticks into a reel. The same calls give the same bytes.
///
/// ```
/// use tickreel_protocol::TickRecord;
/// use tickreel_reel::{Header, Reel, ReelWriter, Snapshot};
///
/// let mut writer = ReelWriter::new(Vec::new(), &Header::new("Blank", 60), Snapshot::default())?;
/// writer.tick(&TickRecord::default())?;
/// let reel = Reel::from_bytes("blank.reel", writer.finish()?)?;
/// assert_eq!(reel.ticks(), 0..1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ReelWriter<W> {
    chunks: ChunkWriter<W>,
    blobs: BlobWriter,
    compressor: Compressor,
    frames: FrameEncoder,
    values: Encoder,
    state: Snapshot,
    resources: Option<Vec<ResourceOp>>,
    tick_rate: u32,
    last_frame: Option<SharedFrame>,
    index: Index,
    /// Records not yet in a chunk, and the kind of chunk that they will make.
    batch: Vec<u8>,
    batch_kind: Kind,
    batch_ticks: u64,
    /// The tick of the latest keyframe, and the bytes of records since.
    key: Option<(u64, usize)>,
}

impl<W: Write> ReelWriter<W> {
    /// Starts a reel whose first tick will run from `start`.
    pub fn new(out: W, header: &Header, start: Snapshot) -> io::Result<Self> {
        header.check().map_err(io::Error::other)?;
        let mut writer = Self {
            chunks: ChunkWriter::new(out)?,
            blobs: BlobWriter::new()?,
            compressor: Compressor::new()?,
            frames: FrameEncoder::new(),
            values: Encoder {
                bytes: Vec::with_capacity(1 << 16),
                blobs: Vec::with_capacity(1 << 10),
            },
            state: start,
            resources: None,
            tick_rate: header.tick_rate,
            last_frame: None,
            index: Index {
                keyframes: Vec::with_capacity(1 << 12),
                ..Index::default()
            },
            batch: Vec::with_capacity(2 * CHUNK_BYTES),
            batch_kind: Kind::Journal,
            batch_ticks: 0,
            key: None,
        };
        header.put(&mut writer.values);
        writer.write_values(Kind::Header)?;
        Ok(writer)
    }

    /// The state in which the next tick starts.
    pub fn state(&self) -> &Snapshot {
        &self.state
    }

    /// Adds the events of a tick from before the first. A reel that has any is taken to have them
    /// all, back to tick 0; they come in order, before any call to [`ReelWriter::tick`].
    pub fn journal(&mut self, entry: &JournalEntry) -> io::Result<()> {
        if self.key.is_some() || entry.tick >= self.state.tick {
            return Err(io::Error::other(
                "the journal must come before the first tick",
            ));
        }
        entry.put(&mut self.values);
        self.batch_values()?;
        if self.batch.len() >= CHUNK_BYTES || self.blobs.fresh_bytes() >= KEY_BYTES {
            self.flush()?;
            self.blobs.mark();
            self.blobs.sweep();
        }
        Ok(())
    }

    /// Adds the next tick.
    pub fn tick(&mut self, record: &TickRecord) -> io::Result<()> {
        if record.tick != self.state.tick {
            let found = record.tick;
            let expected = self.state.tick;
            return Err(io::Error::other(format!(
                "tick {found} stands where tick {expected} should: ticks run without gaps"
            )));
        }
        let due = |(tick, bytes)| {
            record.tick.0 - tick >= KEY_TICKS || bytes + self.blobs.fresh_bytes() >= KEY_BYTES
        };
        if self.key.is_none_or(due) {
            self.keyframe()?;
        }
        let start = self.batch.len();
        section::put_list(&record.events, &mut self.values)?;
        section::put_list(&record.resources, &mut self.values)?;
        section::put_list(&record.audio, &mut self.values)?;
        section::put_list(&record.requests, &mut self.values)?;
        self.batch_values()?;
        let repeated = self
            .last_frame
            .replace(record.frame.clone())
            .is_some_and(|last| Arc::ptr_eq(&last, &record.frame));
        self.frames
            .put(&record.frame, repeated, &mut self.batch)
            .map_err(io::Error::other)?;
        self.key = self
            .key
            .map(|(tick, bytes)| (tick, bytes + self.batch.len() - start));
        self.batch_ticks += 1;
        self.index.unfinished = None;
        if !record.resources.is_empty() {
            self.resources = None;
        }
        self.state.apply(record, self.tick_rate);
        if self.batch_ticks >= CHUNK_TICKS || self.batch.len() >= CHUNK_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    /// Notes that the next tick has begun with `events`, and perhaps that it has failed. If that
    /// tick is added after all, the note no longer counts.
    pub fn unfinished(
        &mut self,
        events: &[Event],
        failure: Option<&str>,
        location: Option<&str>,
    ) -> io::Result<()> {
        self.ensure_keyframe()?;
        self.flush()?;
        section::put_list(events, &mut self.values)?;
        failure.put(&mut self.values);
        location.put(&mut self.values);
        self.index.unfinished = Some(self.write_values(Kind::Unfinished)?);
        Ok(())
    }

    /// Ends the current chunk, so that all that has been added would survive a crash.
    pub fn flush(&mut self) -> io::Result<()> {
        if self.batch.is_empty() {
            return Ok(());
        }
        within("a chunk", self.batch.len() as u64, MAX_RECORDS).map_err(io::Error::other)?;
        let kind = self.batch_kind;
        let first_tick = self.state.tick.0 - self.batch_ticks;
        let offset = self.chunks.write(kind, |out| {
            if kind == Kind::Key {
                varint::put(out, first_tick);
            }
            if kind != Kind::Journal {
                varint::put(out, self.batch_ticks);
            }
            if kind != Kind::Ticks {
                self.compressor.restart()?;
            }
            self.compressor.append(&self.batch, out)
        })?;
        if kind == Kind::Journal {
            self.index.journal.get_or_insert(offset);
        } else if kind == Kind::Key {
            self.index.keyframes.push(KeyPlace {
                tick: first_tick,
                offset,
            });
            self.batch_kind = Kind::Ticks;
        }
        self.batch.clear();
        self.batch_ticks = 0;
        Ok(())
    }

    /// Adds the tick that never ended, if there was one, and then finishes.
    pub fn finish_with(mut self, unfinished: Option<&Unfinished>) -> io::Result<W> {
        if let Some(Unfinished {
            events,
            failure,
            location,
        }) = unfinished
        {
            self.unfinished(events, failure.as_deref(), location.as_deref())?;
        }
        self.finish()
    }

    /// Writes the index, which makes the reel complete.
    pub fn finish(mut self) -> io::Result<W> {
        self.ensure_keyframe()?;
        self.flush()?;
        self.index.end = self.state.tick.0;
        self.index.put(&mut self.values);
        let offset = self
            .chunks
            .write(Kind::Index, |out| out.write_all(&self.values.bytes))?;
        self.chunks
            .write(Kind::End, |out| out.write_all(&offset.to_le_bytes()))?;
        self.chunks.finish()
    }

    fn ensure_keyframe(&mut self) -> io::Result<()> {
        if self.key.is_none() {
            self.keyframe()
        } else {
            Ok(())
        }
    }

    fn keyframe(&mut self) -> io::Result<()> {
        if self.state.tick.0 + KEY_TICKS >= MAX_TICK {
            return Err(io::Error::other(format!(
                "tick numbers must stay below {MAX_TICK}"
            )));
        }
        self.flush()?;
        self.batch_kind = Kind::Key;
        self.key = Some((self.state.tick.0, 0));
        self.frames.restart();
        self.blobs.mark();
        // Listing a ledger allocates, so the list is kept for as long as no resource changes.
        let resources = self
            .resources
            .get_or_insert_with(|| self.state.ledger.to_ops());
        self.state.put_keyframe(resources, &mut self.values)?;
        self.batch_values()?;
        self.blobs.sweep();
        Ok(())
    }

    fn batch_values(&mut self) -> io::Result<()> {
        let written = section::put(
            &self.values,
            &mut self.blobs,
            &mut self.chunks,
            &mut self.batch,
        );
        self.values.clear();
        written
    }

    /// Writes the encoded values, uncompressed, as a chunk of their own. The batch must be empty.
    fn write_values(&mut self, kind: Kind) -> io::Result<u64> {
        self.batch_values()?;
        let written = self.chunks.write(kind, |out| out.write_all(&self.batch));
        self.batch.clear();
        written
    }
}
