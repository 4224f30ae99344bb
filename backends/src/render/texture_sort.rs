//! Groups a batch's triangles by texture, for where choosing a texture for each pixel is slow
//! or, as on ES1, impossible.
//!
//! A triangle moves ahead only of triangles that it does not touch, so the picture stays the same.

use glam::Vec2;

use super::pipeline::{FlatVertex, TextureRun};

/// The most cells along each side of the grid that finds overlaps.
const MAX_CELLS: usize = 160;

#[derive(Default)]
pub(super) struct TextureSorter {
    /// For each cell, the last round in which it is drawn on. Round `t` uses slot `t % slots`.
    grid: Vec<u32>,
    rounds: Vec<u32>,
    /// For each round, where its next triangle goes.
    places: Vec<usize>,
    indices: Vec<u16>,
    runs: Vec<TextureRun>,
}

impl TextureSorter {
    /// The indices in their new order, and their runs.
    pub(super) fn group<'a>(
        &'a mut self,
        vertices: &[FlatVertex],
        indices: &'a [u16],
        slots: usize,
    ) -> (&'a [u16], &'a [TextureRun]) {
        self.runs.clear();
        if slots == 1 {
            self.runs.push((0, 0..indices.len()));
            return (indices, &self.runs);
        }
        let triangles = indices.as_chunks::<3>().0;
        self.assign_rounds(vertices, triangles, slots as u32);

        // Sized for the worst case, so that the same number of triangles never needs more memory.
        self.runs.reserve(triangles.len());
        self.places.clear();
        self.places.reserve(triangles.len() * slots);
        self.places.resize(
            self.rounds
                .iter()
                .max()
                .map_or(0, |&last| last as usize + 1),
            0,
        );
        for &round in &self.rounds {
            self.places[round as usize] += 3;
        }
        let mut start = 0;
        for (round, place) in self.places.iter_mut().enumerate() {
            let count = std::mem::replace(place, start);
            if count > 0 {
                self.runs.push((round % slots, start..start + count));
                start += count;
            }
        }
        self.indices.resize(indices.len(), 0);
        for (triangle, &round) in triangles.iter().zip(&self.rounds) {
            let place = &mut self.places[round as usize];
            self.indices[*place..][..3].copy_from_slice(triangle);
            *place += 3;
        }
        (&self.indices, &self.runs)
    }

    /// Gives each triangle the first round of its texture that is no earlier than any under it.
    fn assign_rounds(&mut self, vertices: &[FlatVertex], triangles: &[[u16; 3]], slots: u32) {
        let side = triangles.len().isqrt().clamp(8, MAX_CELLS);
        let positions = vertices.iter().map(|vertex| vertex.position);
        let origin = positions.clone().fold(Vec2::MAX, Vec2::min);
        let scale = side as f32 / (positions.fold(Vec2::MIN, Vec2::max) - origin);
        let cell = |point: Vec2| {
            ((point - origin) * scale)
                .to_array()
                .map(|at| usize::from(at as u8).min(side - 1))
        };
        self.grid.clear();
        self.grid.resize(side * side, 0);
        self.rounds.clear();
        for triangle in triangles {
            let [a, b, c] = triangle.map(|index| &vertices[usize::from(index)]);
            let [left, top] = cell(a.position.min(b.position).min(c.position));
            let [right, bottom] = cell(a.position.max(b.position).max(c.position));
            let rows =
                (top..=bottom).map(|row| row * side + left..row * side + right.max(left) + 1);
            let earliest = rows
                .clone()
                .flat_map(|row| &self.grid[row])
                .copied()
                .max()
                .unwrap_or(0);
            let round = earliest + (a.slot as u32 + slots - earliest % slots) % slots;
            for row in rows {
                self.grid[row].fill(round);
            }
            self.rounds.push(round);
        }
    }
}
