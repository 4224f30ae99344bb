//! Paints a 2D view, by layer and then in order.

use super::order::Solid;
use super::pipeline::{Drawn, Paint, Run};
use super::plan::{Draw, Plan, Shape};
use super::quad::{Look, Quad};
use super::textures::TextureKey;
use crate::gl::Switch;
use tickreel_protocol::Color;
use tickreel_protocol::frame::Command;

use super::view_painter::ViewPainter;

impl ViewPainter<'_> {
    pub(super) fn paint_canvas(&mut self, plan: &Plan<'_>) -> Drawn {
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
                self.scratch.batcher2d.flush(self.device)?;
            }
            if scissor != draw.style.scissor || solid.is_none() {
                self.flush_solids()?;
            }
            if std::mem::replace(&mut scissor, draw.style.scissor) != scissor {
                self.clip(scissor);
            }
            match solid {
                Some(solid) => {
                    for (instance, _) in solid.instances(self.fraction) {
                        self.add_solid(solid, instance, false)?;
                    }
                }
                None => self.add_flat(draw, plan)?,
            }
        }
        self.scratch.layers = layers;
        self.scratch.batcher2d.flush(self.device)?;
        self.flush_solids()
    }

    fn add_flat(&mut self, draw: &Draw<'_>, plan: &Plan<'_>) -> Drawn {
        let device = &mut *self.device;
        let batcher2d = &mut self.scratch.batcher2d;
        let style = &draw.style;
        let fraction = self.fraction;
        match draw.shape {
            Shape::Quads(blend, ref range) => {
                batcher2d.begin(device, blend, style.effect)?;
                batcher2d.add_quads(
                    device,
                    &plan.looks,
                    plan.quads[range.clone()].iter().copied(),
                )
            }
            Shape::Command(Command::Triangles {
                texture,
                blend,
                offset,
                vertices,
                indices,
            }) => {
                batcher2d.begin(device, blend, style.effect)?;
                batcher2d.add_triangles(
                    device,
                    TextureKey::of(texture),
                    style,
                    offset.at(fraction),
                    (vertices, indices),
                )
            }
            Shape::Command(Command::Sprites { look, places }) => {
                let look @ Look {
                    outline, texture, ..
                } = Look::at(&look, &device.textures, fraction);
                if device.gl.caps.instancing && style.tint == Color::WHITE {
                    batcher2d.flush(device)?;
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
                batcher2d.begin(device, look.blend, style.effect)?;
                batcher2d.add_quads(
                    device,
                    &[look],
                    places
                        .iter()
                        .map(|place| Quad::at(0, place, style, fraction)),
                )
            }
            Shape::Command(_) => Ok(()),
        }
    }
}
