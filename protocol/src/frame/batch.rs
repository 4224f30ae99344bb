//! Sprites that each have a look of their own, in a form that a driver can read as it is.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, vec2};

use super::{Blend, SpriteLook, SpritePlace};
use crate::wire::{Decoder, Items, Schema, Sink, Wire, WireError};
use crate::{Color, Handle, Id, Kind, Motion, Rect, Texture};

/// The most sheets in one batch.
pub const MAX_SHEETS: usize = 8;

crate::wire! {
    /// A texture that a batch's sprites are cut from.
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    pub struct Sheet {
        /// The texture, unless `size` is zero, which means one texel of white.
        pub texture: Id,
        /// What regions are measured against.
        pub size: UVec2,
    }

    /// One sprite of a batch.
    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
    #[repr(C)]
    pub struct SpriteRecord {
        /// The position at the previous tick.
        pub before: Vec2,
        /// The position at this tick.
        pub now: Vec2,
        /// Multiplies the texture.
        pub tint: Color,
        /// The clockwise turn at the previous tick, and at this one.
        pub angles: Vec2,
        /// The first corner, relative to the position and before turning.
        pub min: Vec2,
        /// The opposite one.
        pub max: Vec2,
        /// The texels at those two corners: x, y, x and y.
        pub region: [u16; 4],
        /// Its place among the batch's sheets. Any place past the last means the last.
        pub sheet: u16,
        /// Whether u runs down the quad and v across it, as 0 or 1.
        pub transposed: u16,
        /// Its layer, whatever the canvas is on.
        pub layer: i32,
        /// Its order within that layer.
        pub depth: f32,
    }
}

/// A batch's sheets, read in place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheets<'a>(pub Items<'a, Sheet>);

impl Sheet {
    /// Plain white.
    pub const WHITE: Self = Self {
        texture: Id {
            index: 0,
            generation: 0,
        },
        size: UVec2::ZERO,
    };

    /// `None` for plain white.
    #[inline]
    pub fn texture(self) -> Option<Texture> {
        (self.size != UVec2::ZERO).then(|| Texture::from_id(self.texture))
    }

    /// What a region is divided by.
    #[inline]
    pub fn texels(self) -> Vec2 {
        self.size.max(UVec2::ONE).as_vec2()
    }
}

impl Sheets<'_> {
    /// The one that a record's `sheet` means.
    #[inline]
    pub fn get(self, place: u16) -> Sheet {
        let place = usize::from(place).min(self.0.len().saturating_sub(1));
        self.0.at(place).unwrap_or(Sheet::WHITE)
    }
}

impl<'a> Wire<'a> for Sheets<'a> {
    const SCHEMA: Schema = Items::<Sheet>::SCHEMA;

    fn put(&self, out: &mut impl Sink) {
        self.0.put(out);
    }

    fn get(input: &mut Decoder<'a>) -> Result<Self, WireError> {
        Wire::get(input).map(Self)
    }

    fn handles(&self, visit: &mut impl FnMut(Kind, Id)) {
        for sheet in self.0.iter() {
            sheet.texture().handles(visit);
        }
    }
}

impl SpriteRecord {
    /// The same sprite, as a run of one would hold it.
    pub fn as_run(&self, sheet: Sheet, blend: Blend) -> (SpriteLook, SpritePlace) {
        let [left, top, right, bottom] = self.region.map(f32::from);
        let look = SpriteLook {
            texture: sheet.texture(),
            uv: Rect {
                min: vec2(left, top) / sheet.texels(),
                max: vec2(right, bottom) / sheet.texels(),
            },
            quad: Rect {
                min: self.min,
                max: self.max,
            },
            angle: Motion {
                before: self.angles.x,
                now: self.angles.y,
            },
            transposed: self.transposed != 0,
            blend,
        };
        let Self {
            before, now, tint, ..
        } = *self;
        (look, SpritePlace { before, now, tint })
    }
}
