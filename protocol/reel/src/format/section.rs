//! Wire values together with the table of blobs that they refer to.

use std::io;
use std::io::Write;

use tickreel_protocol::wire::{Blob, Decoder, Encoder, Wire, WireError};

use super::blobs::{BlobReader, BlobWriter};
use super::chunk::{ChunkReader, ChunkWriter};
use super::{MAX_SECTION, Malformed, varint, within};
use crate::ReelFault;

/// Blobs up to this size cost less in place than as chunks.
const MAX_INLINE: usize = 64;
/// The most blobs in a section, and the most values in one of a tick's lists. In memory a value
/// may take a hundred times its encoding, so the size of a section alone is too loose a bound.
pub(crate) const MAX_VALUES: usize = 1 << 20;

/// Appends `values` to `out` as a section, writing chunks for blobs that are new.
pub(crate) fn put(
    values: &Encoder,
    blobs: &mut BlobWriter,
    chunks: &mut ChunkWriter<impl Write>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    within("one tick's data", values.bytes.len() as u64, MAX_SECTION).map_err(io::Error::other)?;
    count_within_limit(values.blobs.len() as u64).map_err(io::Error::other)?;
    varint::put(out, values.blobs.len() as u64);
    for blob in &values.blobs {
        if blob.len() <= MAX_INLINE {
            varint::put(out, (blob.len() as u64) << 1);
            out.extend_from_slice(blob);
        } else {
            varint::put(out, blobs.store(blob, chunks)? << 1 | 1);
        }
    }
    varint::put(out, values.bytes.len() as u64);
    out.extend_from_slice(&values.bytes);
    Ok(())
}

/// Encodes a slice as a `Vec` would be.
pub(crate) fn put_list<'a, T: Wire<'a>>(values: &[T], out: &mut Encoder) -> io::Result<()> {
    count_within_limit(values.len() as u64).map_err(io::Error::other)?;
    (values.len() as u32).put(out);
    values.iter().for_each(|value| value.put(out));
    Ok(())
}

/// Decodes a list into memory that is already there.
pub(crate) fn get_list<'a, T: Wire<'a>>(
    input: &mut Decoder<'a>,
    out: &mut Vec<T>,
) -> Result<(), Malformed> {
    out.clear();
    for _ in 0..count_within_limit(u32::get(input)?.into())? {
        out.push(T::get(input)?);
    }
    Ok(())
}

fn count_within_limit(count: u64) -> Result<u64, Malformed> {
    if count > MAX_VALUES as u64 {
        return Err(
            format!("{count} values in one tick are past the limit of {MAX_VALUES}").into(),
        );
    }
    Ok(count)
}

/// A section that has been found but whose blobs have not been read.
pub(crate) struct Section<'a> {
    count: u64,
    table: Decoder<'a>,
    values: &'a [u8],
}

enum Place<'a> {
    Inline(&'a [u8]),
    Chunk(u64),
}

fn get_place<'a>(table: &mut Decoder<'a>) -> Result<Place<'a>, Malformed> {
    Ok(match varint::get(table)? {
        word if word & 1 == 1 => Place::Chunk(word >> 1),
        word => Place::Inline(table.take(within("a blob in place", word >> 1, MAX_INLINE)?)?),
    })
}

impl<'a> Section<'a> {
    pub(crate) fn get(input: &mut Decoder<'a>) -> Result<Self, Malformed> {
        let count = count_within_limit(varint::get(input)?)?;
        let table = input.clone();
        (0..count).try_for_each(|_| get_place(input).map(drop))?;
        let length = within("a section", varint::get(input)?, MAX_SECTION)?;
        Ok(Self {
            count,
            table,
            values: input.take(length)?,
        })
    }

    fn places(&self) -> impl Iterator<Item = Place<'a>> {
        let mut table = self.table.clone();
        (0..self.count).map_while(move |_| get_place(&mut table).ok())
    }

    /// The offsets of the chunks that it refers to.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = u64> {
        self.places().filter_map(|place| match place {
            Place::Chunk(offset) => Some(offset),
            Place::Inline(_) => None,
        })
    }

    /// Replaces `table` with the section's blobs, and gives a decoder for its values.
    pub(crate) fn load<'b>(
        &self,
        blobs: &mut BlobReader,
        chunks: &mut ChunkReader,
        table: &'b mut Vec<Blob>,
    ) -> Result<Decoder<'b>, ReelFault>
    where
        'a: 'b,
    {
        table.clear();
        for place in self.places() {
            table.push(match place {
                Place::Inline(bytes) => bytes.into(),
                Place::Chunk(offset) => blobs.load(offset, chunks)?,
            });
        }
        Ok(Decoder::with_blobs(self.values, table))
    }

    /// Decodes the one value that the section holds. `offset` is that of the chunk it lies in.
    pub(crate) fn value<T: for<'b> Wire<'b>>(
        &self,
        offset: u64,
        blobs: &mut BlobReader,
        chunks: &mut ChunkReader,
    ) -> Result<T, ReelFault> {
        let mut table = Vec::new();
        let value = T::get(&mut self.load(blobs, chunks, &mut table)?);
        value.map_err(|error: WireError| ReelFault::damage(offset, error.fault))
    }
}
