//! The file's outer layer: a signature, then chunks that each carry their own checksum.

use std::io;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};

use super::MAGIC;
use crate::{ReelFault, VERSION};

/// Where the first chunk starts.
pub(crate) const FIRST: u64 = 12;
/// A chunk's kind, length and checksum.
pub(super) const HEAD: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Kind {
    Header = b'H',
    Blob = b'B',
    /// Events from before the first tick.
    Journal = b'J',
    /// Starts a compressed stream with a keyframe, and may go on with ticks.
    Key = b'K',
    /// Continues that stream with more ticks.
    Ticks = b'T',
    Unfinished = b'U',
    Index = b'I',
    End = b'E',
}

impl Kind {
    fn from_byte(byte: u8) -> Option<Self> {
        use Kind::*;
        [Header, Blob, Journal, Key, Ticks, Unfinished, Index, End]
            .into_iter()
            .find(|kind| *kind as u8 == byte)
    }
}

fn checksum(kind_and_length: &[u8], payload: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(kind_and_length);
    hasher.update(payload);
    hasher.finalize().to_le_bytes()
}

pub(crate) struct ChunkWriter<W> {
    out: W,
    offset: u64,
    buffer: Vec<u8>,
}

impl<W: Write> ChunkWriter<W> {
    pub(crate) fn new(mut out: W) -> io::Result<Self> {
        out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        Ok(Self {
            out,
            offset: FIRST,
            buffer: Vec::with_capacity(1 << 20),
        })
    }

    /// Writes the chunk whose payload `fill` appends, in one call to the system, and says where.
    pub(crate) fn write(
        &mut self,
        kind: Kind,
        fill: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> io::Result<u64> {
        self.buffer.clear();
        self.buffer.resize(HEAD, kind as u8);
        fill(&mut self.buffer)?;
        let (head, payload) = self.buffer.split_at_mut(HEAD);
        let length = u32::try_from(payload.len()).map_err(io::Error::other)?;
        head[1..5].copy_from_slice(&length.to_le_bytes());
        let sum = checksum(&head[..5], payload);
        head[5..].copy_from_slice(&sum);
        self.out.write_all(&self.buffer)?;
        let start = self.offset;
        self.offset += self.buffer.len() as u64;
        Ok(start)
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.out.flush().map(|()| self.out)
    }
}

pub(crate) trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// Where a chunk lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chunk {
    pub(crate) kind: Kind,
    pub(crate) offset: u64,
    pub(crate) end: u64,
    head: [u8; HEAD],
}

pub(crate) struct ChunkReader {
    input: BufReader<Box<dyn Source>>,
    /// Where `input` stands, if that is known.
    position: Option<u64>,
    length: u64,
    version: u32,
}

impl ChunkReader {
    pub(crate) fn new(mut source: Box<dyn Source>) -> Result<Self, ReelFault> {
        let length = source.seek(SeekFrom::End(0))?;
        let input = BufReader::with_capacity(1 << 16, source);
        let mut reader = Self {
            input,
            position: None,
            length,
            version: 0,
        };
        let mut start = [0; FIRST as usize];
        let present = &mut start[..length.min(FIRST) as usize];
        reader.read_at(0, present)?;
        if present.is_empty() {
            return Err(ReelFault::Empty);
        } else if present
            .iter()
            .zip(MAGIC)
            .any(|(found, expected)| *found != expected)
        {
            return Err(ReelFault::Foreign);
        } else if length < FIRST {
            return Err(ReelFault::damage(
                length,
                "the file ends inside its signature",
            ));
        }
        reader.version = u32::from_le_bytes([start[8], start[9], start[10], start[11]]);
        match reader.version {
            0 => Err(ReelFault::damage(8, "there is no format version 0")),
            1..=VERSION => Ok(reader),
            newer => Err(ReelFault::Newer(newer)),
        }
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    pub(crate) fn version(&self) -> u32 {
        self.version
    }

    /// Reads the head of the chunk at `offset`, and checks that the file is long enough for it.
    pub(crate) fn locate(&mut self, offset: u64) -> Result<Chunk, ReelFault> {
        if self.length.saturating_sub(offset) < HEAD as u64 {
            return Err(ReelFault::damage(
                offset,
                "the file ends where a chunk should start",
            ));
        }
        let mut head = [0; HEAD];
        self.read_at(offset, &mut head)?;
        let kind = Kind::from_byte(head[0]).ok_or_else(|| {
            ReelFault::damage(offset, format!("{:#04x} is not a kind of chunk", head[0]))
        })?;
        let length = u32::from_le_bytes([head[1], head[2], head[3], head[4]]);
        let end = offset + HEAD as u64 + u64::from(length);
        if end > self.length {
            return Err(ReelFault::damage(
                offset,
                format!("a chunk of {length} bytes runs past the end of the file"),
            ));
        }
        Ok(Chunk {
            kind,
            offset,
            end,
            head,
        })
    }

    /// Replaces `payload` with that of `chunk`, and checks it.
    pub(crate) fn read(&mut self, chunk: Chunk, payload: &mut Vec<u8>) -> Result<(), ReelFault> {
        let start = chunk.offset + HEAD as u64;
        payload.resize((chunk.end - start) as usize, 0);
        self.read_at(start, payload)?;
        if checksum(&chunk.head[..5], payload) != chunk.head[5..] {
            return Err(ReelFault::damage(
                chunk.offset,
                "the chunk is damaged: its checksum does not match",
            ));
        }
        Ok(())
    }

    /// The payload of the chunk at `offset`, which must be of `kind`.
    pub(crate) fn expect(&mut self, kind: Kind, offset: u64) -> Result<Vec<u8>, ReelFault> {
        let chunk = self.locate(offset)?;
        if chunk.kind != kind {
            return Err(ReelFault::damage(
                offset,
                format!(
                    "a {:?} chunk stands where a {kind:?} chunk should",
                    chunk.kind
                ),
            ));
        }
        let mut payload = Vec::new();
        self.read(chunk, &mut payload).map(|()| payload)
    }

    fn read_at(&mut self, offset: u64, out: &mut [u8]) -> io::Result<()> {
        match self.position.take() {
            Some(position) => self.input.seek_relative(offset as i64 - position as i64)?,
            None => drop(self.input.seek(SeekFrom::Start(offset))?),
        }
        self.input.read_exact(out)?;
        self.position = Some(offset + out.len() as u64);
        Ok(())
    }
}
