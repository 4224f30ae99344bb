//! The parts of a cell that block, and where a moving box first meets them.

use tickreel_logic::Mask;
use tickreel_logic::math::{IVec2, Rect, Vec2, vec2};

use super::{MapData, MapError, Tile, TileHit};

/// A whole cell, or one edge of a tile's shape.
#[derive(Clone, Copy)]
pub(super) struct Barrier {
    bounds: Rect,
    /// For an edge: a point of it, and a unit vector across it.
    line: Option<(Vec2, Vec2)>,
}

impl MapData {
    /// Gives a kind of tile a closed outline in place of any that it has, in pixels from its top left.
    /// A slope is a triangle. With no points, it fills its cell again.
    pub fn set_shape(&mut self, tile: Tile, points: &[Vec2]) -> Result<(), MapError> {
        let count = self.kinds.len();
        let kind = self.kinds.get_mut(tile.index() as usize);
        kind.ok_or(MapError::UnknownTile(tile.index(), count))?
            .edges
            .clear();
        self.add_outline(tile, points, true);
        Ok(())
    }

    pub(super) fn add_outline(&mut self, tile: Tile, points: &[Vec2], closed: bool) {
        let cell = self.grid.cell_size().as_vec2();
        let kind = &mut self.kinds[tile.index() as usize];
        let ends = points
            .iter()
            .skip(1)
            .chain(points.first().filter(|_| closed));
        let edges = points.iter().zip(ends).map(|(&from, &to)| [from, to]);
        kind.edges
            .extend(edges.filter(|[from, to]| (from - to).try_normalize().is_some()));
        let overhang = (kind.look.size - cell + kind.look.offset.abs()) / cell;
        self.shape_reach = self
            .shape_reach
            .max(overhang.max_element().ceil().min(8.0) as i32);
    }

    /// Visits what the tiles of `types` in a cell put in the way.
    #[inline]
    pub(super) fn barriers(
        &self,
        cell: IVec2,
        types: Mask,
        shaped: bool,
        mut visit: impl FnMut(Barrier, TileHit),
    ) {
        for hit in self.stack(cell).filter(|hit| hit.types.intersects(types)) {
            let kind = &self.kinds[hit.tile.index() as usize];
            let whole = self.grid.rect(cell);
            if !shaped || kind.edges.is_empty() {
                visit(
                    Barrier {
                        bounds: whole,
                        line: None,
                    },
                    hit,
                );
                continue;
            }
            let [diagonal, flip_x, flip_y] = hit.tile.flips();
            let turn = |it: Vec2| if diagonal { vec2(it.y, it.x) } else { it };
            let size = turn(kind.look.size);
            let corner = vec2(whole.min.x, whole.max.y - size.y) + kind.look.offset;
            let place = |point: Vec2| {
                let point = turn(point * kind.look.size / kind.look.region.size().max(Vec2::ONE));
                corner + Vec2::select([flip_x, flip_y].into(), size - point, point)
            };
            for [from, to] in kind.edges.iter().map(|edge| edge.map(place)) {
                let bounds = Rect {
                    min: from.min(to),
                    max: from.max(to),
                };
                visit(
                    Barrier {
                        bounds,
                        line: Some((from, (to - from).perp().normalize_or_zero())),
                    },
                    hit,
                );
            }
        }
    }
}

impl Barrier {
    /// The share of `delta` that `body` covers before it touches, and the normal there. An overlap of
    /// up to `skin` does not count, so that a box glides over seams. If it starts inside, the normal is zero.
    pub(super) fn meet(self, body: Rect, delta: Vec2, skin: f32) -> Option<(f32, Vec2)> {
        let half = body.size() / 2.0;
        let apart = body.center() - self.bounds.center();
        let reach = half + self.bounds.size() / 2.0;
        let across = self.line.map(|(point, normal)| {
            (
                normal,
                (body.center() - point).dot(normal),
                half.dot(normal.abs()),
            )
        });
        let axes = [(Vec2::X, apart.x, reach.x), (Vec2::Y, apart.y, reach.y)];
        let mut enters = -1.0;
        let mut leaves = f32::INFINITY;
        let mut contact = (0.0, Vec2::ZERO);
        // The edge's own normal comes first, so that it wins a tie at the foot of a slope.
        for (axis, offset, reach) in across.into_iter().chain(axes) {
            let side = offset.signum();
            let closing = -delta.dot(axis) * side;
            let gap = offset.abs() - reach;
            let room = gap + skin;
            if room > 0.0 {
                if closing <= 0.0 {
                    return None;
                } else if room / closing > enters {
                    enters = room / closing;
                    contact = ((gap / closing).max(0.0), axis * side);
                }
            }
            if closing != 0.0 {
                leaves =
                    leaves.min((reach - skin + offset.abs() * closing.signum()) / closing.abs());
            }
        }
        (contact.0 < 1.0 && enters <= leaves).then_some(contact)
    }
}
