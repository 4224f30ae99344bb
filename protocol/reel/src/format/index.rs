//! Where things are in a reel: read from its end, or worked out if the end is missing.

use tickreel_protocol::wire::{Decoder, Wire};

use super::chunk::{Chunk, ChunkReader, FIRST, HEAD, Kind};
use super::{MAX_TICK, Malformed, varint};
use crate::{Damage, ReelFault};

tickreel_protocol::wire! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct KeyPlace {
        pub(crate) tick: u64,
        pub(crate) offset: u64,
    }

    #[derive(Clone, Debug, Default)]
    pub(crate) struct Index {
        /// The tick after the last.
        pub(crate) end: u64,
        pub(crate) keyframes: Vec<KeyPlace>,
        /// The first journal chunk.
        pub(crate) journal: Option<u64>,
        /// The chunk about the tick after the last.
        pub(crate) unfinished: Option<u64>,
    }
}

/// The start of the payload of a chunk of records.
pub(crate) struct Preamble<'a> {
    /// The tick of the keyframe, if the chunk starts with one.
    pub(crate) key: Option<u64>,
    pub(crate) ticks: u64,
    pub(crate) compressed: &'a [u8],
}

impl<'a> Preamble<'a> {
    pub(crate) fn get(kind: Kind, payload: &'a [u8]) -> Result<Self, Malformed> {
        let mut input = Decoder::new(payload);
        let key = (kind == Kind::Key)
            .then(|| varint::get(&mut input))
            .transpose()?;
        Ok(Self {
            key,
            ticks: varint::get(&mut input)?,
            compressed: input.rest(),
        })
    }
}

impl Index {
    /// The index of a reel, and for one that does not end properly, where and why it stops.
    pub(crate) fn find(chunks: &mut ChunkReader) -> Result<(Self, Option<Damage>), ReelFault> {
        if let Some(index) = Self::stored(chunks) {
            return Ok((index, None));
        }
        let mut index = Self::default();
        let mut offset = FIRST;
        let mut payload = Vec::new();
        loop {
            match index.scan(chunks, offset, &mut payload) {
                Ok(next) => offset = next,
                Err(ReelFault::Damaged(damage)) => return Ok((index, Some(damage))),
                Err(other) => return Err(other),
            }
        }
    }

    fn stored(chunks: &mut ChunkReader) -> Option<Self> {
        let end = chunks
            .expect(Kind::End, chunks.length().checked_sub(HEAD as u64 + 8)?)
            .ok()?;
        let payload = chunks
            .expect(Kind::Index, u64::from_le_bytes(end.try_into().ok()?))
            .ok()?;
        let index = Self::get(&mut Decoder::new(&payload)).ok()?;
        let ordered = index
            .keyframes
            .is_sorted_by(|a, b| a.tick < b.tick && a.offset < b.offset);
        (ordered && index.keyframes.last()?.tick <= index.end && index.end < MAX_TICK)
            .then_some(index)
    }

    /// Takes note of the chunk at `offset`, and says where the next starts.
    fn scan(
        &mut self,
        chunks: &mut ChunkReader,
        offset: u64,
        payload: &mut Vec<u8>,
    ) -> Result<u64, ReelFault> {
        if offset == chunks.length() {
            return Err(ReelFault::damage(offset, "the file stops before its index"));
        }
        let chunk = chunks.locate(offset)?;
        chunks.read(chunk, payload)?;
        match chunk.kind {
            Kind::Journal => self.journal = self.journal.or(Some(offset)),
            Kind::Unfinished => self.unfinished = Some(offset),
            Kind::Key | Kind::Ticks => self
                .count(chunk, payload)
                .map_err(|cause| ReelFault::damage(offset, cause))?,
            Kind::End if chunk.end < chunks.length() => {
                return Err(ReelFault::damage(
                    chunk.end,
                    "other data follows the reel's end",
                ));
            }
            Kind::End => return Err(ReelFault::damage(offset, "the index makes no sense")),
            Kind::Header | Kind::Blob | Kind::Index => {}
        }
        Ok(chunk.end)
    }

    fn count(&mut self, chunk: Chunk, payload: &[u8]) -> Result<(), Malformed> {
        let preamble = Preamble::get(chunk.kind, payload)?;
        let first = match (preamble.key, self.keyframes.last()) {
            (Some(tick), None) => tick,
            (Some(tick), Some(last)) if tick == self.end && tick > last.tick => tick,
            (None, Some(_)) => self.end,
            _ => return Err("its ticks do not follow from those before".into()),
        };
        self.end = first
            .checked_add(preamble.ticks)
            .filter(|end| *end < MAX_TICK)
            .ok_or("its tick numbers are too high")?;
        self.keyframes.extend(preamble.key.map(|tick| KeyPlace {
            tick,
            offset: chunk.offset,
        }));
        self.unfinished = self.unfinished.filter(|_| preamble.ticks == 0);
        Ok(())
    }
}

/// What the bytes of a reel's file are spent on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ByteUse {
    /// Pixels, meshes, samples and the files that the game read.
    pub assets: u64,
    /// Frames, events, commands and keyframes.
    pub ticks: u64,
    /// Events from before the first tick.
    pub journal: u64,
    /// The header, the index and whatever cannot be read.
    pub other: u64,
}

impl ByteUse {
    /// Adds up the chunks before `end`, checking each.
    pub(crate) fn measure(chunks: &mut ChunkReader, end: u64) -> Result<Self, ReelFault> {
        let mut used = Self::default();
        let mut offset = FIRST;
        let mut payload = Vec::new();
        while offset < end {
            let chunk = chunks.locate(offset)?;
            chunks.read(chunk, &mut payload)?;
            match chunk.kind {
                Kind::Blob => used.assets += chunk.end - offset,
                Kind::Key | Kind::Ticks | Kind::Unfinished => used.ticks += chunk.end - offset,
                Kind::Journal => used.journal += chunk.end - offset,
                Kind::Header | Kind::Index | Kind::End => {}
            }
            offset = chunk.end;
        }
        Ok(Self {
            other: chunks.length() - used.assets - used.ticks - used.journal,
            ..used
        })
    }
}
