//! Zstandard streams that can be cut into chunks, each readable as soon as it is written.

use std::io;

use tickreel_protocol::wire;
use zstd::stream::raw::{CParameter, DParameter, Decoder, Encoder, InBuffer, Operation, OutBuffer};

use super::{Malformed, as_claimed, varint, within};

const LEVEL: i32 = 2;
/// How far back a stream refers, as a power of two, and how far a reader lets one.
const WINDOW_LOG: u32 = 20;
const MAX_WINDOW_LOG: u32 = 23;
const STEP: usize = 1 << 17;

pub(crate) struct Compressor(Encoder<'static>);

impl Compressor {
    pub(crate) fn new() -> io::Result<Self> {
        let mut encoder = Encoder::new(LEVEL)?;
        encoder.set_parameter(CParameter::WindowLog(WINDOW_LOG))?;
        Ok(Self(encoder))
    }

    /// Begins a stream that depends on nothing before it.
    pub(crate) fn restart(&mut self) -> io::Result<&mut Self> {
        self.0.reinit().map(|()| self)
    }

    /// Appends the length of `raw` and the stream's next piece, which decodes to all of it.
    pub(crate) fn append(&mut self, raw: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        varint::put(out, raw.len() as u64);
        let mut input = InBuffer::around(raw);
        loop {
            out.reserve(STEP);
            let written = out.len();
            let mut output = OutBuffer::around_pos(out, written);
            if input.pos() < raw.len() {
                self.0.run(&mut input, &mut output)?;
            } else if self.0.flush(&mut output)? == 0 {
                return Ok(());
            }
        }
    }
}

pub(crate) struct Decompressor(Decoder<'static>);

impl Decompressor {
    pub(crate) fn new() -> io::Result<Self> {
        let mut decoder = Decoder::new()?;
        decoder.set_parameter(DParameter::WindowLogMax(MAX_WINDOW_LOG))?;
        Ok(Self(decoder))
    }

    pub(crate) fn restart(&mut self) -> io::Result<&mut Self> {
        self.0.reinit().map(|()| self)
    }

    /// Replaces `raw` with what one call to [`Compressor::append`] was given. Memory is taken as
    /// data really comes out, not on the word of the claimed length.
    pub(crate) fn expand(
        &mut self,
        piece: &[u8],
        limit: usize,
        raw: &mut Vec<u8>,
    ) -> Result<(), Malformed> {
        let mut piece = wire::Decoder::new(piece);
        let length = within("a claimed size", varint::get(&mut piece)?, limit)?;
        let mut input = InBuffer::around(piece.rest());
        // A buffer that is being reused gets some room to spare, so that it soon stops growing.
        let spare = raw.capacity() / 4;
        raw.clear();
        while raw.len() <= length {
            let before = (input.pos(), raw.len());
            if raw.len() == raw.capacity() {
                raw.reserve_exact(raw.len().max(STEP).min(length + 1 - raw.len() + spare));
            }
            let decoded = self
                .0
                .run(&mut input, &mut OutBuffer::around_pos(raw, before.1));
            decoded.map_err(|error| format!("its compressed data is damaged: {error}"))?;
            if before == (input.pos(), raw.len()) {
                break;
            }
        }
        as_claimed(raw, length)
    }
}
