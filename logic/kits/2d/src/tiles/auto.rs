//! Choosing each tile to suit its neighbours.

use tickreel_logic::math::{IVec2, ivec2};

use super::terrain::{AutoTiles, Colors};
use super::{LayerId, MapData, MapError, Tile};

/// A cell's sides and corners, clockwise from the top, as in Tiled.
const AROUND: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];

impl AutoTiles {
    /// Fills a cell with the terrain at an index, or with `None` empties it, and mends its eight
    /// neighbours. A table of masks has the one terrain 0.
    pub fn paint(
        &self,
        map: &mut MapData,
        layer: LayerId,
        cell: IVec2,
        terrain: Option<u8>,
    ) -> Result<(), MapError> {
        if self.terrains.is_empty() {
            map.set(layer, cell, terrain.and(self.tiles.first()).map(|it| it.0))?;
            return AROUND
                .iter()
                .chain([&IVec2::ZERO])
                .try_for_each(|&way| self.join(map, layer, cell + way));
        }
        let color = terrain.map_or(0, |it| it.saturating_add(1));
        map.set(
            layer,
            cell,
            self.best(cell, [color; 8], [true; 8])
                .filter(|_| color != 0)
                .map(|it| it.0),
        )?;
        for way in AROUND
            .into_iter()
            .filter(|&way| map.has_cell(cell + way))
            .collect::<Vec<_>>()
        {
            let old = map.get(layer, cell + way);
            let known = self.colors(old);
            // Its sides and corners that lie on the painted cell's border.
            let shared = AROUND.map(|place| (way * 2 + place).abs().max_element() == 1);
            let wanted: Colors = std::array::from_fn(|at| {
                if shared[at] {
                    color
                } else {
                    known.unwrap_or_default()[at]
                }
            });
            if known.is_some() && self.misses([0; 8], wanted, shared) == 0 {
                map.set(layer, cell + way, None)?;
            } else if known.is_none_or(|known| self.misses(known, wanted, shared) > 0)
                && let Some((tile, misses)) = self.best(cell + way, wanted, shared)
                && (known.is_some() || old.is_none() && misses == 0)
            {
                map.set(layer, cell + way, Some(tile))?;
            }
        }
        Ok(())
    }

    /// Makes each of a table's tiles on a layer join its neighbours, as after [`MapData::from_rows`].
    pub fn join_all(&self, map: &mut MapData, layer: LayerId) -> Result<(), MapError> {
        let (min, max) = map.extent();
        (min.y..max.y)
            .try_for_each(|y| (min.x..max.x).try_for_each(|x| self.join(map, layer, ivec2(x, y))))
    }

    fn join(&self, map: &mut MapData, layer: LayerId, cell: IVec2) -> Result<(), MapError> {
        let is_ours = |cell| self.colors(map.get(layer, cell)).is_some();
        if !self.terrains.is_empty() || !is_ours(cell) {
            return Ok(());
        }
        let near = AROUND.map(|way| is_ours(cell + way) || !map.has_cell(cell + way));
        let wanted = std::array::from_fn(|at| {
            u8::from(near[at] && (at % 2 == 0 || near[at - 1] && near[(at + 1) % 8]))
        });
        let sides = std::array::from_fn(|at| at % 2 == 0);
        map.set(layer, cell, self.best(cell, wanted, sides).map(|it| it.0))
            .map(drop)
    }

    fn colors(&self, tile: Option<Tile>) -> Option<Colors> {
        self.tiles
            .iter()
            .find(|it| Some(it.0) == tile)
            .map(|it| it.1)
    }

    /// How far a tile is from what is wanted. A miss that is `vital` outweighs all the others.
    fn misses(&self, has: Colors, wanted: Colors, vital: [bool; 8]) -> u32 {
        let missed = (0..8).filter(|&at| self.counted[at] && has[at] != wanted[at]);
        missed.map(|at| if vital[at] { 8 } else { 1 }).sum()
    }

    /// Of tiles that are as good as each other, a cell always gets the same one.
    fn best(&self, cell: IVec2, wanted: Colors, vital: [bool; 8]) -> Option<(Tile, u32)> {
        let rated = self
            .tiles
            .iter()
            .map(|it| (it.0, self.misses(it.1, wanted, vital)));
        let least = rated.clone().map(|it| it.1).min()?;
        let mut equals = rated.filter(|it| it.1 == least);
        let seed = u64::from(cell.x.cast_unsigned()) << 32 | u64::from(cell.y.cast_unsigned());
        let count = equals.clone().count() as i32;
        equals.nth(tickreel_logic::Random::new(seed).int(0..count) as usize)
    }
}
