//! A map seen from so far that each tile is one texel, of its average colour.

use tickreel_logic::draw::Color;
use tickreel_logic::math::{IVec2, Rect, Vec4};
use tickreel_logic::resource::Image;

use super::chunk_key::ChunkKey;
use super::{LayerId, TileKind, TileMap};

/// An overview is drawn if a tile is under this many pixels across, and more than so many are in view.
const TINY: f32 = 4.0;
const MANY: f32 = 65_536.0;

/// The average colour of a kind of tile, from a grid of samples.
pub(super) fn average_color(kind: &TileKind, images: &[std::sync::Arc<Image>]) -> Color {
    const SIDE: i32 = 8;
    let Some(image) = images.get(kind.look.image) else {
        return Color::TRANSPARENT;
    };
    let region = kind.look.region;
    let samples = (0..SIDE * SIDE).filter_map(|at| {
        let share = (IVec2::new(at % SIDE, at / SIDE).as_vec2() + 0.5) / SIDE as f32;
        let color = image
            .get((region.min + region.size() * share).as_uvec2())?
            .to_vec4();
        Some((color.truncate() * color.w).extend(color.w))
    });
    let sum: Vec4 = samples.sum();
    Color::from_vec4((sum.truncate() / sum.w.max(1e-6)).extend(sum.w / (SIDE * SIDE) as f32))
}

impl TileMap {
    pub(super) fn is_seen_from_afar(&self, first: IVec2, last: IVec2, pixel_scale: f32) -> bool {
        let in_view = (last.as_vec2() - first.as_vec2()).element_product();
        in_view > MANY && self.grid.cell_size().min_element() as f32 * pixel_scale < TINY
    }

    /// The picture of a chunk, and where it lies.
    pub(super) fn overview(&self, layer: LayerId, key: ChunkKey) -> (Image, Rect) {
        let first = key.first_slot();
        let size = key.shape.size();
        let cells = self.layers[layer.0].cells();
        let image = Image::from_fn(size.as_uvec2(), |at| {
            let tile = cells.and_then(|cells| cells.get(self.grid.cell_in(first + at.as_ivec2())));
            let color = tile.and_then(|tile| self.colors.get(tile.index() as usize));
            color.copied().unwrap_or(Color::TRANSPARENT)
        });
        let [start, end] =
            [first, first + size].map(|slot| self.grid.rect(self.grid.cell_in(slot)).center());
        let half_texel = (end - start) / size.as_vec2() / 2.0;
        (image, Rect::at(start - half_texel, end - start))
    }
}
