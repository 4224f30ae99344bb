//! Which chunk of a map a cell is drawn in.

use tickreel_logic::math::{IVec2, ivec2};

/// Tiles that keep to their cells are drawn in squares. Those that overlap must be painted row
/// after row, so they are drawn in strips.
const SQUARE: IVec2 = IVec2::splat(32);
const STRIP: IVec2 = ivec2(64, 1);

/// Which shape of chunk, and its column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ChunkKey {
    pub(super) strip: bool,
    row: i32,
    column: i32,
}

impl ChunkKey {
    pub(super) fn of(slot: IVec2, strip: bool) -> Self {
        let chunk = slot.div_euclid(if strip { STRIP } else { SQUARE });
        Self {
            strip,
            row: chunk.y,
            column: chunk.x,
        }
    }

    /// The chunks from `self` to `last`, in painting order.
    pub(super) fn through(self, last: Self, reversed: [bool; 2]) -> impl Iterator<Item = Self> {
        ordered(
            ivec2(self.column, self.row),
            ivec2(last.column, last.row),
            reversed,
        )
        .map(move |at| Self {
            row: at.y,
            column: at.x,
            ..self
        })
    }

    pub(super) fn slots(self, reversed: [bool; 2]) -> impl Iterator<Item = IVec2> {
        let size = if self.strip { STRIP } else { SQUARE };
        let first = ivec2(self.column, self.row) * size;
        ordered(first, first + size - 1, reversed)
    }
}

/// The chunk of either shape that a slot is in.
pub(super) fn chunk_keys(slot: IVec2) -> [ChunkKey; 2] {
    [false, true].map(|strip| ChunkKey::of(slot, strip))
}

fn ordered(first: IVec2, last: IVec2, reversed: [bool; 2]) -> impl Iterator<Item = IVec2> {
    let forwards =
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)));
    forwards.map(move |at| IVec2::select(reversed.into(), first + last - at, at))
}
