//! The flight recorder's frames, each kept in the cheapest way that suits its weight.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use tickreel_protocol::frame::{FrameBuffer, SharedFrame};
use tickreel_protocol::wire::Decoder;

use super::byte_queue::ByteQueue;
use crate::format::MAX_RECORDS;
use crate::format::compress::{Compressor, Decompressor};
use crate::format::delta::{FrameDecoder, FrameEncoder};

/// At most this many frames in a row depend on the one before.
const CHAIN: usize = 60;
/// Frames of more than this many times their share of the budget are not worth packing.
const PACKED_SHARES: usize = 8;
/// Copying a frame of up to this many bytes costs too little to matter.
const LIGHT: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Copied,
    /// Packed as a reel would have it, with nothing before it to go by.
    FirstPacked,
    Packed,
    Repeated,
    /// Not copied at all: it is `FrameStore::last`.
    Borrowed,
}

/// What packing needs, which a copy that is being saved does not.
pub(super) struct Packer {
    pub(super) compressor: Compressor,
    encoder: FrameEncoder,
    differences: Vec<u8>,
    packed: Vec<u8>,
}

impl Packer {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self {
            compressor: Compressor::new()?,
            encoder: FrameEncoder::new(),
            differences: Vec::with_capacity(512 << 10),
            packed: Vec::with_capacity(512 << 10),
        })
    }

    fn pack(&mut self, frame: &[u8], first: bool) -> Option<&[u8]> {
        if first {
            self.encoder.restart();
        }
        self.differences.clear();
        self.packed.clear();
        self.encoder.put(frame, false, &mut self.differences).ok()?;
        let compressor = self.compressor.restart().ok()?;
        compressor
            .append(&self.differences, &mut self.packed)
            .ok()?;
        Some(&self.packed)
    }
}

#[derive(Clone)]
pub(super) struct FrameStore {
    budget: usize,
    /// What a frame may weigh if all the ticks are to fit.
    share: usize,
    bytes: ByteQueue,
    entries: VecDeque<(Form, usize)>,
    /// How many of the oldest entries are kept only because later ones depend on them.
    forgotten: usize,
    /// How many entries the newest chain has, and whether the packer can go on with it.
    chain: usize,
    packing: bool,
    last: Option<SharedFrame>,
    /// The bytes of the heavy frames that have come in a row.
    heavy: usize,
}

impl FrameStore {
    pub(super) fn new(budget: usize, ticks: usize) -> Self {
        Self {
            budget,
            share: budget / ticks,
            bytes: ByteQueue::new(budget + budget / 4),
            entries: VecDeque::with_capacity(ticks + CHAIN + 1),
            forgotten: 0,
            chain: 0,
            packing: false,
            last: None,
            heavy: 0,
        }
    }

    pub(super) fn byte_size(&self) -> usize {
        self.bytes.len()
    }

    /// Call it before each `push`. It says whether all earlier frames must first be forgotten.
    ///
    /// Frames of which the budget would hold under 60 are not worth a copy each, since the journal
    /// can draw them again. A short burst of them is still kept.
    pub(super) fn weigh(&mut self, frame: &[u8]) -> bool {
        let was_borrowed = self.borrows();
        self.heavy = if frame.len() > (self.budget / 60).max(LIGHT) {
            self.heavy.saturating_add(frame.len())
        } else {
            0
        };
        was_borrowed || self.borrows()
    }

    pub(super) fn push(&mut self, frame: &SharedFrame, packer: &mut Packer) {
        let last = self.last.replace(frame.clone());
        let goes_on = self.chain < CHAIN && !self.entries.is_empty();
        let first = !(goes_on && self.packing);
        // Once a chain is packed, a lighter frame is no reason to end it.
        let packs = frame.len() <= self.share * PACKED_SHARES
            && (frame.len() > self.share * 3 / 4 || !first);
        let (form, bytes) = if self.borrows() {
            (Form::Borrowed, &[][..])
        } else if goes_on && last.is_some_and(|last| Arc::ptr_eq(&last, frame)) {
            (Form::Repeated, &[][..])
        } else {
            match packs.then(|| packer.pack(frame, first)).flatten() {
                Some(packed) if first => (Form::FirstPacked, packed),
                Some(packed) => (Form::Packed, packed),
                None => (Form::Copied, &frame[..]),
            }
        };
        self.chain += 1;
        if form.stands_alone() {
            self.chain = 1;
            self.packing = form == Form::FirstPacked;
        }
        self.bytes.push(bytes);
        self.entries.push_back((form, bytes.len()));
    }

    pub(super) fn forget_oldest(&mut self) {
        self.forgotten += 1;
        let next = self.entries.get(self.forgotten);
        if next.is_none_or(|(form, _)| form.stands_alone()) {
            for (_, length) in self.entries.drain(..std::mem::take(&mut self.forgotten)) {
                self.bytes.pop(length, |_| ());
            }
        }
    }

    /// Gives `visit` each frame that has not been forgotten, oldest first.
    pub(super) fn unpack(
        mut self,
        mut visit: impl FnMut(&SharedFrame) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut decompressor = Decompressor::new()?;
        let mut decoder = FrameDecoder::new();
        let mut differences = Vec::new();
        let mut frame = SharedFrame::default();
        for (index, &(form, length)) in self.entries.iter().enumerate() {
            let mut bytes = Vec::with_capacity(length);
            self.bytes.pop(length, |part| bytes.extend_from_slice(part));
            match form {
                Form::Copied => frame = Arc::new(bytes.into()),
                Form::FirstPacked | Form::Packed => {
                    if form == Form::FirstPacked {
                        decoder.restart();
                    }
                    (decompressor.restart()?)
                        .expand(&bytes, MAX_RECORDS, &mut differences)
                        .and_then(|()| decoder.get(&mut Decoder::new(&differences)))
                        .map_err(io::Error::other)?;
                    frame = Arc::new(FrameBuffer::from(decoder.frame().to_vec()));
                }
                Form::Repeated => {}
                Form::Borrowed => frame = self.last.take().unwrap_or_default(),
            }
            if index >= self.forgotten {
                visit(&frame)?;
            }
        }
        Ok(())
    }

    fn borrows(&self) -> bool {
        self.heavy > self.budget / 2
    }
}

impl Form {
    fn stands_alone(self) -> bool {
        !matches!(self, Self::Packed | Self::Repeated)
    }
}
