//! Moving a box through a map without ever skipping a cell.

use std::ops::RangeInclusive;

use tickreel_logic::Mask;
use tickreel_logic::math::{IVec2, Rect, Vec2};

use super::{LayerId, MapData, Tile};

/// Boxes may reach this far into a cell, in cells, without counting as in it. It absorbs rounding.
pub(super) const SKIN: f32 = 1.0 / 512.0;
/// The most cells crossed in one move. A longer one is cut short.
pub(super) const MAX_CELLS: f32 = 32_768.0;

/// Which types of tile matter to a moving box.
///
/// ```
/// # use tickreel_kit2d::tiles::*;
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # const WALL: Mask = Mask::bit(0);
/// # let sheet = Image::filled(uvec2(16, 16), Color::WHITE);
/// let legend = Legend::new(sheet, uvec2(16, 16)).tile('#', 0, WALL);
/// let map = MapData::from_rows(&legend, [" ", " ", "#"])?;
/// let crate_box = Rect::new(4.0, 0.0, 8.0, 8.0);
/// let (_, blocked) = map.sweep(crate_box, vec2(0.0, 500.0), Obstacles::solid(WALL), drop);
/// assert!(blocked.down);
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Obstacles {
    pub(super) solid: Mask,
    pub(super) one_way: Mask,
    pub(super) noticed: Mask,
    pub(super) shaped: bool,
    pub(super) sloped: bool,
}

impl Obstacles {
    /// Tiles that block from every side.
    pub const fn solid(types: Mask) -> Self {
        Self {
            solid: types,
            one_way: Mask::NONE,
            noticed: Mask::NONE,
            shaped: false,
            sloped: false,
        }
    }

    /// Tiles that can be landed on, and passed through in every other direction.
    pub const fn one_way(self, types: Mask) -> Self {
        Self {
            one_way: types,
            ..self
        }
    }

    /// Tiles that are reported when the box is in them, passes them or bumps into them.
    pub const fn noticing(self, types: Mask) -> Self {
        Self {
            noticed: types,
            ..self
        }
    }

    /// A tile that has a [shape](MapData::set_shape) blocks only there, and a box slides along it.
    /// This is for a view from above.
    pub const fn shaped(self) -> Self {
        Self {
            shaped: true,
            ..self
        }
    }

    /// As [`shaped`](Self::shaped), for a view from the side. Slopes up to about 50° are ground: a box
    /// stands still on them, and walks up and down them at its own pace.
    pub const fn sloped(self) -> Self {
        Self {
            sloped: true,
            ..self.shaped()
        }
    }

    fn blocking(self, axis: usize, forwards: bool) -> Mask {
        if forwards && axis == 1 {
            self.solid | self.one_way
        } else {
            self.solid
        }
    }
}

/// A tile found by a query or met on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileHit {
    /// Its layer.
    pub layer: LayerId,
    /// Its cell.
    pub cell: IVec2,
    /// The tile.
    pub tile: Tile,
    /// Its kind's types.
    pub types: Mask,
}

/// The sides of a box that ran into something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
#[non_exhaustive]
pub struct Blocked {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
}

impl Blocked {
    /// Whether the left or right side did.
    pub fn sideways(self) -> bool {
        self.left || self.right
    }

    /// Whether any side did.
    pub fn any(self) -> bool {
        self != Self::default()
    }
}

impl MapData {
    /// Moves `body` by `delta` through an orthogonal map, sliding along what blocks it, and returns
    /// how far it went. `on_hit` is told of each noticed tile, in the order met.
    pub fn sweep(
        &self,
        body: Rect,
        delta: Vec2,
        obstacles: Obstacles,
        mut on_hit: impl FnMut(TileHit),
    ) -> (Vec2, Blocked) {
        self.sweep_erased(body, delta, obstacles, &mut on_hit)
    }

    /// It is not generic, so it is compiled once, and optimised even when the game is not.
    fn sweep_erased(
        &self,
        body: Rect,
        delta: Vec2,
        obstacles: Obstacles,
        mut on_hit: &mut dyn FnMut(TileHit),
    ) -> (Vec2, Blocked) {
        let cell = self.grid.cell_size().as_vec2();
        let start = body.min / cell;
        let size = (body.size() / cell).max(Vec2::splat(4.0 * SKIN));
        if !(start + size + delta).is_finite() {
            return (Vec2::ZERO, Blocked::default());
        } else if obstacles.shaped {
            return self.glide(body, delta, obstacles, on_hit);
        }
        let covered = |at: Vec2, axis: usize| {
            (at[axis] + SKIN).floor() as i32..=(at[axis] + size[axis] - SKIN).floor() as i32
        };
        let mut notice = |cell| {
            self.stack(cell)
                .filter(|hit| hit.types.intersects(obstacles.noticed))
                .for_each(&mut on_hit)
        };
        if obstacles.noticed != Mask::NONE {
            covered(start, 1)
                .flat_map(|row| line(1, row, covered(start, 0)))
                .for_each(&mut notice);
        }

        // Steps of under a cell keep to the true path, so that no corner is cut.
        let cells = (delta / cell).abs().max_element();
        let whole = delta * (MAX_CELLS / cells).min(1.0);
        let steps = (cells.min(MAX_CELLS) * 2.0).ceil() as u32;
        let mut at = start;
        let mut stopped = [false; 2];
        for step in 1..=steps {
            for axis in [0, 1] {
                if stopped[axis] || whole[axis] == 0.0 {
                    continue;
                }
                let forwards = whole[axis] > 0.0;
                let mut next = at;
                next[axis] = start[axis] + whole[axis] / cell[axis] * (step as f32 / steps as f32);
                let front = |at: Vec2| {
                    let edge = if forwards {
                        at[axis] + size[axis] - SKIN
                    } else {
                        at[axis] + SKIN
                    };
                    edge.floor() as i32
                };
                if front(next) != front(at) {
                    let blocking = obstacles.blocking(axis, forwards);
                    let entered = line(axis, front(next), covered(at, 1 - axis));
                    stopped[axis] = entered
                        .clone()
                        .any(|cell| self.types_at(cell).intersects(blocking));
                    entered
                        .filter(|&cell| !stopped[axis] || self.types_at(cell).intersects(blocking))
                        .for_each(&mut notice);
                    if stopped[axis] {
                        next[axis] = front(next) as f32 + if forwards { -size[axis] } else { 1.0 };
                    }
                }
                at = next;
            }
            if stopped == [true; 2] {
                break;
            }
        }
        // A push too slight to pass through the skin is still stopped by what the box lies against.
        for axis in [0, 1] {
            let forwards = whole[axis] > 0.0;
            let edge = start[axis] + if forwards { size[axis] } else { 0.0 };
            let border = edge.round();
            let rounding = ((edge.abs() + size[axis]) * 4.0 * f32::EPSILON).min(SKIN);
            let depth = (edge - border) * whole[axis].signum();
            let push = (whole[axis] / cell[axis]).abs();
            if stopped[axis] || push == 0.0 || depth < -rounding || depth + push > SKIN + rounding {
                continue;
            }
            let against = line(
                axis,
                border as i32 - i32::from(!forwards),
                covered(at, 1 - axis),
            );
            for cell in against.filter(|&cell| {
                self.types_at(cell)
                    .intersects(obstacles.blocking(axis, forwards))
            }) {
                notice(cell);
                stopped[axis] = true;
                at[axis] = border - if forwards { size[axis] } else { 0.0 };
            }
        }
        let blocked = Blocked {
            left: stopped[0] && delta.x < 0.0,
            right: stopped[0] && delta.x > 0.0,
            up: stopped[1] && delta.y < 0.0,
            down: stopped[1] && delta.y > 0.0,
        };
        (
            Vec2::select(stopped.into(), at * cell - body.min, whole),
            blocked,
        )
    }
}

/// The cells at `position` along `axis`, and in `across` along the other.
fn line(
    axis: usize,
    position: i32,
    across: RangeInclusive<i32>,
) -> impl Iterator<Item = IVec2> + Clone {
    across.map(move |other| {
        if axis == 0 {
            IVec2::new(position, other)
        } else {
            IVec2::new(other, position)
        }
    })
}

#[cfg(test)]
mod tests {
    use tickreel_logic::Random;
    use tickreel_logic::draw::Color;
    use tickreel_logic::math::{UVec2, uvec2, vec2};
    use tickreel_logic::resource::Image;

    use super::*;
    use crate::tiles::Legend;

    const WALL: Mask = Mask::bit(0);
    const LEDGE: Mask = Mask::bit(1);
    const COIN: Mask = Mask::bit(2);
    const OBSTACLES: Obstacles = Obstacles::solid(WALL).one_way(LEDGE).noticing(COIN);

    fn map(rows: &str) -> MapData {
        let legend = Legend::new(Image::filled(uvec2(30, 10), Color::WHITE), UVec2::splat(10));
        MapData::from_rows(
            &legend
                .tile('#', 0, WALL)
                .tile('-', 1, LEDGE)
                .tile('o', 2, COIN),
            rows.split('/'),
        )
        .unwrap()
    }

    #[test]
    fn no_speed_or_angle_gets_a_bullet_out_of_a_thin_walled_diamond() {
        let map = map("...#/..#.#/.#...#/#.....#/.#...#/..#.#/...#");
        let mut random = Random::new(3);
        let mut bullet = Rect::centered(Vec2::splat(35.0), Vec2::ZERO);
        for _ in 0..5000 {
            let delta =
                random.direction() * tickreel_logic::math::pow(10.0, random.float(-3.0..12.0));
            bullet = bullet.moved(map.sweep(bullet, delta, OBSTACLES, drop).0);
            let cell = map.grid.cell_at(bullet.min + 0.04);
            assert!(
                (cell - 3).abs().element_sum() < 3,
                "{bullet:?} after {delta}"
            );
        }
    }

    #[test]
    fn a_one_way_platform_is_jumped_through_and_landed_on() {
        let map = map("./-/.");
        let below = Rect::new(1.0, 21.0, 8.0, 8.0);
        assert_eq!(
            map.sweep(below, vec2(0.0, -25.0), OBSTACLES, drop),
            (vec2(0.0, -25.0), Blocked::default())
        );
        let (moved, blocked) = map.sweep(
            below.moved(vec2(0.0, -25.0)),
            vec2(0.0, 500.0),
            OBSTACLES,
            drop,
        );
        assert!(
            moved.abs_diff_eq(vec2(0.0, 6.0), 1e-4)
                && blocked
                    == Blocked {
                        down: true,
                        ..Blocked::default()
                    }
        );
    }

    #[test]
    fn a_fast_slide_along_a_floor_meets_each_coin_once_and_stops_at_the_wall() {
        let map = map("o.oo.#o/#######");
        let mut coins = Vec::new();
        let (moved, blocked) = map.sweep(
            Rect::new(0.0, 0.0, 10.0, 10.0),
            vec2(900.0, 3.0),
            OBSTACLES,
            |hit| coins.push(hit.cell.x),
        );
        assert_eq!(
            (moved, blocked.right && blocked.down, coins),
            (vec2(40.0, 0.0), true, vec![0, 2, 3])
        );
    }

    #[test]
    fn a_box_that_is_pushed_against_a_tile_is_blocked_in_every_tick() {
        let mut random = Random::new(7);
        for _ in 0..300 {
            let side = [8, 16, 32, 64, 70, 128, 256][random.next_u32() as usize % 7];
            let legend = Legend::new(
                Image::filled(UVec2::splat(side), Color::WHITE),
                UVec2::splat(side),
            );
            let map =
                MapData::from_rows(&legend.tile('#', 0, WALL), ["###", "#.#", "###"]).unwrap();
            let way = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y][random.next_u32() as usize % 4];
            let dt = 1.0 / random.float(20.0..1000.0);
            let pull = way * random.float(20.0..2000.0);
            let mut body = Rect::centered(
                Vec2::splat(side as f32 * 1.5),
                Vec2::splat(side as f32 * random.float(0.1..0.9)),
            );
            let mut velocity = Vec2::ZERO;
            let mut contacts = 0;
            while contacts < 30 {
                velocity += pull * dt;
                let (moved, blocked) = map.sweep(body, velocity * dt, OBSTACLES, drop);
                body = body.moved(moved);
                assert!(
                    blocked.any() || contacts == 0,
                    "{side} {dt} {pull} {body:?}"
                );
                if blocked.any() {
                    contacts += 1;
                    velocity = Vec2::ZERO;
                }
            }
            assert_eq!(
                map.sweep(body, -pull * dt * dt, OBSTACLES, drop).1,
                Blocked::default()
            );
        }
    }

    #[test]
    fn a_wall_across_the_seam_blocks() {
        let mut map = map("#...");
        map.set_wrapping(true, false);
        assert_eq!(
            map.sweep(
                Rect::new(20.0, 0.0, 10.0, 10.0),
                vec2(50.0, 0.0),
                OBSTACLES,
                drop
            )
            .0,
            vec2(10.0, 0.0)
        );
        assert_eq!(
            map.tiles_in(Rect::new(35.0, 0.0, 10.0, 5.0), WALL)
                .map(|hit| hit.cell)
                .collect::<Vec<_>>(),
            [IVec2::ZERO]
        );
    }
}
