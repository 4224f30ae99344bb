//! What stands in a cell.

use std::num::NonZeroU32;

use tickreel_logic::math::{Rect, Vec2};
use tickreel_logic::{Mask, Properties};

/// One of a map's [`TileKind`]s, perhaps mirrored or turned. It is coded as Tiled's global ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(NonZeroU32);

impl Tile {
    const FLIP_X: u32 = 1 << 31;
    const FLIP_Y: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    const THIRD_TURN: u32 = 1 << 28;
    const NUMBER: u32 = Self::THIRD_TURN - 1;

    /// The kind at `index` in [`MapData::kinds`](super::MapData::kinds), upright.
    pub fn new(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index.min(Self::NUMBER - 1)))
    }

    /// Its kind's position among the map's.
    #[inline]
    pub fn index(self) -> u32 {
        (self.0.get() & Self::NUMBER) - 1
    }

    /// Mirrored in its diagonal, then left to right, then top to bottom, as far as each is true.
    pub fn flipped(self, diagonal: bool, x: bool, y: bool) -> Self {
        let flags = [
            (diagonal, Self::DIAGONAL),
            (x, Self::FLIP_X),
            (y, Self::FLIP_Y),
        ];
        Self(
            flags
                .into_iter()
                .fold(Self::new(self.index()).0, |bits, (set, flag)| {
                    if set { bits | flag } else { bits }
                }),
        )
    }

    /// The three arguments of [`flipped`](Self::flipped).
    pub fn flips(self) -> [bool; 3] {
        [Self::DIAGONAL, Self::FLIP_X, Self::FLIP_Y].map(|flag| self.0.get() & flag != 0)
    }

    /// Splits one of Tiled's global ids into its number, and a function that gives a tile its flags.
    pub(super) fn split_gid(gid: u32) -> (u32, impl Fn(Self) -> Self) {
        (gid & Self::NUMBER, move |tile: Self| {
            Self(tile.0 | (gid & !Self::NUMBER))
        })
    }

    /// On a hexagonal map, two of the flags stand for turns instead.
    pub(super) fn sixth_turns(self) -> u8 {
        u8::from(self.0.get() & Self::DIAGONAL != 0)
            + 2 * u8::from(self.0.get() & Self::THIRD_TURN != 0)
    }
}

/// What all tiles of one sort share.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileKind {
    /// The game's own categories, which queries and movement go by.
    pub types: Mask,
    /// Tiled's class or type.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// The kinds that it shows in turn, with the milliseconds of each.
    pub animation: Vec<(Tile, u32)>,
    /// In a Tiled map: the global id at which its tileset starts, and its own number there.
    #[doc(hidden)]
    pub origin: Option<(u32, u32)>,
    pub(super) look: TileLook,
    /// The outline of what blocks, in its own pixels. With none, that is its whole cell.
    pub(super) edges: Vec<[Vec2; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TileLook {
    pub(super) image: usize,
    pub(super) region: Rect,
    /// Its size on a tile layer.
    pub(super) size: Vec2,
    /// From its cell's bottom left to its own.
    pub(super) offset: Vec2,
    /// Its pivot as an object, if its tileset names one.
    pub(super) alignment: Option<Vec2>,
}

impl TileKind {
    pub(super) fn new(image: usize, region: Rect) -> Self {
        let look = TileLook {
            image,
            region,
            size: region.size(),
            offset: Vec2::ZERO,
            alignment: None,
        };
        Self {
            types: Mask::NONE,
            class: String::new(),
            properties: Properties::default(),
            animation: Vec::new(),
            look,
            edges: Vec::new(),
            origin: None,
        }
    }

    /// The tile that it shows `millis` into the game, if it is animated.
    pub(super) fn frame_at(&self, millis: u64) -> Option<Tile> {
        let mut into = millis.checked_rem(
            self.animation
                .iter()
                .map(|&(_, length)| u64::from(length))
                .sum(),
        )?;
        let frame = self.animation.iter().find(|&&(_, length)| {
            into.checked_sub(length.into())
                .map(|rest| into = rest)
                .is_none()
        });
        frame.map(|&(tile, _)| tile)
    }
}
