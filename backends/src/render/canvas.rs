//! Paints a 2D view, by layer and then in order.

use super::order::Solid;
use super::pipeline::{Drawn, Paint, Run};
use super::plan::{Draw, Shape};
use super::quad::{Quad, outline};
use super::textures::Key;
use crate::gl::Switch;
use tickreel_protocol::Color;
use tickreel_protocol::frame::Command;

use super::views::Brush;

impl Brush<'_> {
    pub(super) fn paint_canvas(&mut self, quads: &[Quad]) -> Drawn {
        self.device.gl.switch(Switch::DepthTest, false);
        self.device.gl.switch(Switch::CullFace, false);
        let mut layers = std::mem::take(&mut self.scratch.layers);
        layers.clear();
        layers.extend(self.draws.iter().map(|draw| draw.layer).zip(0..));
        layers.sort_unstable();
        let mut scissor = None;
        self.clip(scissor);
        for &(_, index) in &layers {
            let draw = &self.draws[index];
            let solid = Solid::of(draw);
            if scissor != draw.style.scissor || solid.is_some() {
                self.scratch.flats.flush(self.device)?;
            }
            if scissor != draw.style.scissor || solid.is_none() {
                self.flush_solids()?;
            }
            if std::mem::replace(&mut scissor, draw.style.scissor) != scissor {
                self.clip(scissor);
            }
            match solid {
                Some(solid) => solid
                    .instances(self.fraction)
                    .try_for_each(|(instance, _)| self.add_solid(solid, instance, false))?,
                None => self.add_flat(draw, quads)?,
            }
        }
        self.scratch.layers = layers;
        self.scratch.flats.flush(self.device)?;
        self.flush_solids()
    }

    fn add_flat(&mut self, draw: &Draw<'_>, quads: &[Quad]) -> Drawn {
        let (device, flats, style, fraction) = (
            &mut *self.device,
            &mut self.scratch.flats,
            &draw.style,
            self.fraction,
        );
        match draw.shape {
            Shape::Quads(blend, ref range) => {
                flats.begin(device, blend, style.effect)?;
                quads[range.clone()]
                    .iter()
                    .try_for_each(|quad| flats.add_quad(device, quad))
            }
            Shape::Command(Command::Triangles {
                texture,
                blend,
                offset,
                vertices,
                indices,
            }) => {
                flats.begin(device, blend, style.effect)?;
                flats.add_triangles(
                    device,
                    Key::of(texture),
                    style,
                    offset.at(fraction),
                    (vertices, indices),
                )
            }
            Shape::Command(Command::Sprites { look, places }) => {
                let (outline, texture) = (
                    outline(&look, &device.textures, fraction),
                    Key::of(look.texture),
                );
                if device.gl.caps.instancing && style.tint == Color::WHITE {
                    flats.flush(device)?;
                    let images = &[device.textures.image(texture)];
                    let paint = Paint {
                        images,
                        mix: look.blend.into(),
                        effect: style.effect,
                        upside_down: false,
                    };
                    return device.pipeline.draw_run(
                        &mut device.gl,
                        &paint,
                        &Run {
                            outline,
                            places,
                            fraction,
                        },
                    );
                }
                flats.begin(device, look.blend, style.effect)?;
                places.iter().try_for_each(|place| {
                    flats.add_quad(device, &Quad::at(&outline, texture, place, style, fraction))
                })
            }
            Shape::Command(_) => Ok(()),
        }
    }
}
