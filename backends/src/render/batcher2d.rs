//! Gathers sprites and 2D triangles into batches that span several textures.

use glam::Vec2;
use tickreel_protocol::frame::{Blend, Effect, SpriteRecord, Vertex2d};
use tickreel_protocol::wire::Items;

use super::device::Device;
use super::meshes::MAX_VERTICES;
use super::pipeline::{Drawn, Flat, FlatVertex, Paint, premultiply};
use super::quad::{Look, Quad};
use super::records::{self, SheetSet};
use super::state::SLOTS;
use super::style::Style;
use super::texture_sort::TextureSorter;
use super::textures::TextureKey;

/// The two triangles of a quad whose corners go round it.
pub(super) const QUAD: [u16; 6] = [0, 1, 3, 3, 1, 2];

#[derive(Default)]
pub(super) struct Batcher2d {
    vertices: Vec<FlatVertex>,
    indices: Vec<u16>,
    textures: Vec<TextureKey>,
    /// By a texture's digest, where among `textures` to look first.
    hints: [u8; 32],
    sorter: TextureSorter,
    blend: Blend,
    effect: Option<Effect>,
}

impl Batcher2d {
    /// Sets how what follows is mixed and shaded.
    pub(super) fn begin(
        &mut self,
        device: &mut Device,
        blend: Blend,
        effect: Option<Effect>,
    ) -> Drawn {
        if (blend, effect) != (self.blend, self.effect) {
            self.flush(device)?;
            self.blend = blend;
            self.effect = effect;
        }
        Ok(())
    }

    /// Makes room for `vertices` more, and gives the slot of their texture.
    #[inline(always)]
    fn reserve(
        &mut self,
        device: &mut Device,
        texture: TextureKey,
        vertices: usize,
    ) -> Result<f32, super::RenderError> {
        let fits = self.vertices.len() + vertices <= MAX_VERTICES;
        let hint = self.hints[texture.digest() % self.hints.len()];
        if fits && self.textures.get(usize::from(hint)) == Some(&texture) {
            return Ok(hint.into());
        }
        let slot = self.find_slot(device, texture, fits)?;
        self.hints[texture.digest() % self.hints.len()] = slot;
        Ok(slot.into())
    }

    fn find_slot(
        &mut self,
        device: &mut Device,
        texture: TextureKey,
        fits: bool,
    ) -> Result<u8, super::RenderError> {
        match self.textures.iter().position(|&held| held == texture) {
            Some(slot) if fits => return Ok(slot as u8),
            None if fits && self.textures.len() < if self.effect.is_some() { 1 } else { SLOTS } => {
            }
            _ => self.flush(device)?,
        }
        self.textures.push(texture);
        Ok(self.textures.len() as u8 - 1)
    }

    pub(super) fn add_quads(
        &mut self,
        device: &mut Device,
        looks: &[Look],
        quads: impl Iterator<Item = Quad>,
    ) -> Drawn {
        for Quad { at, color, look } in quads {
            let Look {
                outline, texture, ..
            } = &looks[look as usize];
            let slot = self.reserve(device, *texture, 4)?;
            self.push_quad(std::array::from_fn(|corner| FlatVertex {
                position: outline.corners[corner] + at,
                uv: outline.uvs[corner],
                slot,
                color,
            }));
        }
        Ok(())
    }

    pub(super) fn add_records(
        &mut self,
        device: &mut Device,
        sheets: &SheetSet,
        mut sprites: Items<'_, SpriteRecord>,
        style: &Style,
        fraction: f32,
    ) -> Drawn {
        while !sprites.is_empty() {
            let four;
            (four, sprites) = sprites.split_at(4);
            let [sines, cosines] = records::turns(four.iter(), fraction);
            for ((sprite, sin), cos) in four.iter().zip(sines).zip(cosines) {
                let place = sheets.place(&sprite);
                let slot = self.reserve(device, sheets.textures[place], 4)?;
                let paint = (slot, style.tinted(sprite.tint), fraction);
                self.push_quad(records::corners(
                    &sprite,
                    sheets.measures[place],
                    [sin, cos],
                    paint,
                ));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn push_quad(&mut self, corners: [FlatVertex; 4]) {
        let first = self.vertices.len() as u16;
        self.vertices.extend_from_slice(&corners);
        self.indices
            .extend_from_slice(&QUAD.map(|corner| first + corner));
    }

    pub(super) fn add_triangles(
        &mut self,
        device: &mut Device,
        texture: TextureKey,
        style: &Style,
        offset: Vec2,
        (vertices, indices): (Items<'_, Vertex2d>, Items<'_, u16>),
    ) -> Drawn {
        // No index can reach further than this.
        let vertices = vertices.split_at(1 << u16::BITS).0;
        let slot = self.reserve(device, texture, vertices.len())?;
        let first = self.vertices.len() as u16;
        self.vertices.extend(vertices.iter().map(
            |Vertex2d {
                 position,
                 uv,
                 color,
             }| FlatVertex {
                position: position + offset,
                uv,
                slot,
                color: premultiply(style.tinted(color)),
            },
        ));
        self.indices
            .extend(indices.iter().map(|index| first + index));
        Ok(())
    }

    pub(super) fn flush(&mut self, device: &mut Device) -> Drawn {
        let mut drawn = Ok(());
        if !self.indices.is_empty() {
            let mut images = [device.textures.image(self.textures[0]); SLOTS];
            for (image, &key) in images.iter_mut().zip(&self.textures).skip(1) {
                *image = device.textures.image(key);
            }
            let paint = Paint {
                images: &images[..self.textures.len()],
                mix: self.blend.into(),
                effect: self.effect,
                upside_down: false,
            };
            let (indices, runs) = if paint.takes_one_call(&device.gl) {
                (&self.indices[..], &[][..])
            } else {
                self.sorter
                    .group(&self.vertices, &self.indices, self.textures.len())
            };
            drawn = device.pipeline.draw_flat(
                &mut device.gl,
                &paint,
                &Flat {
                    vertices: &self.vertices,
                    indices,
                    runs,
                },
            );
        }
        self.vertices.clear();
        self.indices.clear();
        self.textures.clear();
        drawn
    }
}
