//! Where things are in a reel: read from its end, or worked out if the end is missing.

use super::chunk::{Chunk, ChunkReader, FIRST, HEAD, Kind};
use super::{MAX_TICK, Malformed, varint};
use crate::reel::{Damage, ReelFault};
use crate::wire::{Decoder, Wire};

crate::wire! {
    #[derive(Clone, Copy, Debug)]
    pub(in crate::reel) struct KeyPlace {
        pub(in crate::reel) tick: u64,
        pub(in crate::reel) offset: u64,
    }

    #[derive(Clone, Debug, Default)]
    pub(in crate::reel) struct Index {
        /// The tick after the last.
        pub(in crate::reel) end: u64,
        pub(in crate::reel) keyframes: Vec<KeyPlace>,
        /// The first journal chunk.
        pub(in crate::reel) journal: Option<u64>,
        /// The chunk about the tick after the last.
        pub(in crate::reel) unfinished: Option<u64>,
    }
}

/// The start of the payload of a chunk of records.
pub(in crate::reel) struct Preamble<'a> {
    /// The tick of the keyframe, if the chunk starts with one.
    pub(in crate::reel) key: Option<u64>,
    pub(in crate::reel) ticks: u64,
    pub(in crate::reel) compressed: &'a [u8],
}

impl<'a> Preamble<'a> {
    pub(in crate::reel) fn get(kind: Kind, payload: &'a [u8]) -> Result<Self, Malformed> {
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
    pub(in crate::reel) fn find(
        chunks: &mut ChunkReader,
    ) -> Result<(Self, Option<Damage>), ReelFault> {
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
    pub(in crate::reel) fn measure(chunks: &mut ChunkReader, end: u64) -> Result<Self, ReelFault> {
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
