//! Moving a box among slopes and other tiles that have shapes of their own.

use tickreel_logic::math::{IVec2, Rect, Vec2, ivec2, vec2};

use super::sweep::{MAX_CELLS, SKIN};
use super::{Blocked, MapData, Obstacles, TileHit};

/// The least upward part of the normal of ground that can be stood on, which is a little over 50°.
const GROUND: f32 = 0.6;
/// How many surfaces one step may glance off.
const GLANCES: usize = 4;

struct Glider<'a> {
    map: &'a MapData,
    obstacles: Obstacles,
    body: Rect,
    skin: f32,
    blocked: Blocked,
    on_hit: &'a mut dyn FnMut(TileHit),
    /// The last tile bumped into, which is told of once.
    bumped: Option<TileHit>,
}

impl MapData {
    pub(super) fn glide(
        &self,
        body: Rect,
        delta: Vec2,
        obstacles: Obstacles,
        on_hit: &mut dyn FnMut(TileHit),
    ) -> (Vec2, Blocked) {
        let cell = self.grid.cell_size().as_vec2();
        let skin = cell.min_element() * SKIN;
        let start = Rect::centered(body.center(), body.size().max(Vec2::splat(skin * 4.0)));
        let mut glider = Glider {
            map: self,
            obstacles,
            body: start,
            skin,
            blocked: Blocked::default(),
            on_hit,
            bumped: None,
        };
        let cells = (delta / cell).abs().max_element();
        let steps = (cells.min(MAX_CELLS) * 2.0).ceil();
        let step = delta * (MAX_CELLS / cells).min(1.0) / steps;
        glider.notice(None);
        for _ in 0..steps as u32 {
            let before = glider.body;
            if obstacles.sloped {
                glider.walk(step);
            } else {
                glider.slide(step);
            }
            glider.notice(Some(before));
            if glider.body == before {
                break;
            }
        }
        (glider.body.min - start.min, glider.blocked)
    }
}

impl Glider<'_> {
    /// Seen from above, every surface turns it aside.
    fn slide(&mut self, step: Vec2) {
        let mut left = step;
        for _ in 0..GLANCES {
            let Some(normal) = self.advance(&mut left) else {
                break;
            };
            self.block(normal, step);
            left = left.reject_from_normalized(normal);
            if left.dot(step) <= 0.0 {
                break;
            }
        }
    }

    /// Seen from the side, ground lifts it without slowing it, holds it still, and keeps it on the way down.
    fn walk(&mut self, step: Vec2) {
        let is_ground = |normal: Vec2| normal.y <= -GROUND;
        let ground_within = |it: &Self, depth: f32| {
            it.first(Vec2::Y * depth)
                .is_some_and(|hit| is_ground(hit.1))
        };
        let stood = step.y >= 0.0 && ground_within(self, self.skin * 4.0);
        let mut left = vec2(step.x, 0.0);
        for _ in 0..GLANCES {
            match self.advance(&mut left) {
                Some(normal) if is_ground(normal) => left.y = -left.x * normal.x / normal.y,
                Some(_) => {
                    self.block(vec2(-step.x.signum(), 0.0), step);
                    break;
                }
                None => break,
            }
        }
        let descent = step.x.abs() / GROUND + self.skin * 4.0;
        let mut left = Vec2::Y
            * if stood && ground_within(self, descent) {
                descent
            } else {
                step.y
            };
        for _ in 0..GLANCES {
            match self.advance(&mut left) {
                Some(normal) if normal.y.abs() >= GROUND => {
                    return self.block(vec2(0.0, normal.y), -normal);
                }
                Some(normal) => left = left.reject_from_normalized(normal),
                None => break,
            }
        }
    }

    /// Goes as far as it can, takes that from `left`, and gives the normal of what stopped it.
    fn advance(&mut self, left: &mut Vec2) -> Option<Vec2> {
        let first = self.first(*left);
        let went = *left * first.map_or(1.0, |hit| hit.0);
        self.body = self.body.moved(went);
        *left -= went;
        let (_, normal, tile) = first?;
        if tile.types.intersects(self.obstacles.noticed) && self.bumped.replace(tile) != Some(tile)
        {
            (self.on_hit)(tile);
        }
        Some(normal)
    }

    fn first(&self, delta: Vec2) -> Option<(f32, Vec2, TileHit)> {
        let Obstacles { solid, one_way, .. } = self.obstacles;
        let reach = self.map.grid.cell_size().max_element() as f32 * self.map.shape_reach as f32;
        let mut first: Option<(f32, Vec2, TileHit)> = None;
        for cell in self.cells(
            self.body
                .union(self.body.moved(delta))
                .grown(reach + self.skin),
        ) {
            self.map
                .barriers(cell, solid | one_way, true, |barrier, tile| {
                    if let Some((share, normal)) = barrier.meet(self.body, delta, self.skin)
                        && normal.dot(delta) < -1e-4 * delta.length()
                        && (tile.types.intersects(solid) || normal.y <= -GROUND)
                        && first.is_none_or(|first| share < first.0)
                    {
                        first = Some((share, normal, tile));
                    }
                });
        }
        first
    }

    fn block(&mut self, normal: Vec2, step: Vec2) {
        self.blocked.left |= normal.x > 0.01 && step.x < 0.0;
        self.blocked.right |= normal.x < -0.01 && step.x > 0.0;
        self.blocked.up |= normal.y > 0.01 && step.y < 0.0;
        self.blocked.down |= normal.y < -0.01 && step.y > 0.0;
    }

    /// Tells of the noticed tiles that it has come into and that do not block it.
    fn notice(&mut self, before: Option<Rect>) {
        let Obstacles { solid, noticed, .. } = self.obstacles;
        let inner = |body: Rect| body.grown(-self.skin);
        let was_in = |cell| before.is_some_and(|it| self.map.grid.rect(cell).overlaps(inner(it)));
        for cell in self.cells(inner(self.body)).filter(|&cell| !was_in(cell)) {
            let tiles = self.map.stack(cell);
            tiles
                .filter(|it| it.types.intersects(noticed) && !it.types.intersects(solid))
                .for_each(&mut self.on_hit);
        }
    }

    fn cells(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let [min, max] = [area.min, area.max].map(|corner| self.map.grid.cell_at(corner));
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
    }
}
