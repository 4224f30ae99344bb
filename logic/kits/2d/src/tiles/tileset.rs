//! Cutting a sheet into tiles that never bleed into each other.

use tickreel_logic::draw::Color;
use tickreel_logic::math::{Rect, UVec2, uvec2};
use tickreel_logic::resource::{Image, MAX_TEXTURE_SIDE};

use super::{MapData, MapError, Tile, TileKind};
use crate::sprite::grid_cells;

/// The most kinds of tile in one map.
pub(super) const MAX_KINDS: usize = 1 << 20;
/// Each tile is framed by copies of its own edge, which is what a sample just past it then finds.
const BORDER: u32 = 2;

impl MapData {
    /// Adds a kind for each cell of `size` in `sheet`, along each row, and returns the first.
    pub fn add_tileset(&mut self, sheet: &Image, size: UVec2) -> Result<Tile, MapError> {
        if self.tracks_changes {
            return Err(MapError::Uploaded);
        }
        self.cut_sheet(sheet, size, 0, 0)
    }

    pub(super) fn cut_sheet(
        &mut self,
        sheet: &Image,
        size: UVec2,
        margin: u32,
        spacing: u32,
    ) -> Result<Tile, MapError> {
        let first = Tile::new(self.kinds.len() as u32);
        let corners: Vec<_> = grid_cells(sheet.size(), size, margin, spacing)
            .take(MAX_KINDS + 1)
            .collect();
        if size.min_element() == 0 || corners.is_empty() {
            return Err(MapError::TileSize(size, sheet.size()));
        }
        if self.kinds.len() + corners.len() > MAX_KINDS {
            return Err(MapError::TooLarge("kinds of tile", MAX_KINDS));
        }
        let cell = (size + 2 * BORDER).min(UVec2::splat(MAX_TEXTURE_SIDE));
        let border = (cell - size) / 2;
        let most = (UVec2::splat(2048) / cell).max(UVec2::ONE);
        for page in corners.chunks(most.element_product() as usize) {
            let count = page.len() as u32;
            let columns = count.isqrt().max(count.div_ceil(most.y)).min(most.x);
            let image = Image::from_fn(uvec2(columns, count.div_ceil(columns)) * cell, |at| {
                let inside = (at % cell).saturating_sub(border).min(size - 1);
                let corner = page.get((at.y / cell.y * columns + at.x / cell.x) as usize);
                corner
                    .and_then(|&corner| sheet.get(corner + inside))
                    .unwrap_or(Color::TRANSPARENT)
            });
            let region = |index| {
                Rect::at(
                    (uvec2(index % columns, index / columns) * cell + border).as_vec2(),
                    size.as_vec2(),
                )
            };
            self.kinds
                .extend((0..count).map(|index| TileKind::new(self.images.len(), region(index))));
            self.images.push(image.into());
        }
        Ok(first)
    }
}
