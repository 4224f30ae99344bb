//! The built-in font: 8x8 pixels, Latin-1, and no set-up.

use std::fmt::{Display, Write};

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};
use glam::{UVec2, Vec2, uvec2, vec2};
use tickreel_protocol::resource::ResourceError;
use tickreel_protocol::{Rect, Texture};

use super::{Canvas, Color, Sprite};
use crate::Smooth;
use crate::resource::{Image, Resources, Sampling};

const GLYPH: f32 = 8.0;
/// Each glyph sits in the middle of a larger, empty cell, so that none bleeds into another.
const CELL: u32 = 16;
const MARGIN: u32 = 4;
const LINE_SPACING: f32 = 1.25;

/// How text in the built-in font looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct DebugText {
    size: f32,
    color: Color,
    pivot: Vec2,
    shadow: bool,
}

impl DebugText {
    /// White characters `size` units square, placed by their top left. Multiples of 8 are sharpest.
    pub const fn new(size: f32) -> Self {
        Self {
            size,
            color: Color::WHITE,
            pivot: Vec2::ZERO,
            shadow: false,
        }
    }

    /// In another colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The point of the text that sits on its position, from (0, 0) to (1, 1). Lines align to it.
    pub const fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }
    }

    /// Placed by its middle.
    pub const fn centered(self) -> Self {
        self.pivot(Vec2::splat(0.5))
    }

    /// With a dark copy behind it, to stand out from any background.
    pub const fn shadow(self) -> Self {
        Self {
            shadow: true,
            ..self
        }
    }
}

#[derive(Default)]
struct DebugFont {
    atlas: Option<Texture>,
    text: String,
}

impl Canvas<'_> {
    /// Draws text in the built-in font. With `format_args!`, changing numbers allocate nothing.
    pub fn debug_text(
        &mut self,
        text: impl Display,
        style: DebugText,
        position: impl Into<Smooth<Vec2>>,
    ) {
        let position = position.into();
        self.with_cache(|font: &mut DebugFont, canvas| {
            let atlas = match font
                .atlas
                .map_or_else(|| make_atlas(canvas.resources()), Ok)
            {
                Ok(atlas) => *font.atlas.insert(atlas),
                Err(error) => return canvas.refuse(error),
            };
            font.text.clear();
            font.text.reserve(256);
            _ = write!(font.text, "{text}");
            if style.shadow {
                let dark = style.color(Color::rgba(0, 0, 0, style.color.a).faded(0.7));
                canvas.glyphs(
                    atlas,
                    &font.text,
                    dark,
                    position.map(|at| at + style.size / GLYPH),
                );
            }
            canvas.glyphs(atlas, &font.text, style, position);
        });
    }

    fn glyphs(&mut self, atlas: Texture, text: &str, style: DebugText, position: Smooth<Vec2>) {
        let height = (text.lines().count() as f32 - 1.0) * LINE_SPACING + 1.0;
        let glyph = Sprite::new(atlas)
            .size(Vec2::splat(style.size))
            .pivot(Vec2::ZERO)
            .tint(style.color);
        for (row, line) in text.lines().enumerate() {
            let start = vec2(0.0, row as f32 * LINE_SPACING)
                - vec2(line.chars().count() as f32, height) * style.pivot;
            for (column, character) in line
                .chars()
                .enumerate()
                .filter(|(_, character)| !character.is_whitespace())
            {
                let code = u32::from(u8::try_from(character).unwrap_or(b'?'));
                let region = Rect::at(
                    (uvec2(code % 16, code / 16) * CELL + MARGIN).as_vec2(),
                    Vec2::splat(GLYPH),
                );
                let offset = (start + vec2(column as f32, 0.0)) * style.size;
                self.sprite(glyph.region(region), position.map(|at| at + offset));
            }
        }
    }
}

fn make_atlas(resources: &mut Resources) -> Result<Texture, ResourceError> {
    let image = Image::from_fn(UVec2::splat(16 * CELL), |at| {
        let code = (at.y / CELL * 16 + at.x / CELL) as usize;
        let rows = BASIC_LEGACY
            .get(code)
            .or_else(|| LATIN_LEGACY.get(code.checked_sub(0xa0)?));
        let inside = (at % CELL).wrapping_sub(UVec2::splat(MARGIN));
        let lit = inside.max_element() < 8
            && rows.is_some_and(|rows| rows[inside.y as usize] >> inside.x & 1 == 1);
        if lit {
            Color::WHITE
        } else {
            Color::TRANSPARENT
        }
    });
    let atlas = resources.texture(&image, Sampling::NEAREST)?;
    resources.name(atlas, "debug font")?;
    Ok(atlas)
}
