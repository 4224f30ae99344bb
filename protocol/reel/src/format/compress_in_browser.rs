//! The streams of `compress.rs`, by a codec that needs no C compiler.

use std::io;

use tickreel_protocol::wire;
use zrip::push::{EndOp, PushDecoder, PushEncoder};

use super::{Malformed, as_claimed, varint, within};

const LEVEL: i32 = 1;
const MAX_WINDOW: u64 = 1 << 23;
const STEP: usize = 1 << 17;

pub(crate) struct Compressor(PushEncoder);

impl Compressor {
    pub(crate) fn new() -> io::Result<Self> {
        PushEncoder::new(LEVEL).map(Self).map_err(io::Error::other)
    }

    pub(crate) fn restart(&mut self) -> io::Result<&mut Self> {
        self.0.reset();
        Ok(self)
    }

    pub(crate) fn append(&mut self, raw: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        varint::put(out, raw.len() as u64);
        self.0
            .encode_to_vec(raw, out, EndOp::Flush)
            .map_err(io::Error::other)
    }
}

pub(crate) struct Decompressor(PushDecoder);

impl Decompressor {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self(
            PushDecoder::with_limit(usize::MAX).max_window(MAX_WINDOW),
        ))
    }

    pub(crate) fn restart(&mut self) -> io::Result<&mut Self> {
        self.0.reset();
        Ok(self)
    }

    pub(crate) fn expand(
        &mut self,
        piece: &[u8],
        limit: usize,
        raw: &mut Vec<u8>,
    ) -> Result<(), Malformed> {
        let mut piece = wire::Decoder::new(piece);
        let length = within("a claimed size", varint::get(&mut piece)?, limit)?;
        let mut input = piece.rest();
        raw.clear();
        while raw.len() <= length {
            let before = raw.len();
            raw.resize(before + STEP.min(length + 1 - before), 0);
            let progress = (self.0.decode(input, &mut raw[before..]))
                .map_err(|error| format!("its compressed data is damaged: {error}"))?;
            raw.truncate(before + progress.produced);
            input = &input[progress.consumed..];
            if progress.consumed + progress.produced == 0 {
                break;
            }
        }
        as_claimed(raw, length)
    }
}
