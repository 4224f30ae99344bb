//! Faces whose glyphs are parts of images.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2, Vec4, uvec2, vec2};
use unicode_script::Script;

use super::glyphs::{Glyphs, Shaped, composed};
use super::raster::Stamp;
use crate::draw::Color;
use crate::resource::Image;

/// Every measure is in texels.
pub(super) struct BitmapFace {
    pub(super) pages: Vec<Image>,
    pub(super) cells: BTreeMap<char, Cell>,
    pub(super) kerning: BTreeMap<(char, char), f32>,
    pub(super) size: f32,
    pub(super) line: f32,
    /// From the top of a line to its baseline.
    pub(super) base: f32,
}

pub(super) struct Cell {
    pub(super) page: usize,
    pub(super) corner: UVec2,
    pub(super) size: UVec2,
    /// From the top of the line, at the pen.
    pub(super) offset: Vec2,
    pub(super) advance: f32,
}

impl BitmapFace {
    pub(super) fn grid(image: Image, size: UVec2, characters: Vec<char>) -> Self {
        let size = size.max(UVec2::ONE);
        let count = image.size() / size;
        let cells = (0..count.element_product()).map(|index| Cell {
            page: 0,
            corner: uvec2(index % count.x, index / count.x) * size,
            size,
            offset: Vec2::ZERO,
            advance: size.x as f32,
        });
        let height = size.y as f32;
        Self {
            cells: characters.into_iter().zip(cells).collect(),
            pages: vec![image],
            kerning: BTreeMap::new(),
            size: height,
            line: height,
            base: (height * 0.85).round(),
        }
    }

    pub(super) fn built_in() -> Self {
        use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};
        let rows: Vec<_> = BASIC_LEGACY[32..127]
            .iter()
            .chain(&LATIN_LEGACY)
            .flatten()
            .collect();
        let image = Image::from_fn(uvec2(8, rows.len() as u32), |at| {
            Color::WHITE.faded((rows[at.y as usize] >> at.x & 1).into())
        });
        let grid = Self::grid(
            image,
            UVec2::splat(8),
            (' '..='~').chain('\u{a0}'..='ÿ').collect(),
        );
        // These proportions take about the room of the outline font that it stands in for.
        let cells = grid.cells.into_iter().map(|(character, cell)| {
            (
                character,
                Cell {
                    offset: vec2(0.0, 4.0),
                    ..cell
                },
            )
        });
        Self {
            cells: cells.collect(),
            size: 12.0,
            line: 16.0,
            base: 11.0,
            ..grid
        }
    }
}

impl Glyphs for BitmapFace {
    fn glyph(&self, character: char) -> Option<u32> {
        self.cells
            .contains_key(&character)
            .then_some(character.into())
    }

    fn characters(&self) -> Vec<char> {
        self.cells.keys().copied().collect()
    }

    fn extent(&self) -> (f32, f32) {
        (self.base / self.size, (self.line - self.base) / self.size)
    }

    fn native_size(&self) -> Option<f32> {
        Some(self.size)
    }

    fn shape(&self, run: &str, _: Script, _: bool, emit: &mut dyn FnMut(Shaped)) {
        let mut rest = run;
        while let Some((character, after)) = composed(self, rest) {
            let at = run.len() - rest.len();
            rest = after;
            let next = composed(self, rest).map(|(next, _)| next);
            let kern = next
                .and_then(|next| self.kerning.get(&(character, next)))
                .unwrap_or(&0.0);
            let advance = self
                .cells
                .get(&character)
                .map_or(0.0, |cell| cell.advance + kern)
                / self.size;
            emit(Shaped {
                id: character.into(),
                cluster: at as u32,
                advance,
                offset: Vec2::ZERO,
            });
        }
    }

    /// Each pixel is the mean of the texels under it, which keeps whole multiples sharp.
    fn paint(&self, glyph: u32, size: f32, _: f32) -> Option<Stamp> {
        let cell = self.cells.get(&char::from_u32(glyph)?)?;
        let page = self.pages.get(cell.page)?;
        let zoom = size / self.size;
        let corner = ((cell.offset - vec2(0.0, self.base)) * zoom).round();
        let mut stamp = Stamp::covering(corner, corner + cell.size.as_vec2() * zoom)?;
        stamp.image = Image::from_fn(stamp.image.size(), |pixel| {
            let from = pixel.as_vec2() / zoom;
            let to = (pixel + 1).as_vec2() / zoom;
            let first = from.as_uvec2();
            let last = to.ceil().as_uvec2().min(cell.size);
            let mut sum = Vec4::ZERO;
            for texel in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| uvec2(x, y)))
            {
                let share = (to.min((texel + 1).as_vec2()) - from.max(texel.as_vec2())) * zoom;
                let color = page
                    .get(cell.corner + texel)
                    .unwrap_or(Color::TRANSPARENT)
                    .to_vec4();
                sum += color.with_w(1.0) * color.w * share.element_product();
            }
            Color::from_vec4((sum / sum.w.max(1e-6)).with_w(sum.w))
        });
        Some(stamp)
    }
}
