//! One layer's tiles, stored only where there are some.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use tickreel_logic::math::IVec2;

use super::Tile;

const SIDE: i32 = 16;
pub(super) const BLOCK_CELLS: usize = (SIDE * SIDE) as usize;

#[derive(Clone, Default)]
pub(super) struct Cells {
    /// Only ever looked up, so its order cannot reach the game.
    blocks: FxHashMap<IVec2, Box<[Option<Tile>; BLOCK_CELLS]>>,
    /// The first cell of all the blocks, and the one past the last.
    pub(super) extent: Option<(IVec2, IVec2)>,
}

impl std::fmt::Debug for Cells {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // The checksum shows that a tile has changed, whatever the order of the blocks.
        let checksum = self
            .blocks
            .iter()
            .fold(0, |sum, block| sum ^ FxBuildHasher.hash_one(block));
        let tiles = self
            .blocks
            .values()
            .flat_map(|block| block.iter().flatten());
        f.debug_struct("Cells")
            .field("count", &tiles.count())
            .field("checksum", &checksum)
            .finish()
    }
}

impl Cells {
    #[inline]
    pub(super) fn get(&self, cell: IVec2) -> Option<Tile> {
        let (block, index) = locate(cell);
        self.blocks.get(&block)?[index]
    }

    /// Returns the tile that was there.
    pub(super) fn set(&mut self, cell: IVec2, tile: Option<Tile>) -> Option<Tile> {
        let (block, index) = locate(cell);
        if let Some(cells) = self.blocks.get_mut(&block) {
            return std::mem::replace(&mut cells[index], tile);
        }
        self.blocks
            .entry(tile.map(|_| block)?)
            .or_insert_with(|| Box::new([None; BLOCK_CELLS]))[index] = tile;
        let min = block * SIDE;
        let max = (block + 1) * SIDE;
        self.extent = Some(
            self.extent
                .map_or((min, max), |(low, high)| (low.min(min), high.max(max))),
        );
        None
    }

    /// How many cells it has room for.
    pub(super) fn capacity(&self) -> usize {
        self.blocks.len() * BLOCK_CELLS
    }
}

#[inline]
fn locate(cell: IVec2) -> (IVec2, usize) {
    let inside = cell & (SIDE - 1);
    (cell >> SIDE.ilog2(), (inside.y * SIDE + inside.x) as usize)
}
