//! Glyphs, boxes and images gathered into as few draws as their textures allow.

use glam::{Vec2, vec2};
use tickreel_protocol::{Rect, Texture};

use super::Text;
use super::atlas::{Atlas, AtlasKey, RETAINED, Slot};
use super::font::Face;
use super::layout::{BLANK, MISSING};
use super::raster::Stamp;
use super::sizes::Sizes;
use crate::Smooth;
use crate::draw::{Blend, Canvas, Color, Vertex2d};

/// Larger glyphs are painted at this many pixels to the em, and stretched.
const MAX_GLYPH_SIZE: f32 = 384.0;
const MAX_BORDER: f32 = 24.0;
const MAX_RADIUS: f32 = 256.0;
/// Below this size a glyph is painted at [`PHASES`] places within a pixel, to keep spacing even.
const SMALL: f32 = 32.0;
const PHASES: u8 = 3;
const BATCH_QUADS: usize = 4096;

/// What the frame keeps for brushes.
struct Ink {
    atlas: Atlas,
    sizes: Sizes,
    vertices: Vec<Vertex2d>,
    indices: Vec<u16>,
}

impl Default for Ink {
    fn default() -> Self {
        let quads = (0..BATCH_QUADS as u16)
            .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner));
        Self {
            atlas: Atlas::default(),
            sizes: Sizes::default(),
            vertices: Vec::with_capacity(BATCH_QUADS * 4),
            indices: quads.collect(),
        }
    }
}

impl Brush<'_, '_> {
    /// Lends a brush whose work is moved by `offset`.
    pub fn paint(
        canvas: &mut Canvas<'_>,
        offset: Smooth<Vec2>,
        work: impl FnOnce(&mut Brush<'_, '_>),
    ) {
        canvas.with_cache(|ink: &mut Ink, canvas| {
            let scale = canvas.pixel_scale().max(1e-6);
            let offset = offset.map(|at| (at * scale).round() / scale);
            let mut brush = Brush {
                ink,
                canvas,
                scale,
                offset,
                texture: None,
                clip: None,
                opacity: 1.0,
            };
            work(&mut brush);
            brush.flush();
        });
    }
}

/// Paints on whole pixels. It clips by cutting quads, which unlike a scissor costs no draw call.
pub struct Brush<'a, 'f> {
    ink: &'a mut Ink,
    canvas: &'a mut Canvas<'f>,
    scale: f32,
    offset: Smooth<Vec2>,
    texture: Option<Texture>,
    /// Nothing is painted outside this.
    pub clip: Option<Rect>,
    /// Fades all that is painted.
    pub opacity: f32,
}

impl<'f> Brush<'_, 'f> {
    /// The canvas, for draws that go above all so far.
    pub fn canvas(&mut self) -> &mut Canvas<'f> {
        self.flush();
        self.canvas
    }

    /// Stretches a texture over a box.
    pub fn image(&mut self, texture: Texture, area: Rect, tint: Color) {
        self.quad(texture, self.pixels(area), Rect::UNIT, tint);
    }

    /// Fills a box with rounded corners.
    pub fn fill(&mut self, area: Rect, radius: f32, color: Color) {
        self.stroke(area, radius, 0.0, color);
    }

    /// Draws a box's rim, `width` thick; with no width, fills it.
    pub fn stroke(&mut self, area: Rect, radius: f32, width: f32, color: Color) {
        let area = self.pixels(area);
        let stroke = (width * self.scale).ceil();
        let radius = (radius * self.scale)
            .max(stroke)
            .min(area.size().min_element() / 2.0)
            .min(MAX_RADIUS)
            .floor();
        if color.a == 0 || radius < 0.0 {
            return;
        }
        let key = AtlasKey::Disc {
            radius: radius as u32,
            stroke: stroke as u32,
        };
        let Some(Slot { texture, uv, .. }) =
            self.slot(key, || Some(Stamp::disc(radius as u32, stroke as u32)))
        else {
            return;
        };
        let corner = uv.size() * radius / (radius * 2.0 + 2.0);
        let middle = uv.center();
        let edges = [area.min, area.min + radius, area.max - radius, area.max];
        let texels = [
            (uv.min, uv.min + corner),
            (middle, middle),
            (uv.max - corner, uv.max),
        ];
        for (x, y) in (0..9)
            .map(|part| (part % 3, part / 3))
            .filter(|&part| stroke == 0.0 || part != (1, 1))
        {
            let part = Rect {
                min: vec2(edges[x].x, edges[y].y),
                max: vec2(edges[x + 1].x, edges[y + 1].y),
            };
            let uv = Rect {
                min: vec2(texels[x].0.x, texels[y].0.y),
                max: vec2(texels[x].1.x, texels[y].1.y),
            };
            self.quad(texture, part, uv, color);
        }
    }

    /// Draws a text from its top left, `zoom` times its size, in its own colour or another.
    pub fn text(&mut self, text: &Text, corner: Vec2, zoom: f32, color: Option<Color>) {
        let setting = &text.style.setting;
        let (border, border_color) = text.style.outline;
        let origin = (corner * self.scale).round();
        let zoom = zoom * self.scale;
        let mut stretch = (setting.size * zoom / MAX_GLYPH_SIZE).max(1.0);
        let exact = (setting.size * zoom / stretch * 4.0).round() as u16;
        let tick = self.canvas.tick();
        let is_fixed = tick == RETAINED || exact == 0 || self.canvas.resources().as_first_release;
        let size = if is_fixed {
            exact
        } else {
            self.ink.sizes.painted(exact, tick)
        };
        if size != exact {
            stretch = setting.size * zoom * 4.0 / f32::from(size);
        }
        let border = ((border * zoom / stretch).min(MAX_BORDER) * 4.0).ceil() as u8;
        for border in [border, 0]
            .into_iter()
            .skip(usize::from(border == 0))
            .filter(|_| size > 0)
        {
            for glyph in text.layout.glyphs.iter().filter(|glyph| glyph.id != BLANK) {
                let face = &setting.font.faces()[glyph.face];
                let phases = if f32::from(size) < SMALL * 4.0
                    && size == exact
                    && face.native_size().is_none()
                {
                    PHASES
                } else {
                    1
                };
                let pen = (glyph.pen + glyph.offset) * zoom;
                let steps = (pen.x * f32::from(phases)).round() as i32;
                let key = |id, phase| AtlasKey::Glyph {
                    face: face.id,
                    id,
                    size,
                    border,
                    phase,
                };
                let paint = |id, phase| {
                    move || stamp(face, id, size, border, f32::from(phase) / f32::from(phases))
                };
                let phase = steps.rem_euclid(phases.into()) as u8;
                if !self.ink.atlas.holds(key(glyph.id, phase)) {
                    // A number that changes, and the letters that it pushes along, must find theirs ready.
                    let numeric = text
                        .as_str()
                        .as_bytes()
                        .get(glyph.bytes.start)
                        .is_some_and(u8::is_ascii_digit);
                    for id in ('0'..='9')
                        .filter(|_| numeric)
                        .filter_map(|digit| face.glyph(digit))
                        .chain([glyph.id])
                    {
                        for phase in 0..phases {
                            _ = self.slot(key(id, phase), paint(id, phase));
                        }
                    }
                }
                let Some(Slot { texture, uv, quad }) =
                    self.slot(key(glyph.id, phase), paint(glyph.id, phase))
                else {
                    continue;
                };
                let color = if border > 0 {
                    border_color
                } else {
                    text.spans
                        .at(glyph.bytes.start)
                        .or(color)
                        .unwrap_or(text.style.color)
                };
                let pen = origin + vec2(steps.div_euclid(phases.into()) as f32, pen.y.round());
                self.quad(
                    texture,
                    Rect::at(pen + quad.min * stretch, quad.size() * stretch),
                    uv,
                    color,
                );
            }
        }
    }

    fn slot(&mut self, key: AtlasKey, paint: impl FnOnce() -> Option<Stamp>) -> Option<Slot> {
        self.ink
            .atlas
            .get(key, self.canvas.tick(), self.canvas.resources(), paint)
    }

    fn pixels(&self, area: Rect) -> Rect {
        Rect {
            min: (area.min * self.scale).round(),
            max: (area.max * self.scale).round(),
        }
    }

    /// `area` is in pixels.
    fn quad(&mut self, texture: Texture, area: Rect, uv: Rect, color: Color) {
        let shown = self
            .clip
            .map_or(area, |clip| area.intersection(self.pixels(clip)));
        if shown.size().min_element() <= 0.0 {
            return;
        }
        if self.texture != Some(texture) || self.ink.vertices.len() == BATCH_QUADS * 4 {
            self.flush();
            self.texture = Some(texture);
        }
        let color = color.faded(self.opacity);
        self.ink
            .vertices
            .extend(shown.corners().map(|corner| Vertex2d {
                position: corner / self.scale,
                uv: uv.min + uv.size() * (corner - area.min) / area.size(),
                color,
            }));
    }

    fn flush(&mut self) {
        let Ink {
            vertices, indices, ..
        } = &mut *self.ink;
        if !vertices.is_empty() {
            self.canvas.triangles(
                self.texture,
                Blend::Alpha,
                vertices,
                &indices[..vertices.len() / 4 * 6],
                self.offset,
            );
            vertices.clear();
        }
    }
}

fn stamp(face: &Face, id: u32, size: u16, border: u8, shift: f32) -> Option<Stamp> {
    let size = f32::from(size) / 4.0;
    let plain = if id == MISSING {
        Stamp::missing(size)
    } else {
        face.paint(id, size, shift)
    }?;
    Some(if border == 0 {
        plain
    } else {
        plain.fattened(f32::from(border) / 4.0)
    })
}
