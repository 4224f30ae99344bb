//! A short cut for [`Command::Sprites`]. Where each sprite looks different from the last, as
//! glyphs do, a frame holds little else, and going through the whole enum costs several times more.

use super::{Command, SpriteLook, SpritePlace};
use crate::wire::{Decoder, Items, Schema, Sink, Wire};
use crate::{Id, Motion, Rect};

/// The first byte of the command.
const TAG: u8 = {
    let Schema::Enum(_, variants) = Command::SCHEMA else {
        unreachable!()
    };
    let mut tag = 0;
    while !matches!(variants[tag].name.as_bytes(), b"Sprites") {
        tag += 1;
    }
    tag as u8
};

/// The bytes of the tag and the look.
#[inline(always)]
const fn head_length(textured: bool) -> usize {
    let texture = if textured { 1 + size_of::<Id>() } else { 1 };
    1 + texture + 2 * size_of::<Rect>() + size_of::<Motion<f32>>() + 2
}

pub(super) const MAX_HEAD: usize = head_length(true);

/// The most bytes that a run of one sprite takes.
pub(super) const MAX_SINGLE: usize = MAX_HEAD + size_of::<u32>() + size_of::<SpritePlace>();

#[inline(always)]
pub(super) fn put_single(look: &SpriteLook, place: &SpritePlace, out: &mut impl Sink) {
    TAG.put(out);
    look.put(out);
    Items::new(std::slice::from_ref(place)).put(out);
}

/// Writes the command that starts `earlier` again, with one place. Returns its length.
#[inline(always)]
pub(super) fn repeat(
    earlier: &[u8; MAX_HEAD],
    place: &SpritePlace,
    out: &mut [u8; MAX_SINGLE],
) -> usize {
    let head = head_length(earlier[1] != 0);
    out[..MAX_HEAD].copy_from_slice(earlier);
    let (count, rest) = out[head..].split_at_mut(size_of::<u32>());
    count.copy_from_slice(&1_u32.to_le_bytes());
    rest[..size_of::<SpritePlace>()].copy_from_slice(bytemuck::bytes_of(place));
    head + size_of::<u32>() + size_of::<SpritePlace>()
}

/// A [`SpriteLook`] that is not yet decoded, and is quick to compare with one that has been.
#[derive(Clone, Copy, Debug)]
pub struct PackedLook<'a>(&'a [u8]);

impl PackedLook<'_> {
    /// The look, unless its bytes are damaged.
    #[inline(always)]
    pub fn unpack(self) -> Option<SpriteLook> {
        SpriteLook::get(&mut Decoder::new(self.0)).ok()
    }

    /// A number that tends to differ between textures, and between the cells of one.
    #[inline(always)]
    pub fn digest(self) -> u8 {
        let word = |at: usize| {
            self.0[at..]
                .first_chunk()
                .map_or(0, |&bytes| u64::from_le_bytes(bytes))
        };
        let cell = word(1 + size_of::<Id>()).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        word(1).wrapping_add(cell) as u8
    }
}

impl PartialEq for PackedLook<'_> {
    /// Two overlapping pieces of fixed size cover either length, and compare without a loop.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let words = |bytes: Option<&[u8; 32]>| {
            bytes.map_or([0; 4], |&bytes| bytemuck::cast::<_, [u64; 4]>(bytes))
        };
        let differ = |a, b| {
            words(a)
                .into_iter()
                .zip(words(b))
                .fold(0, |any, (a, b)| any | (a ^ b))
        };
        differ(self.0.first_chunk(), other.0.first_chunk())
            | differ(self.0.last_chunk(), other.0.last_chunk())
            == 0
    }
}

/// Reads the next command, if it is a whole run of sprites.
#[inline(always)]
pub(super) fn get<'a>(input: &mut Decoder<'a>) -> Option<(PackedLook<'a>, Items<'a, SpritePlace>)> {
    let &[TAG, textured @ (0 | 1), ..] = input.rest() else {
        return None;
    };
    let head = input.take(head_length(textured == 1)).ok()?;
    Some((PackedLook(&head[1..]), Wire::get(input).ok()?))
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, vec2};

    use super::*;
    use crate::frame::{Blend, FrameBuffer, commands};
    use crate::{Color, Handle, Texture};

    #[test]
    fn the_short_cut_writes_and_reads_the_ordinary_encoding() {
        let place = SpritePlace {
            before: Vec2::X,
            now: vec2(2.0, 3.0),
            tint: Color::hex(0x123456),
        };
        for texture in [
            None,
            Some(Texture::from_id(Id {
                index: 3,
                generation: 9,
            })),
        ] {
            let quad = Rect::new(4.0, 5.0, 6.0, 7.0);
            let angle = Motion {
                before: 8.0,
                now: 9.0,
            };
            let look = SpriteLook {
                texture,
                uv: Rect::UNIT,
                quad,
                angle,
                transposed: true,
                blend: Blend::Add,
            };
            let places = Items::new(std::slice::from_ref(&place));
            let [mut ordinary, mut short] =
                [(); 2].map(|()| FrameBuffer::with_capacity(MAX_SINGLE));
            ordinary.push(&Command::Sprites { look, places }).unwrap();
            assert!(short.try_push_sprite(&look, &place) && !short.try_push_sprite(&look, &place));
            assert_eq!(short, ordinary);
            let mut twice = FrameBuffer::with_capacity(2 * MAX_SINGLE);
            twice.set(&ordinary);
            assert!(twice.try_repeat_sprite(0, &place) && !twice.try_repeat_sprite(0, &place));
            assert_eq!(twice[..], ordinary.repeat(2));
            let (packed, read) = commands(&ordinary).next_sprites().unwrap();
            assert_eq!((packed.unpack(), read), (Some(look), places));
            for changed in 0..packed.0.len() {
                let mut other = packed.0.to_vec();
                other[changed] ^= 1;
                assert_ne!(PackedLook(&other), packed);
            }
            let mut cut = commands(&ordinary[..ordinary.len() - 1]);
            assert!(cut.next_sprites().is_none() && cut.next().unwrap().is_err());
        }
    }
}
