//! Straight lines across a map.

use tickreel_logic::math::{Rect, Vec2, ivec2};

use super::sweep::MAX_CELLS;
use super::{MapData, Obstacles, TileHit};

/// Where a ray met a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point.
    pub point: Vec2,
    /// The way that the tile faces there. It is zero if the ray began inside.
    pub normal: Vec2,
    /// The tile.
    pub tile: TileHit,
}

impl MapData {
    /// Whether no solid tile lies between two points of an orthogonal map.
    pub fn sees(&self, from: Vec2, to: Vec2, obstacles: Obstacles) -> bool {
        self.cast_ray(from, to, obstacles).is_none()
    }

    /// The first solid tile between two points of an orthogonal map, within 32,768 cells.
    pub fn cast_ray(&self, from: Vec2, to: Vec2, obstacles: Obstacles) -> Option<RayHit> {
        let delta = Some(to - from).filter(|it| it.is_finite())?;
        let reach = if obstacles.shaped {
            self.shape_reach
        } else {
            0
        };
        let step = delta.signum().as_ivec2();
        let mut cell = self.grid.cell_at(from);
        let mut nearest: Option<(f32, RayHit)> = None;
        for _ in 0..MAX_CELLS as u32 {
            for near in
                (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| cell + ivec2(x, y)))
            {
                self.barriers(near, obstacles.solid, obstacles.shaped, |barrier, tile| {
                    if let Some((share, normal)) =
                        barrier.meet(Rect::at(from, Vec2::ZERO).grown(1e-4), delta, 0.0)
                        && nearest.is_none_or(|it| share < it.0)
                    {
                        nearest = Some((
                            share,
                            RayHit {
                                point: from + delta * share,
                                normal,
                                tile,
                            },
                        ));
                    }
                });
            }
            let Rect { min, max } = self.grid.rect(cell);
            let exits = (Vec2::select(step.cmpgt(ivec2(0, 0)), max, min) - from) / delta;
            let exits = Vec2::select(delta.cmpeq(Vec2::ZERO), Vec2::INFINITY, exits);
            let axis = usize::from(exits.y < exits.x);
            if exits[axis] >= nearest.map_or(1.0, |it| it.0) {
                break;
            }
            cell[axis] += step[axis];
        }
        nearest.map(|it| it.1)
    }
}
