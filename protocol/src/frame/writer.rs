//! A preallocated frame and the writing of commands into it.

use std::{fmt, ops::Deref};

use bytemuck::Pod;

use super::{Command, SpriteLook, SpritePlace, run};
use crate::wire::{Blob, Sink, Wire};

/// A command did not fit. Nothing of it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the frame is full at {capacity} bytes: raise `Config::frame_capacity`")]
#[non_exhaustive]
pub struct FrameFull {
    /// The frame's size in bytes.
    pub capacity: usize,
}

/// A frame's bytes, in memory that never grows. It dereferences to the commands written so far.
#[derive(Default)]
pub struct FrameBuffer {
    bytes: Box<[u8]>,
    len: usize,
}

impl FrameBuffer {
    /// An empty frame. The system commits its memory only as it is written to.
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            bytes: vec![0; capacity].into_boxed_slice(),
            len: 0,
        }
    }

    /// The most bytes that it holds.
    pub fn capacity(&self) -> usize {
        self.bytes.len()
    }

    /// Drops all commands.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Replaces the contents with a frame from elsewhere, growing if need be.
    pub fn set(&mut self, frame: &[u8]) {
        self.resize(frame.len()).copy_from_slice(frame);
    }

    /// Makes it `length` bytes of no meaning, growing if need be, for the caller to fill.
    pub fn resize(&mut self, length: usize) -> &mut [u8] {
        if length > self.capacity() {
            *self = Self::with_capacity(length + length / 4);
        }
        self.len = length;
        &mut self.bytes[..length]
    }

    /// Appends a command, whole or not at all.
    #[inline]
    pub fn push(&mut self, command: &Command<'_>) -> Result<(), FrameFull> {
        let mut cursor = Cursor {
            bytes: &mut self.bytes,
            end: self.len,
        };
        command.put(&mut cursor);
        let end = cursor.end;
        if end > self.capacity() {
            return Err(self.full());
        }
        self.len = end;
        Ok(())
    }

    /// Appends a [`Command::Sprites`] of one sprite more quickly than `push`, and returns true,
    /// unless the frame is nearly full.
    #[inline(always)]
    pub fn try_push_sprite(&mut self, look: &SpriteLook, place: &SpritePlace) -> bool {
        let room = self
            .bytes
            .get_mut(self.len..)
            .and_then(<[u8]>::first_chunk_mut::<{ run::MAX_SINGLE }>);
        let Some(bytes) = room else { return false };
        let mut cursor = Cursor { bytes, end: 0 };
        run::put_single(look, place, &mut cursor);
        self.len += cursor.end;
        true
    }

    /// As `try_push_sprite`, with the look of the [`Command::Sprites`] that starts at byte `earlier`.
    #[inline(always)]
    pub fn try_repeat_sprite(&mut self, earlier: usize, place: &SpritePlace) -> bool {
        let end = self.len;
        let Some((written, room)) = self.bytes.split_at_mut_checked(end) else {
            return false;
        };
        let (Some(head), Some(room)) = (
            written.get(earlier..).and_then(<[u8]>::first_chunk),
            room.first_chunk_mut(),
        ) else {
            return false;
        };
        self.len = end + run::repeat(head, place, room);
        true
    }

    /// Appends `item` to the array that ends the last command and holds `count` items so far.
    ///
    /// # Panics
    ///
    /// If the frame is too short to end in such an array.
    #[inline]
    pub fn extend_run<T: Pod>(&mut self, count: u32, item: &T) -> Result<(), FrameFull> {
        let end = self.len;
        let item = bytemuck::bytes_of(item);
        let Some((written, room)) = self
            .bytes
            .get_mut(..end + item.len())
            .and_then(|used| used.split_at_mut_checked(end))
        else {
            return Err(self.full());
        };
        room.copy_from_slice(item);
        let count_at = end - count as usize * item.len() - size_of::<u32>();
        written[count_at..count_at + size_of::<u32>()].copy_from_slice(&(count + 1).to_le_bytes());
        self.len = end + item.len();
        Ok(())
    }

    #[cold]
    fn full(&self) -> FrameFull {
        FrameFull {
            capacity: self.capacity(),
        }
    }
}

impl Deref for FrameBuffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl From<Vec<u8>> for FrameBuffer {
    fn from(frame: Vec<u8>) -> Self {
        Self {
            len: frame.len(),
            bytes: frame.into_boxed_slice(),
        }
    }
}

impl PartialEq for FrameBuffer {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for FrameBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(super::commands(self)).finish()
    }
}

/// Counts on past the end of the buffer, so that one comparison afterwards finds an overflow.
struct Cursor<'a> {
    bytes: &'a mut [u8],
    end: usize,
}

impl Sink for Cursor<'_> {
    #[inline]
    fn bytes(&mut self, bytes: &[u8]) {
        let start = self.end;
        self.end += bytes.len();
        if let Some(room) = self.bytes.get_mut(start..self.end) {
            room.copy_from_slice(bytes);
        }
    }

    fn blob(&mut self, _: &Blob) {
        unreachable!("no command holds a blob");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::commands;

    #[test]
    fn a_command_that_does_not_fit_leaves_no_trace() {
        let mut frame = FrameBuffer::with_capacity(12);
        frame.push(&Command::Layer { order: 3 }).unwrap();
        let long = Command::PushLabel { name: "too long" };
        assert_eq!(frame.push(&long), Err(FrameFull { capacity: 12 }));
        frame.push(&Command::PopLabel).unwrap();
        let read: Result<Vec<_>, _> = commands(&frame).collect();
        assert_eq!(
            read.unwrap(),
            [Command::Layer { order: 3 }, Command::PopLabel]
        );
    }
}
