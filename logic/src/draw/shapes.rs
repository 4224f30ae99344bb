//! Lines, circles, rectangles and polygons on a canvas.

use glam::Vec2;
use tickreel_protocol::Rect;

use super::tessellator::{Outline, Tessellator};
use super::{Blend, Canvas, Color, Sprite, Vertex2d};
use crate::Smooth;
use crate::math::{PI, TAU};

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
        let paint = paint.into();
        let sides = self.sides(radii.abs().max_element());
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
