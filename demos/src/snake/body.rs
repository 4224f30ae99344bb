//! The snake itself: the cells that it lies on, and how it looks gliding between them.

use std::collections::VecDeque;

use tickreel::camera::Wrapping;
use tickreel::prelude::*;

use super::levels::CELL;

/// Circles drawn for each cell of its length.
const BEADS: usize = 4;

#[derive(Debug)]
pub(super) struct Body {
    /// Head first, with the cell that the tail is leaving last. They run on past the map's edges.
    cells: VecDeque<IVec2>,
    /// How far the head is from the second cell to the first.
    stride: Smooth<f32>,
    growth: u32,
}

impl Body {
    pub(super) fn new(head: IVec2) -> Self {
        let mut cells = VecDeque::with_capacity(128);
        cells.extend((0..4).map(|back| head - IVec2::X * back));
        Self {
            cells,
            stride: Smooth::new(1.0),
            growth: 0,
        }
    }

    pub(super) fn head(&self) -> IVec2 {
        self.cells[0]
    }

    pub(super) fn heading(&self) -> IVec2 {
        self.cells[0] - self.cells[1]
    }

    /// The cells that will still be taken after the next step.
    pub(super) fn taken(&self) -> impl Iterator<Item = IVec2> {
        self.cells
            .iter()
            .copied()
            .take(self.cells.len() - if self.growth > 0 { 1 } else { 2 })
    }

    /// Moves on by `cells`, and returns whether the head has reached its cell and needs another.
    pub(super) fn glide(&mut self, tick: Tick, cells: f32) -> bool {
        self.stride.set(tick, self.stride.get() + cells);
        self.stride.get() > 1.0
    }

    pub(super) fn step(&mut self, to: IVec2) {
        self.stride.shift(|stride| stride - 1.0);
        self.cells.push_front(to);
        match self.growth.checked_sub(1) {
            Some(rest) => self.growth = rest,
            None => _ = self.cells.pop_back(),
        }
    }

    pub(super) fn grow(&mut self, cells: u32) {
        self.growth += cells;
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, disc: Texture, wrapping: Wrapping) {
        let beads = (self.cells.len() - 2) * BEADS;
        let mut dot = |at: Smooth<Vec2>, size: f32, color: Color| {
            for copy in wrapping.copies(
                Rect::centered(at.get(), Vec2::splat(size + 8.0)),
                canvas.visible(),
            ) {
                canvas.sprite(
                    Sprite::new(disc).size(Vec2::splat(size)).tint(color),
                    at.map(|at| at + copy),
                );
            }
        };
        let size = |bead: usize| {
            if bead == 0 {
                19.0
            } else {
                16.0_f32.min(7.0 + (beads - bead) as f32 * 1.2)
            }
        };
        for bead in 0..=beads {
            dot(
                self.point(bead).map(|at| at + vec2(0.0, 1.0)),
                size(bead) + 3.0,
                Color::hex(0x16306b),
            );
        }
        for bead in (0..=beads).rev() {
            dot(
                self.point(bead),
                size(bead),
                Color::hex(if bead / 3 % 2 == 0 {
                    0x4d8dff
                } else {
                    0x7db4ff
                }),
            );
        }
        let ahead = self.heading().as_vec2();
        for side in [ahead.perp(), -ahead.perp()] {
            dot(
                self.point(0).map(|at| at + ahead * 2.0 + side * 4.5),
                8.0,
                Color::WHITE,
            );
            dot(
                self.point(0).map(|at| at + ahead * 3.5 + side * 4.5),
                4.0,
                Color::hex(0x101830),
            );
        }
    }

    fn point(&self, bead: usize) -> Smooth<Vec2> {
        let center =
            |index: usize| (self.cells[index.min(self.cells.len() - 1)].as_vec2() + 0.5) * CELL;
        self.stride.map(|stride| {
            let back = (1.0 - stride + bead as f32 / BEADS as f32).max(0.0);
            center(back as usize).lerp(center(back as usize + 1), back.fract())
        })
    }
}
