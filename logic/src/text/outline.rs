//! TrueType and OpenType faces, shaped by HarfRust.

use std::sync::{Mutex, PoisonError};

use ab_glyph_rasterizer::{Rasterizer, point};
use glam::{Vec2, vec2};
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use harfrust::font::name::NameId;
use harfrust::{Buffer, Direction, GlyphId, ShapeOptions, ShapePlan, ShaperFont, Tag};
use unicode_script::Script;

use super::glyphs::{Glyphs, Shaped};
use super::raster::Stamp;

pub(super) struct OutlineFace {
    font: harfrust::Font,
    /// Kept between runs, so that shaping allocates nothing.
    scratch: Mutex<Scratch>,
}

struct Scratch {
    buffer: Buffer,
    plans: Vec<((Script, bool), ShapePlan)>,
}

impl OutlineFace {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, &'static str> {
        let font = harfrust::Font::new(bytes.to_vec(), 0)
            .ok_or("at byte 0: not a TrueType or OpenType font")?;
        if font.num_glyphs() == 0
            || font.units_per_em() == 0
            || font.charmap().unicodes().next().is_none()
        {
            return Err("the font maps no characters to glyphs: is it cut short?");
        }
        if font.outline_glyphs().get(GlyphId::new(0)).is_none() {
            return Err("the font has no outlines: is it cut short?");
        }
        let mut buffer = Buffer::new();
        buffer.reserve(256);
        Ok(Self {
            font,
            scratch: Mutex::new(Scratch {
                buffer,
                plans: Vec::new(),
            }),
        })
    }

    pub(super) fn family(&self) -> String {
        let name = self
            .font
            .names()
            .get(NameId::FAMILY_NAME)
            .and_then(|name| name.english_or_first());
        name.map_or_else(|| "unnamed".into(), |name| name.name().to_string())
    }

    fn em(&self) -> f32 {
        self.font.units_per_em().into()
    }

    /// Each piece of a glyph as a cubic curve, in pixels with y downwards.
    fn curves(&self, glyph: u32, size: f32, shift: f32) -> Option<Vec<[Vec2; 4]>> {
        let mut path: Vec<PathElement> = Vec::new();
        let outline = self.font.outline_glyphs().get(GlyphId::new(glyph))?;
        outline
            .draw(&DrawOptions::new(), DrawMemory::Scratch, &mut path)
            .ok()?;
        let place = |x, y: f32| vec2(x, -y) * (size / self.em()) + vec2(shift, 0.0);
        let mut start = Vec2::ZERO;
        let mut pen = Vec2::ZERO;
        let mut curves = Vec::new();
        for element in path {
            let curve = match element {
                PathElement::MoveTo { x, y } => {
                    start = place(x, y);
                    pen = start;
                    continue;
                }
                PathElement::LineTo { x, y } => [pen, pen, place(x, y), place(x, y)],
                PathElement::QuadTo { cx0, cy0, x, y } => {
                    let pull = place(cx0, cy0);
                    let end = place(x, y);
                    [
                        pen,
                        pen.lerp(pull, 2.0 / 3.0),
                        end.lerp(pull, 2.0 / 3.0),
                        end,
                    ]
                }
                PathElement::CurveTo {
                    cx0,
                    cy0,
                    cx1,
                    cy1,
                    x,
                    y,
                } => [pen, place(cx0, cy0), place(cx1, cy1), place(x, y)],
                PathElement::Close => [pen, pen, start, start],
            };
            pen = curve[3];
            curves.push(curve);
        }
        Some(curves)
    }
}

impl Glyphs for OutlineFace {
    fn glyph(&self, character: char) -> Option<u32> {
        self.font
            .charmap()
            .map_unicode(character)
            .map(GlyphId::to_u32)
            .filter(|&id| id != 0)
    }

    fn characters(&self) -> Vec<char> {
        let mapped = self
            .font
            .charmap()
            .unicodes()
            .take(0x11_0000)
            .filter(|(_, id)| id.to_u32() != 0);
        mapped
            .filter_map(|(code, _)| char::from_u32(code))
            .collect()
    }

    fn extent(&self) -> (f32, f32) {
        self.font.metrics().h_line().map_or((1.0, 0.25), |line| {
            let [above, below, gap] = [line.ascender, line.descender, line.line_gap]
                .map(|it| it.to_f64() as f32 / self.em());
            (above + gap / 2.0, below.abs() + gap / 2.0)
        })
    }

    fn native_size(&self) -> Option<f32> {
        None
    }

    fn shape(&self, run: &str, script: Script, rtl: bool, emit: &mut dyn FnMut(Shaped)) {
        let Scratch { buffer, plans } =
            &mut *self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let direction = if rtl {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let tag = Tag::new_checked(script.short_name().as_bytes()).ok();
        let tag = tag.and_then(harfrust::Script::from_iso15924_tag);
        let plan = plans
            .iter()
            .position(|(key, _)| *key == (script, rtl))
            .unwrap_or_else(|| {
                plans.push((
                    (script, rtl),
                    ShapePlan::new(&self.font, direction, tag, None, &[]),
                ));
                plans.len() - 1
            });
        buffer.clear();
        buffer.push_str(run);
        buffer.set_direction(direction);
        buffer.set_script(tag);
        let options = ShapeOptions::new().plan(Some(&plans[plan].1));
        if harfrust::shape(&ShaperFont::new(&self.font), buffer, options).is_err() {
            return;
        }
        if rtl {
            buffer.reverse();
        }
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            emit(Shaped {
                id: info.glyph_id,
                cluster: info.cluster,
                advance: place.x_advance as f32 / self.em(),
                offset: vec2(place.x_offset as f32, -(place.y_offset as f32)) / self.em(),
            });
        }
    }

    fn paint(&self, glyph: u32, size: f32, shift: f32) -> Option<Stamp> {
        let curves = self.curves(glyph, size, shift)?;
        let points = || curves.iter().flatten().copied();
        // The rasteriser carries coverage from each row's end to the next, so it gets a spare column.
        let mut stamp = Stamp::covering(
            points().reduce(Vec2::min)? - Vec2::X * 0.01,
            points().reduce(Vec2::max)? + Vec2::X,
        )?;
        let size = stamp.image.size();
        let corner = stamp.corner.as_vec2();
        let mut raster = Rasterizer::new(size.x as usize, size.y as usize);
        for curve in curves {
            let [a, b, c, d] = curve.map(|it| point(it.x - corner.x, it.y - corner.y));
            if curve[0] == curve[1] && curve[2] == curve[3] {
                raster.draw_line(a, d);
            } else {
                raster.draw_cubic(a, b, c, d);
            }
        }
        let pixels = stamp.image.pixels_mut();
        raster.for_each_pixel(|index, cover| {
            // Blending is not gamma-aware, which would thin light letters on a dark ground.
            let cover = cover.min(1.0);
            pixels[index].a = ((cover + cover * (1.0 - cover) * 0.4) * 255.0).round() as u8;
        });
        Some(stamp)
    }
}
