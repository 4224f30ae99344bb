//! Paints a 2D view, in the order of its strokes.

use tickreel_protocol::Color;
use tickreel_protocol::frame::{Blend, Command, MAX_SHEETS, Sheet, SpriteRecord};
use tickreel_protocol::wire::Items;

use super::order::Solid;
use super::pipeline::{Drawn, Paint, Records, Run};
use super::plan::{Draw, LONG_RUN, Plan, Shape};
use super::quad::{Look, Quad};
use super::records::SheetSet;
use super::strokes::Stroke;
use super::style::Style;
use super::textures::TextureKey;
use super::view_painter::ViewPainter;
use crate::gl::Switch;

/// Sorted sprites are gathered in lots of this many, which stay in the processor's cache.
const GATHERED: usize = 4096;

impl ViewPainter<'_> {
    pub(super) fn paint_canvas(&mut self, plan: &Plan<'_>) -> Drawn {
        self.device.gl.switch(Switch::DepthTest, false);
        self.device.gl.switch(Switch::CullFace, false);
        let mut strokes = std::mem::take(&mut self.scratch.strokes);
        let mut rest = strokes.order(self.draws);
        let mut scissor = None;
        self.clip(scissor);
        while let Some(stroke) = rest.first() {
            let draw = &self.draws[stroke.draw as usize];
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
            let mut done = 1;
            match (solid, &draw.shape) {
                (Some(solid), _) => {
                    for (instance, _) in solid.instances(self.fraction) {
                        self.add_solid(solid, instance, false)?;
                    }
                }
                (_, &Shape::Command(Command::SpriteBatch { blend, .. }))
                    if stroke.sprite().is_some() =>
                {
                    done = self.add_sorted(rest, blend, &draw.style)?;
                }
                _ => self.add_flat(draw, plan)?,
            }
            rest = &rest[done..];
        }
        self.scratch.strokes = strokes;
        self.scratch.batcher2d.flush(self.device)?;
        self.flush_solids()
    }

    /// Gathers single sprites for as long as they can share a batch, and says how many that was.
    fn add_sorted(
        &mut self,
        strokes: &[Stroke],
        blend: Blend,
        style: &Style,
    ) -> Result<usize, super::RenderError> {
        let mut gathered = std::mem::take(&mut self.scratch.gathered);
        gathered.clear();
        let mut held = [Sheet::WHITE; MAX_SHEETS];
        let mut count = 0;
        // Where the sheets of the last stroke's draw are among those held.
        let mut places = [None; MAX_SHEETS];
        let mut last = u32::MAX;
        for stroke in strokes.iter().take(GATHERED) {
            let draw = &self.draws[stroke.draw as usize];
            let Shape::Command(Command::SpriteBatch {
                blend: own,
                sheets,
                sprites,
                ..
            }) = draw.shape
            else {
                break;
            };
            if std::mem::replace(&mut last, stroke.draw) != stroke.draw {
                if own != blend || draw.style != *style {
                    break;
                }
                places = [None; _];
            }
            let Some(sprite) = stroke.sprite().and_then(|index| sprites.at(index)) else {
                break;
            };
            let place = &mut places[usize::from(sprite.sheet).min(MAX_SHEETS - 1)];
            if place.is_none() {
                let sheet = sheets.get(sprite.sheet);
                let at = held[..count]
                    .iter()
                    .position(|it| *it == sheet)
                    .unwrap_or(count);
                if at == MAX_SHEETS {
                    break;
                }
                held[at] = sheet;
                count = count.max(at + 1);
                *place = Some(at as u16);
            }
            let sheet = place.unwrap_or_default();
            gathered.push(SpriteRecord { sheet, ..sprite });
        }
        let sheets = SheetSet::new(held.into_iter().take(count), &self.device.textures);
        self.add_records(blend, style, &sheets, Items::new(&gathered))?;
        let done = gathered.len();
        self.scratch.gathered = gathered;
        Ok(done)
    }

    fn add_records(
        &mut self,
        blend: Blend,
        style: &Style,
        sheets: &SheetSet,
        sprites: Items<'_, SpriteRecord>,
    ) -> Drawn {
        let device = &mut *self.device;
        let batcher2d = &mut self.scratch.batcher2d;
        if sprites.len() >= LONG_RUN && device.gl.caps.instancing && style.tint == Color::WHITE {
            let images = sheets.textures.map(|key| device.textures.image(key));
            let paint = Paint {
                images: &images[..sheets.count],
                mix: blend.into(),
                effect: style.effect,
                upside_down: false,
            };
            if paint.takes_one_call(&device.gl) {
                batcher2d.flush(device)?;
                let records = Records {
                    sheets: &sheets.measures[..sheets.count],
                    sprites,
                    fraction: self.fraction,
                };
                return device
                    .pipeline
                    .draw_records(&mut device.gl, &paint, &records);
            }
        }
        batcher2d.begin(device, blend, style.effect)?;
        batcher2d.add_records(device, sheets, sprites, style, self.fraction)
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
            Shape::Command(Command::SpriteBatch {
                blend,
                sheets,
                sprites,
                ..
            }) => {
                let sheets = SheetSet::new(sheets.0.iter(), &device.textures);
                self.add_records(blend, style, &sheets, sprites)
            }
            Shape::Command(_) => Ok(()),
        }
    }
}
