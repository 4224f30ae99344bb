//! Reading a reel from any tick on, trusting none of its bytes.

use std::fs::File;
use std::io::Cursor;
use std::ops::Range;
use std::path::{Path, PathBuf};

use tickreel_protocol::frame::FramePool;
use tickreel_protocol::wire::{Blob, Decoder, Wire, WireError};
use tickreel_protocol::{Tick, TickRecord};

use super::format::blobs::BlobReader;
use super::format::chunk::{ChunkReader, FIRST, Kind, Source};
use super::format::compress::Decompressor;
use super::format::delta::FrameDecoder;
use super::format::index::{Index, Preamble};
use super::format::section::Section;
use super::format::{MAX_BLOBS_IN_USE, MAX_RECORDS, Malformed, section, within};
use super::header::{JournalEntry1, Unfinished1};
use super::journal_file::{self, ReadAsset};
use super::{ByteUse, Damage, Header, JournalEntry, ReelError, ReelFault, Snapshot, Unfinished};

/// Buffers start this large, so that those of a modest game never grow.
const ROOM: usize = 256 << 10;

/// An open reel, and a position in it. Its memory does not grow with the reel's length.
///
/// ```no_run
/// use tickreel_protocol::Tick;
/// use tickreel_reel::Reel;
///
/// let mut reel = Reel::open("bug.reel")?;
/// reel.seek(Tick(600))?;
/// while let Some(record) = reel.next_tick()? {
///     println!("tick {} draws {} bytes", record.tick, record.frame.len());
/// }
/// # Ok::<(), tickreel_reel::ReelError>(())
/// ```
pub struct Reel {
    path: PathBuf,
    header: Header,
    index: Index,
    incomplete: Option<Damage>,
    chunks: ChunkReader,
    blobs: BlobReader,
    decompressor: Decompressor,
    frames: FrameDecoder,
    /// The chunk being read and where the next starts, unless an error has lost the place.
    place: Option<Range<u64>>,
    /// That chunk's records, how many bytes of them have been read, and how many ticks have not.
    records: Vec<u8>,
    consumed: usize,
    unread: u64,
    state: Snapshot,
    record: TickRecord,
    pool: FramePool,
    /// Whether `record` holds the decoder's frame.
    frame_shared: bool,
    payload: Vec<u8>,
    table: Vec<Blob>,
    offsets: Vec<u64>,
}

impl Reel {
    /// Opens the reel at `path`, at its first tick. An incomplete one opens with what it has, and
    /// a dead game's journal file as a reel of no frames.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReelError> {
        Self::open_with(path.as_ref(), None)
    }

    pub(crate) fn open_with(path: &Path, assets: Option<ReadAsset<'_>>) -> Result<Self, ReelError> {
        let open = || match journal_file::read(path, assets)? {
            Some(journal) => Self::new(path, Box::new(Cursor::new(journal.write(Vec::new())?))),
            None => Self::new(path, Box::new(File::open(path)?)),
        };
        open().map_err(|fault| fault.in_file(path))
    }

    /// Opens a reel that is in memory. `name` is what errors call it.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self, ReelError> {
        Self::new(name.as_ref(), Box::new(Cursor::new(bytes)))
            .map_err(|fault| fault.in_file(name.as_ref()))
    }

    fn new(path: &Path, source: Box<dyn Source>) -> Result<Self, ReelFault> {
        let mut chunks = ChunkReader::new(source)?;
        let mut blobs = BlobReader::new()?;
        let header: Header = lone_value(Kind::Header, FIRST, &mut blobs, &mut chunks)?;
        header
            .check()
            .map_err(|cause| ReelFault::damage(FIRST, cause))?;
        let (index, incomplete) = Index::find(&mut chunks)?;
        let mut reel = Self {
            path: path.into(),
            header,
            index,
            incomplete,
            chunks,
            blobs,
            decompressor: Decompressor::new()?,
            frames: FrameDecoder::new(),
            place: None,
            records: Vec::with_capacity(ROOM),
            consumed: 0,
            unread: 0,
            state: Snapshot::default(),
            record: TickRecord::default(),
            pool: FramePool::new(0, ROOM),
            frame_shared: false,
            payload: Vec::with_capacity(ROOM),
            table: Vec::with_capacity(64),
            offsets: Vec::with_capacity(64),
        };
        reel.go_to(reel.ticks().start)?;
        Ok(reel)
    }

    /// The file, as it was named on opening.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is true of the whole reel.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The version of the format that the file is in.
    pub fn version(&self) -> u32 {
        self.chunks.version()
    }

    /// The ticks that can be played.
    pub fn ticks(&self) -> Range<u64> {
        self.index.keyframes.first().map_or(0, |key| key.tick)..self.index.end
    }

    /// Where and why the file stops, if it was not finished.
    pub fn incomplete(&self) -> Option<&Damage> {
        self.incomplete.as_ref()
    }

    /// Whether it holds the game's input from tick 0, as resimulating needs.
    pub fn has_journal(&self) -> bool {
        self.ticks().start == 0 || self.index.journal.is_some()
    }

    /// The state in which the next tick starts, which is also that in which the last one read
    /// is drawn.
    pub fn state(&self) -> &Snapshot {
        &self.state
    }

    /// The tick that [`Reel::next_tick`] last gave.
    pub fn record(&self) -> &TickRecord {
        &self.record
    }

    /// Reads the next tick.
    pub fn next_tick(&mut self) -> Result<Option<&TickRecord>, ReelError> {
        if self.state.tick.0 >= self.index.end {
            return Ok(None);
        }
        self.go_to(self.state.tick.0)
            .and_then(|()| self.step())
            .map_err(|fault| fault.in_file(&self.path))?;
        if !std::mem::replace(&mut self.frame_shared, true) {
            self.record.frame = self.pool.fill(|frame| frame.set(self.frames.frame()));
        }
        Ok(Some(&self.record))
    }

    /// Makes `tick` the next to be read. It may be the one after the last.
    pub fn seek(&mut self, tick: Tick) -> Result<(), ReelError> {
        self.go_to(tick.0)
            .map_err(|fault| fault.in_file(&self.path))
    }

    /// The tick after the last, if it began and never ended.
    pub fn unfinished(&mut self) -> Result<Option<Unfinished>, ReelError> {
        let read = |offset| match self.chunks.version() {
            1 => lone_value(Kind::Unfinished, offset, &mut self.blobs, &mut self.chunks)
                .map(Unfinished1::into),
            _ => lone_value(Kind::Unfinished, offset, &mut self.blobs, &mut self.chunks),
        };
        self.index
            .unfinished
            .map(read)
            .transpose()
            .map_err(|fault| fault.in_file(&self.path))
    }

    /// Gives `visit` the events from before the first tick, in order.
    pub fn earlier_journal<E: From<ReelError>>(
        &mut self,
        mut visit: impl FnMut(JournalEntry) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut next = self.index.journal;
        while let Some(offset) = next {
            let entries;
            (entries, next) = self.journal_chunk(offset)?;
            entries.into_iter().try_for_each(&mut visit)?;
        }
        Ok(())
    }

    /// Checks the checksum of every chunk, and says what the file's bytes are spent on.
    pub fn byte_use(&mut self) -> Result<ByteUse, ReelError> {
        let end = self
            .incomplete
            .as_ref()
            .map_or(self.chunks.length(), |damage| damage.offset);
        ByteUse::measure(&mut self.chunks, end).map_err(|fault| fault.in_file(&self.path))
    }

    pub(super) fn first_journal_chunk(&self) -> Option<u64> {
        self.index.journal
    }

    /// The entries of one journal chunk, and the offset of the next if there is one.
    pub(super) fn journal_chunk(
        &mut self,
        offset: u64,
    ) -> Result<(Vec<JournalEntry>, Option<u64>), ReelError> {
        let mut read = || {
            let payload = self.chunks.expect(Kind::Journal, offset)?;
            let mut records = Vec::new();
            let mut entries = Vec::new();
            Decompressor::new()?
                .expand(&payload, super::format::MAX_SECTION * 2, &mut records)
                .map_err(at(offset))?;
            let mut input = Decoder::new(&records);
            let mut blobs = BlobReader::new()?;
            while !input.rest().is_empty() {
                let section = Section::get(&mut input).map_err(at(offset))?;
                entries.push(match self.chunks.version() {
                    1 => {
                        JournalEntry1::into(section.value(offset, &mut blobs, &mut self.chunks)?)
                    }
                    _ => section.value(offset, &mut blobs, &mut self.chunks)?,
                });
            }
            let mut next = self.chunks.locate(offset)?;
            while self
                .index
                .keyframes
                .first()
                .is_some_and(|key| next.end < key.offset)
            {
                next = self.chunks.locate(next.end)?;
                if next.kind == Kind::Journal {
                    return Ok((entries, Some(next.offset)));
                }
            }
            Ok((entries, None))
        };
        read().map_err(|fault: ReelFault| fault.in_file(&self.path))
    }

    fn go_to(&mut self, tick: u64) -> Result<(), ReelFault> {
        if tick == self.state.tick.0 && self.place.is_some() {
            return Ok(());
        }
        let ticks = self.ticks();
        if tick < ticks.start || tick > ticks.end {
            return Err(ReelFault::NoSuchTick { tick, ticks });
        }
        let passed = self.index.keyframes.partition_point(|key| key.tick <= tick);
        let Some(&key) = self.index.keyframes[..passed].last() else {
            return Ok(());
        };
        if self.place.is_none() || !(key.tick..=tick).contains(&self.state.tick.0) {
            self.place = None;
            self.place = Some(self.read_chunk(key.offset, Some(key.tick))?);
        }
        (self.state.tick.0..tick).try_for_each(|_| self.step())
    }

    /// Reads the next chunk of records from `offset` on. With `restart`, it must hold the keyframe
    /// of that tick, which replaces the state.
    fn read_chunk(
        &mut self,
        mut offset: u64,
        restart: Option<u64>,
    ) -> Result<Range<u64>, ReelFault> {
        let chunk = loop {
            match self.chunks.locate(offset)? {
                chunk if matches!(chunk.kind, Kind::Key | Kind::Ticks) => break chunk,
                chunk if matches!(chunk.kind, Kind::Blob | Kind::Unfinished) => offset = chunk.end,
                _ => {
                    return Err(ReelFault::damage(
                        offset,
                        "ticks that the index lists are missing",
                    ));
                }
            }
        };
        self.chunks.read(chunk, &mut self.payload)?;
        let preamble = Preamble::get(chunk.kind, &self.payload).map_err(at(offset))?;
        let out_of_place =
            || ReelFault::damage(offset, "its ticks do not follow from those before");
        if preamble.key != restart.or(preamble.key.and(Some(self.state.tick.0))) {
            return Err(out_of_place());
        }
        if preamble.key.is_some() {
            self.decompressor.restart()?;
            self.frames.restart();
            self.frame_shared = false;
        }
        self.decompressor
            .expand(preamble.compressed, MAX_RECORDS, &mut self.records)
            .map_err(at(offset))?;
        let mut input = Decoder::new(&self.records);
        if preamble.key.is_some() {
            let keyframe = Section::get(&mut input).map_err(at(offset))?;
            self.offsets.clear();
            self.offsets.extend(keyframe.offsets());
            self.offsets.sort_unstable();
            self.blobs.keep_only(&self.offsets);
            if let Some(tick) = restart {
                let mut values =
                    keyframe.load(&mut self.blobs, &mut self.chunks, &mut self.table)?;
                let state = Snapshot::get_keyframe(&mut values, self.chunks.version())
                    .map_err(at(offset))?;
                self.state = Some(state)
                    .filter(|state| state.tick.0 == tick)
                    .ok_or_else(out_of_place)?;
            }
        }
        self.consumed = input.offset();
        self.unread = preamble.ticks;
        Ok(offset..chunk.end)
    }

    /// Reads one tick and folds it into the state.
    fn step(&mut self) -> Result<(), ReelFault> {
        let mut place = self.place.take().unwrap_or_default();
        while self.unread == 0 {
            place = self.read_chunk(place.end, None)?;
        }
        let mut input = Decoder::new(&self.records[self.consumed..]);
        let section = Section::get(&mut input).map_err(at(place.start))?;
        let mut values = section.load(&mut self.blobs, &mut self.chunks, &mut self.table)?;
        let record = &mut self.record;
        let mut decode = || {
            section::get_list(&mut values, &mut record.events)?;
            section::get_list(&mut values, &mut record.resources)?;
            section::get_list(&mut values, &mut record.audio)?;
            section::get_list(&mut values, &mut record.requests)?;
            self.frame_shared &= !self.frames.get(&mut input)?;
            record.tick = self.state.tick;
            self.state.apply(record, self.header.tick_rate);
            within(
                "a set of resources",
                self.state.ledger.byte_size() as u64,
                MAX_BLOBS_IN_USE.saturating_mul(2),
            )
        };
        decode().map_err(at(place.start))?;
        self.consumed += input.offset();
        self.unread -= 1;
        self.place = Some(place);
        Ok(())
    }
}

/// Places a fault in the chunk at `offset`.
fn at(offset: u64) -> impl Fn(Malformed) -> ReelFault {
    move |cause| match cause.downcast::<WireError>() {
        // Its own offset counts from the start of a record, which would only mislead.
        Ok(error) => ReelFault::damage(offset, error.fault),
        Err(cause) => ReelFault::damage(offset, cause),
    }
}

/// The value in a chunk that is one uncompressed section.
fn lone_value<T: for<'a> Wire<'a>>(
    kind: Kind,
    offset: u64,
    blobs: &mut BlobReader,
    chunks: &mut ChunkReader,
) -> Result<T, ReelFault> {
    let payload = chunks.expect(kind, offset)?;
    Section::get(&mut Decoder::new(&payload))
        .map_err(at(offset))?
        .value(offset, blobs, chunks)
}
