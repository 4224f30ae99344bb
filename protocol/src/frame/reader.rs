//! Reading a frame's bytes back as commands.

use super::{Command, PackedLook, SpritePlace};
use crate::wire::{Decoder, Items, Wire, WireError};

/// The commands in `frame`, which may be any bytes at all.
#[inline]
pub fn commands(frame: &[u8]) -> Commands<'_> {
    Commands(Decoder::new(frame))
}

/// An iterator over a frame's commands. It ends after its first error.
#[derive(Clone, Debug)]
pub struct Commands<'a>(Decoder<'a>);

impl<'a> Commands<'a> {
    /// Takes the next command only if it is [`Command::Sprites`], which is quicker than `next`.
    #[inline(always)]
    pub fn next_sprites(&mut self) -> Option<(PackedLook<'a>, Items<'a, SpritePlace>)> {
        let mut ahead = self.0.clone();
        let run = super::run::get(&mut ahead)?;
        self.0 = ahead;
        Some(run)
    }

    /// Where the next command starts in the frame.
    #[inline]
    pub fn offset(&self) -> usize {
        self.0.offset()
    }
}

impl<'a> Iterator for Commands<'a> {
    type Item = Result<Command<'a>, WireError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.0.rest().is_empty() {
            return None;
        }
        Some(Command::get(&mut self.0).inspect_err(|_| self.0 = Decoder::new(&[])))
    }
}
