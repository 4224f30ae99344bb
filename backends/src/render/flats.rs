//! Gathers sprites and 2D triangles into batches that span several textures.

use glam::Vec2;
use tickreel_protocol::frame::{Blend, Effect, Vertex2d};
use tickreel_protocol::wire::Items;

use super::meshes::MAX_VERTICES;
use super::pipeline::{Drawn, FlatVertex, Paint, premultiply};
use super::plan::Style;
use super::quad::Quad;
use super::state::SLOTS;
use super::textures::Key;
use super::views::Device;

#[derive(Default)]
pub(super) struct Flats {
    vertices: Vec<FlatVertex>,
    indices: Vec<u16>,
    textures: Vec<Key>,
    blend: Blend,
    effect: Option<Effect>,
}

impl Flats {
    /// Sets how what follows is mixed and shaded.
    pub(super) fn begin(
        &mut self,
        device: &mut Device,
        blend: Blend,
        effect: Option<Effect>,
    ) -> Drawn {
        if (blend, effect) != (self.blend, self.effect) {
            self.flush(device)?;
            (self.blend, self.effect) = (blend, effect);
        }
        Ok(())
    }

    /// Makes room for `vertices` more, and gives the slot of their texture.
    #[inline]
    fn reserve(
        &mut self,
        device: &mut Device,
        texture: Key,
        vertices: usize,
    ) -> Result<f32, super::RenderError> {
        let fits = self.vertices.len() + vertices <= MAX_VERTICES;
        match self.textures.iter().position(|&held| held == texture) {
            Some(slot) if fits => return Ok(slot as u8 as f32),
            None if fits && self.textures.len() < if self.effect.is_some() { 1 } else { SLOTS } => {
            }
            _ => self.flush(device)?,
        }
        self.textures.push(texture);
        Ok((self.textures.len() - 1) as f32)
    }

    #[inline]
    pub(super) fn add_quad(&mut self, device: &mut Device, quad: &Quad) -> Drawn {
        let slot = self.reserve(device, quad.texture, 4)?;
        let first = self.vertices.len() as u16;
        let corner = |at: usize| FlatVertex {
            position: quad.outline.corners[at],
            uv: quad.outline.uvs[at],
            slot,
            color: quad.color,
        };
        self.vertices
            .extend_from_slice(&[corner(0), corner(1), corner(2), corner(3)]);
        self.indices
            .extend_from_slice(&[0, 1, 3, 3, 1, 2].map(|index| first + index));
        Ok(())
    }

    pub(super) fn add_triangles(
        &mut self,
        device: &mut Device,
        texture: Key,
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
            drawn =
                device
                    .pipeline
                    .draw_flat(&mut device.gl, &paint, &self.vertices, &self.indices);
        }
        self.vertices.clear();
        self.indices.clear();
        self.textures.clear();
        drawn
    }
}
