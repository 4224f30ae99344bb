//! Sets of tiles that join up.

use super::Tile;

/// What a tile's sides and corners are made of, clockwise from the top. 0 is nothing.
pub(super) type Colors = [u8; 8];

/// Tiles that join up: one of Tiled's Wang sets, from [`MapData::auto_tiles`](super::MapData::auto_tiles), or a table of bit masks.
#[derive(Clone, Debug)]
pub struct AutoTiles {
    name: String,
    /// A Wang set's. A table of masks has none.
    pub(super) terrains: Vec<String>,
    pub(super) tiles: Vec<(Tile, Colors)>,
    /// The sides and corners that any tile speaks of.
    pub(super) counted: [bool; 8],
}

impl AutoTiles {
    /// Each tile with the neighbours that it joins: 1 above, 2 above and right, 4 right, and so on
    /// clockwise to 128. A bit that no tile has is ignored, and so is a corner without both its sides.
    pub fn from_masks(tiles: impl IntoIterator<Item = (Tile, u8)>) -> Self {
        let colors = |(tile, mask): (Tile, u8)| (tile, std::array::from_fn(|bit| mask >> bit & 1));
        Self::new(
            String::new(),
            Vec::new(),
            tiles.into_iter().map(colors).collect(),
        )
    }

    /// Sixteen tiles from `first` on, numbered by the sides that they join: 1 up, 2 right, 4 down, 8 left.
    pub fn from_sides(first: Tile) -> Self {
        let spread = |sides: u8| (0..4).map(|side| (sides >> side & 1) << (side * 2)).sum();
        Self::from_masks(
            (0..16).map(|sides| (Tile::new(first.index() + u32::from(sides)), spread(sides))),
        )
    }

    pub(super) fn new(name: String, terrains: Vec<String>, tiles: Vec<(Tile, Colors)>) -> Self {
        let counted = std::array::from_fn(|place| tiles.iter().any(|it| it.1[place] != 0));
        Self {
            name,
            terrains,
            tiles,
            counted,
        }
    }

    /// A Wang set's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of a Wang set's terrains.
    pub fn terrains(&self) -> &[String] {
        &self.terrains
    }
}
