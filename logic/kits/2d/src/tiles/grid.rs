//! Where cells lie in the world.

use tickreel_logic::math::{IVec2, Rect, UVec2, Vec2, ivec2, vec2};

/// The farthest that a cell may be from (0, 0) along either axis.
pub(super) const REACH: i32 = 1 << 24;

/// Which rows or columns of a staggered or hexagonal map are pushed along by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    /// Whether columns are pushed down, rather than rows to the right.
    pub columns: bool,
    /// Whether the even ones are pushed, rather than the odd.
    pub even: bool,
}

/// How cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows.
    Orthogonal,
    /// Diamonds in a diamond, with x running down to the right and y down to the left.
    Isometric,
    /// Diamonds in a rectangle.
    Staggered(Stagger),
    /// Hexagons, and the length of their two sides that run along the stagger.
    Hexagonal(Stagger, u32),
}

/// A map's lattice, with the same coordinates as in Tiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(super) orientation: Orientation,
    cell: UVec2,
    size: UVec2,
}

impl Grid {
    /// `size` cells, each in a box of `cell` units.
    pub fn new(orientation: Orientation, cell: UVec2, size: UVec2) -> Self {
        Self {
            orientation,
            cell: cell.max(UVec2::ONE),
            size: size.min(UVec2::splat(REACH as u32)),
        }
    }

    /// How cells are laid out.
    pub fn orientation(self) -> Orientation {
        self.orientation
    }

    /// The number of columns and rows. An infinite map has tiles beyond them.
    pub fn size(self) -> UVec2 {
        self.size
    }

    /// The size of a cell's box.
    pub fn cell_size(self) -> UVec2 {
        self.cell
    }

    /// The box round a cell.
    #[inline]
    pub fn rect(self, cell: IVec2) -> Rect {
        let size = self.box_size();
        let at = cell.as_vec2();
        let min = match self.stagger() {
            Some((stagger, step)) => {
                let (along, across) = if stagger.columns { (0, 1) } else { (1, 0) };
                let mut min = at * step;
                min[across] += if is_pushed(stagger, cell[along]) {
                    step[across] * 0.5
                } else {
                    0.0
                };
                min
            }
            None if self.orientation == Orientation::Isometric => {
                vec2(at.x - at.y + self.size.y as f32 - 1.0, at.x + at.y) * size * 0.5
            }
            None => at * size,
        };
        Rect::at(min, size)
    }

    /// The cell that a point is in.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        if self.orientation == Orientation::Orthogonal {
            return held(point / self.box_size());
        }
        // A cell holds the points that are nearest to its middle, by a measure of its own shape.
        let half = self.box_size() * 0.5;
        let distance = |cell: IVec2| {
            let away = (point - self.rect(cell).center()).abs() / half;
            match self.orientation {
                Orientation::Hexagonal(Stagger { columns: true, .. }, side) => away
                    .y
                    .max(away.x + away.y * (1.0 - side as f32 * 0.5 / half.x)),
                Orientation::Hexagonal(_, side) => away
                    .x
                    .max(away.y + away.x * (1.0 - side as f32 * 0.5 / half.y)),
                _ => away.x + away.y,
            }
        };
        self.near(Rect::at(point, Vec2::ZERO))
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .unwrap_or_default()
    }

    /// The middle of the cell that a point is in.
    pub fn snap(self, point: Vec2) -> Vec2 {
        self.rect(self.cell_at(point)).center()
    }

    /// The cells whose boxes overlap `area`, from the top.
    pub fn cells_in(self, area: Rect) -> impl Iterator<Item = IVec2> {
        self.near(area)
            .filter(move |&cell| self.rect(cell).overlaps(area))
    }

    /// The box round the cells from `min` up to but not including `max`.
    pub(super) fn span(self, min: IVec2, max: IVec2) -> Rect {
        let last = (max - 1).max(min);
        let inner_min = (min + 1).min(last);
        let inner_last = (last - 1).max(min);
        let corners = [min, last, ivec2(min.x, last.y), ivec2(last.x, min.y)];
        // In a staggered map it may be the cell beside a corner that reaches farthest.
        let beside = [
            ivec2(last.x, inner_min.y),
            ivec2(inner_last.x, last.y),
            ivec2(min.x, inner_min.y),
            ivec2(inner_min.x, min.y),
        ];
        corners
            .into_iter()
            .chain(beside)
            .map(|cell| self.rect(cell))
            .fold(self.rect(min), Rect::union)
    }

    /// A cell's column and row on the screen. Painting row by row puts nearer tiles on top.
    pub(super) fn slot_of(self, cell: IVec2) -> IVec2 {
        match self.stagger() {
            Some((stagger, _)) if stagger.columns => ivec2(
                cell.x >> 1,
                cell.y * 2 + i32::from(is_pushed(stagger, cell.x)),
            ),
            None if self.orientation == Orientation::Isometric => {
                ivec2((cell.x - cell.y) >> 1, cell.x + cell.y)
            }
            _ => cell,
        }
    }

    /// The inverse of [`slot_of`](Self::slot_of).
    #[inline]
    pub(super) fn cell_in(self, slot: IVec2) -> IVec2 {
        match self.stagger() {
            Some((stagger, _)) if stagger.columns => ivec2(
                slot.x * 2 + ((slot.y & 1) ^ i32::from(stagger.even)),
                slot.y >> 1,
            ),
            None if self.orientation == Orientation::Isometric => {
                ivec2(((slot.y + 1) >> 1) + slot.x, (slot.y >> 1) - slot.x)
            }
            _ => slot,
        }
    }

    /// The first and last slots whose cells may touch `area`.
    pub(super) fn slots_near(self, area: Rect) -> (IVec2, IVec2) {
        let size = self.box_size();
        let (origin, pitch) = match self.stagger() {
            Some((stagger, step)) if stagger.columns => (Vec2::ZERO, step * vec2(2.0, 0.5)),
            Some((_, step)) => (Vec2::ZERO, step),
            None if self.orientation == Orientation::Isometric => {
                (self.rect(IVec2::ZERO).min, size * vec2(1.0, 0.5))
            }
            None => return (held(area.min / size), held(area.max / size)),
        };
        (
            held((area.min - origin - size) / pitch).saturating_sub(IVec2::X),
            held((area.max - origin) / pitch),
        )
    }

    fn near(self, area: Rect) -> impl Iterator<Item = IVec2> {
        let (first, last) = self.slots_near(area);
        (first.y..=last.y).flat_map(move |row| {
            (first.x..=last.x).map(move |column| self.cell_in(ivec2(column, row)))
        })
    }

    /// Staggered cells are of even size, so that half of one is whole.
    #[inline]
    fn box_size(self) -> Vec2 {
        match self.orientation {
            Orientation::Staggered(_) | Orientation::Hexagonal(..) => {
                (self.cell & !1).max(UVec2::splat(2)).as_vec2()
            }
            _ => self.cell.as_vec2(),
        }
    }

    /// The stagger, and the distance from one column and row to the next.
    #[inline]
    fn stagger(self) -> Option<(Stagger, Vec2)> {
        let (stagger, side) = match self.orientation {
            Orientation::Staggered(stagger) => (stagger, 0.0),
            Orientation::Hexagonal(stagger, side) => (stagger, side as f32),
            _ => return None,
        };
        let mut step = self.box_size();
        let along = usize::from(!stagger.columns);
        step[along] = (((step[along] - side) * 0.5).trunc() + side).max(1.0);
        Some((stagger, step))
    }
}

fn is_pushed(stagger: Stagger, line: i32) -> bool {
    (line & 1 == 1) != stagger.even
}

#[inline]
fn held(cell: Vec2) -> IVec2 {
    cell.floor()
        .as_ivec2()
        .clamp(IVec2::splat(-2 * REACH), IVec2::splat(2 * REACH))
}

#[cfg(test)]
mod tests {
    use tickreel_logic::math::uvec2;

    use super::*;

    #[test]
    fn cells_slots_and_points_agree_in_every_orientation() {
        let staggers = [(false, false), (false, true), (true, false), (true, true)]
            .map(|(columns, even)| Stagger { columns, even });
        let staggered = staggers.into_iter().flat_map(|stagger| {
            [
                Orientation::Staggered(stagger),
                Orientation::Hexagonal(stagger, 8),
            ]
        });
        for orientation in staggered.chain([Orientation::Orthogonal, Orientation::Isometric]) {
            let grid = Grid::new(orientation, uvec2(32, 16), uvec2(5, 7));
            for cell in (-3..4).flat_map(|y| (-3..4).map(move |x| ivec2(x, y))) {
                assert_eq!(grid.cell_in(grid.slot_of(cell)), cell, "{orientation:?}");
                for away in [vec2(15.0, 0.0), vec2(0.0, -7.5), vec2(-7.0, 4.0)] {
                    assert_eq!(
                        grid.cell_at(grid.rect(cell).center() + away),
                        cell,
                        "{orientation:?}"
                    );
                }
                let corner = Rect::at(grid.rect(cell).max - 0.5, Vec2::ONE);
                assert!(
                    grid.cells_in(corner).any(|found| found == cell),
                    "{orientation:?}"
                );
            }
        }
    }

    #[test]
    fn maps_have_the_sizes_that_tiled_gives_them() {
        let size = |orientation, cell| {
            Grid::new(orientation, cell, uvec2(20, 10)).span(IVec2::ZERO, ivec2(20, 10))
        };
        assert_eq!(
            size(Orientation::Isometric, uvec2(64, 32)),
            Rect::new(0.0, 0.0, 960.0, 480.0)
        );
        let rows = Stagger {
            columns: false,
            even: false,
        };
        assert_eq!(
            size(Orientation::Hexagonal(rows, 6), uvec2(14, 12)),
            Rect::new(0.0, 0.0, 287.0, 93.0)
        );
    }
}
