//! Outlines turned into triangles.

use earcut::Earcut;
use glam::vec2;
use tickreel_protocol::resource::FrameFault;

use super::Vertex2d;

/// The most points in one polygon or path.
const MAX_POINTS: usize = 32_768;
/// How far a sharp corner of a stroke may reach, in half widths.
const MITER_LIMIT: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outline {
    Open,
    Convex,
    Any,
}

#[derive(Default)]
pub(super) struct Tessellator {
    path: Vec<Vertex2d>,
    pub(super) vertices: Vec<Vertex2d>,
    pub(super) indices: Vec<u16>,
    earcut: Earcut<f32>,
}

impl Tessellator {
    pub(super) fn tessellate(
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
            return Err(FrameFault::TooManyPoints(MAX_POINTS));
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
            let a = (segment * 2) as u16;
            let b = ((segment + 1) % count * 2) as u16;
            self.indices.extend([a, a + 1, b, b, a + 1, b + 1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Color;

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
