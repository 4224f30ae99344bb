//! Which chunk of a map a cell is drawn in.

use tickreel_logic::math::{IVec2, ivec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum ChunkShape {
    /// For tiles that keep to their cells.
    Square,
    /// For those that overlap, and so must be painted row after row.
    Strip,
    /// For a view from so far that each tile is drawn as one texel.
    Overview,
}

impl ChunkShape {
    pub(super) fn size(self) -> IVec2 {
        match self {
            Self::Square => IVec2::splat(32),
            Self::Strip => ivec2(64, 1),
            Self::Overview => IVec2::splat(256),
        }
    }
}

/// Which shape of chunk, and its column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ChunkKey {
    pub(super) shape: ChunkShape,
    row: i32,
    column: i32,
}

impl ChunkKey {
    pub(super) fn of(slot: IVec2, shape: ChunkShape) -> Self {
        let chunk = slot.div_euclid(shape.size());
        Self {
            shape,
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

    pub(super) fn first_slot(self) -> IVec2 {
        ivec2(self.column, self.row) * self.shape.size()
    }

    pub(super) fn slots(self, reversed: [bool; 2]) -> impl Iterator<Item = IVec2> {
        let first = self.first_slot();
        ordered(first, first + self.shape.size() - 1, reversed)
    }
}

/// The chunk of each shape that a slot is in.
pub(super) fn chunk_keys(slot: IVec2) -> [ChunkKey; 3] {
    let shapes = [ChunkShape::Square, ChunkShape::Strip, ChunkShape::Overview];
    shapes.map(|shape| ChunkKey::of(slot, shape))
}

fn ordered(first: IVec2, last: IVec2, reversed: [bool; 2]) -> impl Iterator<Item = IVec2> {
    let forwards =
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)));
    forwards.map(move |at| IVec2::select(reversed.into(), first + last - at, at))
}
