//! Maps written as rows of characters.

use tickreel_logic::Mask;
use tickreel_logic::math::{UVec2, ivec2, uvec2};
use tickreel_logic::resource::Image;

use super::layer::Content;
use super::{Grid, Layer, MapData, MapError, Object, ObjectShape, Orientation, Tile};

/// What the characters of a map's rows stand for. A space or a full stop is an empty cell.
#[derive(Clone)]
#[must_use]
pub struct Legend {
    sheet: Image,
    tile_size: UVec2,
    tiles: Vec<(char, Tile, Mask)>,
    objects: Vec<(char, String)>,
}

tickreel_logic::brief_debug!(Legend, |it|
    sheet: it.sheet,
    tile_size: it.tile_size,
    tiles: it.tiles.len(),
);

impl Legend {
    /// A legend for the tiles of `tile_size` in `sheet`, which are numbered along each row.
    pub fn new(sheet: Image, tile_size: UVec2) -> Self {
        Self {
            sheet,
            tile_size,
            tiles: Vec::new(),
            objects: Vec::new(),
        }
    }

    /// `character` is the sheet's tile `index`, which has `types`.
    pub fn tile(mut self, character: char, index: u32, types: Mask) -> Self {
        self.tiles.push((character, Tile::new(index), types));
        self
    }

    /// `character` is an object of `class`, in the middle of its cell. It may be a tile as well.
    pub fn object(mut self, character: char, class: &str) -> Self {
        self.objects.push((character, class.to_owned()));
        self
    }
}

impl MapData {
    /// An orthogonal map with the layers `tiles` and `objects`. Short rows end in empty cells.
    pub fn from_rows<'a>(
        legend: &Legend,
        rows: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, MapError> {
        let rows: Vec<_> = rows
            .into_iter()
            .map(|row| row.trim_start_matches('\u{feff}').trim_end_matches('\r'))
            .collect();
        let size = uvec2(
            rows.iter()
                .map(|row| row.chars().count())
                .max()
                .unwrap_or(0) as u32,
            rows.len() as u32,
        );
        let mut map = Self::new(Grid::new(Orientation::Orthogonal, legend.tile_size, size));
        map.add_tileset(&legend.sheet, legend.tile_size)?;
        for &(_, tile, types) in &legend.tiles {
            let count = map.kinds.len();
            map.kinds
                .get_mut(tile.index() as usize)
                .ok_or(MapError::UnknownTile(tile.index(), count))?
                .types |= types;
        }

        let layer = map.add_layer("tiles");
        let mut objects = Vec::new();
        for (row, text) in rows.iter().enumerate() {
            for (column, character) in text.chars().enumerate() {
                let cell = ivec2(column as i32, row as i32);
                let tile = legend
                    .tiles
                    .iter()
                    .find(|entry| entry.0 == character)
                    .map(|entry| entry.1);
                let class = legend
                    .objects
                    .iter()
                    .find(|entry| entry.0 == character)
                    .map(|entry| entry.1.clone());
                if tile.is_none() && class.is_none() && !matches!(character, ' ' | '.') {
                    return Err(MapError::UnknownCharacter {
                        character,
                        row: row + 1,
                        column: column + 1,
                    });
                }
                map.set(layer, cell, tile)?;
                let id = objects.len() as u32 + 1;
                let bounds = map.grid.rect(cell);
                objects.extend(class.map(|class| Object {
                    id,
                    class,
                    ..Object::new(bounds.center(), bounds, ObjectShape::Point)
                }));
            }
        }
        map.layers
            .push(Layer::new("objects", Content::Objects(objects)));
        Ok(map)
    }
}
