//! A garden of hedges, bogs and yews that is different every time.

use tickreel::prelude::*;
use tickreel::tiles::{AutoTiles, Grid, LayerId, MapData, Orientation, Paths, Tile, TileMap};

use super::art::{self, CELL};

pub(super) const HEDGE: Mask = Mask::bit(0);
pub(super) const TRUNK: Mask = Mask::bit(1);
pub(super) const BOG: Mask = Mask::bit(2);
/// The cells from one hedge to the next.
const PLOT: i32 = 6;

#[derive(Debug)]
pub(super) struct Garden {
    pub(super) map: TileMap,
    pub(super) paths: Paths,
    pub(super) flat: LayerId,
    pub(super) trees: LayerId,
    /// The middle of each plot, in no order.
    pub(super) plots: Vec<Vec2>,
}

impl Garden {
    pub(super) fn grow(cx: &mut Context, plots: IVec2) -> Result<Self> {
        let size = plots * PLOT + 1;
        let mut map = MapData::new(Grid::new(
            Orientation::Orthogonal,
            UVec2::splat(CELL),
            size.as_uvec2(),
        ));
        let hedges = AutoTiles::from_sides(map.add_tileset(&art::ground(), UVec2::splat(CELL))?);
        let yew = map.add_tileset(&art::tree(), uvec2(CELL, CELL * 2))?;
        map.set_shape(
            yew,
            &[
                vec2(8.0, 24.0),
                vec2(13.0, 28.0),
                vec2(8.0, 32.0),
                vec2(3.0, 28.0),
            ],
        )?;
        let mut types =
            [HEDGE; 16]
                .into_iter()
                .chain([Mask::NONE, Mask::NONE, Mask::NONE, BOG, TRUNK]);
        map.assign_types(|_| types.next().unwrap_or(Mask::NONE));
        let flat = map.add_layer("flat");
        let trees = map.add_layer("trees");
        let random = cx.random();
        let seed = u64::from(random.next_u32());
        for cell in (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y))) {
            let inside = cell % PLOT;
            let plot = cell / PLOT;
            let mut own = Random::new(seed + (plot.y * size.x + plot.x) as u64);
            let [has_top, has_left, is_wet] = [0.75, 0.75, 0.25].map(|chance| own.chance(chance));
            // Every hedge has a gap in the middle, so every plot can be reached.
            let is_hedge = cell.min_element() == 0
                || (size - cell).min_element() == 1
                || inside.y == 0 && has_top && !(3..5).contains(&inside.x)
                || inside.x == 0 && has_left && !(2..4).contains(&inside.y);
            let is_bog = is_wet && (inside - 3).abs().element_sum() < 3;
            let tile = if is_hedge {
                0
            } else if is_bog {
                19
            } else {
                random.int(16..19)
            };
            map.set(flat, cell, Some(Tile::new(tile as u32)))?;
            if !is_bog && inside.x % 4 == 1 && inside.y % 4 == 1 && random.chance(0.4) {
                map.set(trees, cell, Some(yew))?;
            }
        }
        hedges.join_all(&mut map, flat)?;
        let middles = (0..plots.element_product())
            .map(|it| ivec2(it % plots.x, it / plots.x) * PLOT + PLOT / 2);
        let mut plots = Vec::from_iter(middles.map(|cell| map.grid().rect(cell).center()));
        random.shuffle(&mut plots);
        let cost = |types: Mask| {
            (!types.intersects(HEDGE | TRUNK)).then_some(if types.intersects(BOG) { 3 } else { 1 })
        };
        Ok(Self {
            paths: Paths::new(&map, cost)?,
            map: TileMap::new(cx, map, Sampling::NEAREST)?,
            flat,
            trees,
            plots,
        })
    }
}
