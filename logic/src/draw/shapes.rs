//! Lines, circles, rectangles and polygons on a canvas.

use earcut::Earcut;
use glam::{Vec2, vec2};
use tickreel_protocol::Rect;
use tickreel_protocol::frame::FrameFault;
use tickreel_protocol::resource::ResourceError;

use super::{Blend, Canvas, Color, Sprite, Vertex2d};
use crate::Smooth;
use crate::math::{PI, TAU};

/// The most points in one polygon or path.
const MAX_POINTS: usize = 32_768;
/// How far a sharp corner of a stroke may reach, in half widths.
const MITER_LIMIT: f32 = 4.0;

/// How a shape is coloured in. A [`Color`] converts to a fill.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Paint {
    color: Color,
    width: Option<f32>,
    blend: Blend,
    offset: Smooth<Vec2>,
}

impl Paint {
    /// The whole inside.
    pub fn fill(color: Color) -> Self {
        Self {
            color,
            width: None,
            blend: Blend::Alpha,
            offset: Vec2::ZERO.into(),
        }
    }

    /// A line along the edge, half inside and half out.
    pub fn stroke(color: Color, width: f32) -> Self {
        Self {
            width: Some(width),
            ..Self::fill(color)
        }
    }

    /// How it mixes with what is behind.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Moves the shape, smoothly if `offset` is a [`Smooth`].
    pub fn offset(self, offset: impl Into<Smooth<Vec2>>) -> Self {
        Self {
            offset: offset.into(),
            ..self
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::fill(color)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Outline {
    Open,
    Convex,
    Any,
}

#[derive(Default)]
struct Tessellator {
    path: Vec<Vertex2d>,
    vertices: Vec<Vertex2d>,
    indices: Vec<u16>,
    earcut: Earcut<f32>,
}

impl Canvas<'_> {
    /// Draws a rectangle.
    pub fn rect(&mut self, rect: Rect, paint: impl Into<Paint>) {
        match paint.into() {
            Paint {
                color,
                width: None,
                blend,
                offset,
            } => {
                let sprite = Sprite::solid(color)
                    .size(rect.size())
                    .pivot(Vec2::ZERO)
                    .blend(blend);
                self.sprite(sprite, offset.map(|offset| rect.min + offset));
            }
            stroke => self.shape(white(rect.corners()), Outline::Convex, stroke),
        }
    }

    /// Draws a rectangle with rounded corners.
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, paint: impl Into<Paint>) {
        let radius = radius.min(rect.size().min_element() * 0.5).max(0.0);
        let steps = self.sides(radius) / 4;
        let arcs = rect
            .grown(-radius)
            .corners()
            .into_iter()
            .zip(2u8..)
            .flat_map(|(center, quarter)| {
                let angle =
                    move |step| (f32::from(quarter) + step as f32 / steps as f32) * PI / 2.0;
                (0..=steps).map(move |step| center + Vec2::from_angle(angle(step)) * radius)
            });
        self.shape(white(arcs), Outline::Convex, paint.into());
    }

    /// Draws a circle.
    pub fn circle(
        &mut self,
        center: impl Into<Smooth<Vec2>>,
        radius: f32,
        paint: impl Into<Paint>,
    ) {
        self.ellipse(center, Vec2::splat(radius), paint);
    }

    /// Draws an upright ellipse.
    pub fn ellipse(
        &mut self,
        center: impl Into<Smooth<Vec2>>,
        radii: Vec2,
        paint: impl Into<Paint>,
    ) {
        let (paint, sides) = (paint.into(), self.sides(radii.abs().max_element()));
        let points =
            (0..sides).map(|step| Vec2::from_angle(step as f32 * TAU / sides as f32) * radii);
        let offset = center
            .into()
            .zip(paint.offset)
            .map(|(center, offset)| center + offset);
        self.shape(white(points), Outline::Convex, paint.offset(offset));
    }

    /// Draws a straight line with square ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.path([from, to], Paint::stroke(color, width));
    }

    /// Draws a line through up to 32,768 points. A fill is taken as a stroke one unit wide.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, paint: impl Into<Paint>) {
        let paint = paint.into();
        self.shape(
            white(points),
            Outline::Open,
            Paint {
                width: paint.width.or(Some(1.0)),
                ..paint
            },
        );
    }

    /// Draws a polygon of up to 32,768 corners, which may be concave and wind either way.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, paint: impl Into<Paint>) {
        self.shape(white(points), Outline::Any, paint.into());
    }

    /// Draws a polygon whose colour runs from corner to corner. The paint's colour tints it.
    pub fn shaded_polygon(
        &mut self,
        corners: impl IntoIterator<Item = (Vec2, Color)>,
        paint: impl Into<Paint>,
    ) {
        self.shape(corners, Outline::Any, paint.into());
    }

    /// Enough sides, in fours, for a circle to stray under a quarter of a pixel.
    fn sides(&self, radius: f32) -> usize {
        ((PI * (2.0 * radius * self.pixel_scale()).sqrt()) as usize)
            .clamp(8, 256)
            .next_multiple_of(4)
    }

    fn shape(
        &mut self,
        corners: impl IntoIterator<Item = (Vec2, Color)>,
        outline: Outline,
        paint: Paint,
    ) {
        self.with_cache(|shape: &mut Tessellator, canvas| {
            let corners = corners
                .into_iter()
                .map(|(at, color)| Vertex2d::colored(at, color * paint.color));
            match shape.tessellate(corners, outline, paint.width) {
                Ok(()) if shape.indices.is_empty() => {}
                Ok(()) => canvas.triangles(
                    None,
                    paint.blend,
                    &shape.vertices,
                    &shape.indices,
                    paint.offset,
                ),
                Err(fault) => canvas.refuse(fault),
            }
        });
    }
}

fn white(points: impl IntoIterator<Item = Vec2>) -> impl Iterator<Item = (Vec2, Color)> {
    points.into_iter().map(|point| (point, Color::WHITE))
}

impl Tessellator {
    fn tessellate(
        &mut self,
        corners: impl Iterator<Item = Vertex2d>,
        outline: Outline,
        width: Option<f32>,
    ) -> Result<(), FrameFault> {
        self.path.clear();
        self.vertices.clear();
        self.indices.clear();
        self.path.extend(corners.take(MAX_POINTS + 1));
        if self.path.len() > MAX_POINTS {
            return Err(ResourceError::IndexOutside {
                index: MAX_POINTS as u32,
                vertices: MAX_POINTS,
            }
            .into());
        }
        if !self.path.iter().all(|corner| corner.position.is_finite()) {
            return Err(FrameFault::NotFinite);
        }
        self.path
            .dedup_by(|a, b| a.position.abs_diff_eq(b.position, 1e-4));
        if let [first, .., last] = self.path[..]
            && outline != Outline::Open
            && first.position.abs_diff_eq(last.position, 1e-4)
        {
            self.path.pop();
        }
        match width {
            Some(width) => self.stroke(width * 0.5, outline != Outline::Open),
            None => self.fill(outline == Outline::Convex),
        }
        Ok(())
    }

    fn fill(&mut self, convex: bool) {
        self.vertices.extend_from_slice(&self.path);
        if convex {
            self.indices
                .extend((2..self.path.len() as u16).flat_map(|corner| [0, corner - 1, corner]));
        } else {
            self.earcut.earcut(
                self.path.iter().map(|corner| corner.position.to_array()),
                &[],
                &mut self.indices,
            );
        }
    }

    fn stroke(&mut self, half: f32, closed: bool) {
        let count = self.path.len();
        if count < 2 {
            return;
        }
        let segments = if closed { count } else { count - 1 };
        let side = |segment: usize| {
            (self.path[(segment + 1) % count].position - self.path[segment].position)
                .normalize_or(vec2(1.0, 0.0))
                .perp()
        };
        for (index, corner) in self.path.iter().enumerate() {
            let into = side(if closed {
                (index + count - 1) % count
            } else {
                index.saturating_sub(1)
            });
            let out = side(index.min(segments - 1));
            let middle = (into + out).normalize_or(out);
            let reach = middle * half / middle.dot(out).max(1.0 / MITER_LIMIT);
            self.vertices.extend(
                [reach, -reach]
                    .map(|reach| Vertex2d::colored(corner.position + reach, corner.color)),
            );
        }
        for segment in 0..segments {
            let (a, b) = ((segment * 2) as u16, ((segment + 1) % count * 2) as u16);
            self.indices.extend([a, a + 1, b, b, a + 1, b + 1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(points: &[(f32, f32)], outline: Outline, width: Option<f32>) -> f32 {
        let mut shape = Tessellator::default();
        let corners = points
            .iter()
            .map(|&point| Vertex2d::colored(point.into(), Color::WHITE));
        shape.tessellate(corners, outline, width).unwrap();
        let at = |index: u16| shape.vertices[usize::from(index)].position;
        shape
            .indices
            .chunks(3)
            .map(|t| (at(t[1]) - at(t[0])).perp_dot(at(t[2]) - at(t[0])).abs() / 2.0)
            .sum()
    }

    #[test]
    fn a_concave_polygon_covers_its_own_area_only() {
        let notched = [(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (2.0, 1.0), (0.0, 4.0)];
        assert_eq!(area(&notched, Outline::Any, None), 10.0);
    }

    #[test]
    fn strokes_meet_at_corners_without_gap_or_overlap() {
        let square = [
            (0.0, 0.0),
            (10.0, 0.0),
            (10.0, 10.0),
            (0.0, 10.0),
            (0.0, 0.0),
        ];
        assert!((area(&square, Outline::Any, Some(2.0)) - (144.0 - 64.0)).abs() < 1e-3);
        assert!((area(&square[..3], Outline::Open, Some(2.0)) - 40.0).abs() < 1e-3);
        assert_eq!(
            area(&[(1.0, 1.0), (1.0, 1.0)], Outline::Open, Some(2.0)),
            0.0
        );
    }
}
