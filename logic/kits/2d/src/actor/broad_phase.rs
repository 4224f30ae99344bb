//! Finding the boxes near a box without trying them all: grids that are rebuilt in each tick.
//!
//! Boxes that are too large for one grid go to the next, which suits them. Each is a torus of about as many cells as there are boxes. Far parts of the world share
//! cells, which costs only a few false candidates, and neighbours stay neighbours in memory.

use tickreel_logic::Mask;
use tickreel_logic::math::{IVec2, Rect, Vec2, ivec2};

use crate::camera::Wrapping;

/// A box over more cells than this is too large for a grid.
const MAX_CELLS: f32 = 64.0;
/// The last is a single cell, which holds whatever is left.
const GRIDS: usize = 6;

/// An actor that can be hit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) actor: u32,
    pub(super) mask: Mask,
    /// Its hit box at the end of the tick, and how far it moved to get there.
    pub(super) area: Rect,
    pub(super) moved: Vec2,
}

impl Target {
    #[inline]
    pub(super) fn swept(&self) -> Rect {
        self.area.union(self.area.moved(-self.moved))
    }
}

#[derive(Clone, Debug)]
pub(super) struct BroadPhase {
    /// From the finest to the coarsest.
    grids: [Grid; GRIDS],
    /// One actor's hits, with the moment of each.
    pub(super) found: Vec<(f32, u32)>,
}

#[derive(Clone, Debug)]
struct Grid {
    targets: Vec<Target>,
    /// Where each cell's run of `entries` ends.
    ends: Vec<u32>,
    entries: Vec<u32>,
    lattice: Lattice,
}

#[derive(Clone, Copy, Debug)]
struct Lattice {
    cells_per_unit: Vec2,
    size: IVec2,
}

impl BroadPhase {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self {
            grids: std::array::from_fn(|level| {
                Grid::with_capacity(if level == 0 { capacity } else { 64 })
            }),
            found: Vec::with_capacity(256),
        }
    }

    pub(super) fn rebuild(&mut self, targets: impl Iterator<Item = Target>, wrapping: Wrapping) {
        for grid in &mut self.grids {
            grid.targets.clear();
        }
        let finite = targets.filter(|target| target.swept().size().is_finite());
        self.grids[0].targets.extend(finite);
        let mut grids = &mut self.grids[..];
        while let [grid, coarser @ ..] = grids {
            if let Some(next) = coarser.first_mut() {
                let lattice = Lattice::suiting(&grid.targets, wrapping);
                let is_large = |target: &mut Target| {
                    lattice.cover(target.swept()).1.as_vec2().element_product() > MAX_CELLS
                };
                next.targets.extend(grid.targets.extract_if(.., is_large));
                grid.lattice = lattice;
            }
            grid.fill();
            grids = coarser;
        }
    }

    /// Fills `found` with the targets near `area` for which `test` gives a moment, earliest first.
    #[inline]
    pub(super) fn query(&mut self, area: Rect, test: impl Fn(&Target) -> Option<f32>) {
        self.found.clear();
        for grid in self.grids.iter().filter(|grid| !grid.targets.is_empty()) {
            grid.lattice.visit(area, |cell| {
                let start = cell.checked_sub(1).map_or(0, |before| grid.ends[before]);
                for &index in &grid.entries[start as usize..grid.ends[cell] as usize] {
                    let target = &grid.targets[index as usize];
                    self.found
                        .extend(test(target).map(|moment| (moment, target.actor)));
                }
            });
        }
        if self.found.len() > 1 {
            self.found
                .sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            self.found.dedup();
        }
    }
}

impl Grid {
    fn with_capacity(capacity: usize) -> Self {
        Self {
            targets: Vec::with_capacity(capacity),
            ends: Vec::with_capacity(capacity * 4 + 16),
            entries: Vec::with_capacity(capacity * 4),
            lattice: Lattice {
                cells_per_unit: Vec2::ZERO,
                size: IVec2::ONE,
            },
        }
    }

    /// A counting sort: count each cell's boxes, sum the counts, then deal the boxes out.
    fn fill(&mut self) {
        let lattice = self.lattice;
        self.ends.clear();
        self.ends
            .resize(lattice.size.element_product() as usize + 1, 0);
        for target in &self.targets {
            lattice.visit(target.swept(), |cell| self.ends[cell + 1] += 1);
        }
        let total = self.ends.iter_mut().fold(0, |sum, count| {
            *count += sum;
            *count
        });
        self.entries.resize(total as usize, 0);
        for (target, index) in self.targets.iter().zip(0..) {
            lattice.visit(target.swept(), |cell| {
                self.entries[self.ends[cell] as usize] = index;
                self.ends[cell] += 1;
            });
        }
    }
}

impl Lattice {
    fn suiting(targets: &[Target], wrapping: Wrapping) -> Self {
        let count = targets.len().max(1) as f32;
        // The mean of the exponents, so that a few huge boxes do not make every cell huge.
        let exponents = targets
            .iter()
            .map(|target| u64::from(target.swept().size().max_element().max(1e-3).to_bits()));
        let typical =
            f32::from_bits((exponents.sum::<u64>() / targets.len().max(1) as u64) as u32).max(1e-3);
        let spread = targets
            .iter()
            .map(|target| target.area)
            .reduce(Rect::union)
            .unwrap_or_default()
            .size();
        let wraps = wrapping.period().cmpgt(Vec2::ZERO);
        let wanted = (Vec2::select(wraps, wrapping.period(), spread) / (typical * 2.5))
            .clamp(Vec2::ONE, Vec2::splat(count * 2.0));
        let size = (wanted * (count * 2.0 / wanted.element_product()).sqrt().min(1.0)).ceil();
        // Along an axis that wraps, the torus is the world's own.
        Self {
            cells_per_unit: Vec2::select(
                wraps,
                size / wrapping.period(),
                Vec2::splat(1.0 / (typical * 2.5)),
            ),
            size: size.as_ivec2(),
        }
    }

    /// The first cell under `area`, and how many there are along each axis.
    #[inline]
    fn cover(self, area: Rect) -> (IVec2, IVec2) {
        let first = floor(area.min * self.cells_per_unit);
        let last = floor(area.max * self.cells_per_unit);
        let span = last
            .saturating_sub(first)
            .saturating_add(IVec2::ONE)
            .clamp(IVec2::ONE, self.size);
        (first, span)
    }

    /// Calls `visit` with each cell under `area`.
    #[inline]
    fn visit(self, area: Rect, mut visit: impl FnMut(usize)) {
        let (first, span) = self.cover(area);
        let first = first.rem_euclid(self.size);
        let around = |at: i32, size: i32| if at >= size { at - size } else { at };
        for row in first.y..first.y + span.y {
            for column in first.x..first.x + span.x {
                visit(
                    (around(row, self.size.y) * self.size.x + around(column, self.size.x)) as usize,
                );
            }
        }
    }
}

/// Rounding down without a call, which `floor` is on processors that lack an instruction for it.
#[inline]
fn floor(point: Vec2) -> IVec2 {
    let down = |value: f32| (value as i32).saturating_sub(i32::from((value as i32) as f32 > value));
    ivec2(down(point.x), down(point.y))
}
