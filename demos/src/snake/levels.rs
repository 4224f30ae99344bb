//! Snake's gardens: `#` is a hedge, `a` an apple and `S` the snake's head.

use tickreel::prelude::*;
use tickreel::tiles::{Legend, MapData, MapError};

pub(super) const CELL: f32 = 20.0;
pub(super) const HEDGE: Mask = Mask::bit(0);
pub(super) const COUNT: u32 = LEVELS.len() as u32;

const LEVELS: [&str; 3] = [
    "\
#######......#######
#..................#
#..................#
#.............a....#
#.....##....##.....#
......#......#......
....................
...S....a.......a...
......#......#......
#.....##....##.....#
#...a..............#
#.........a........#
#..................#
#######......#######",
    "\
####..########..####
#..................#
#.a......##......a.#
.........##.........
...####......####...
#.....#..a...#.....#
#..a..#......#..a..#
#.....#...a..#.....#
#..................#
..S.................
...####..##..####...
#.a......##......a.#
#..................#
####..########..####",
    "\
.........#..........
..a......#......a...
...####..#..####....
...#...........#....
...#.a.......a.#....
...#....###....#....
##......#a#......###
...#...........#....
...#.a.......a.#....
...#...........#....
...####..#..####....
.........#......a...
..S...a..#..........
.........#...a......",
];

pub(super) fn load(level: u32) -> Result<MapData, MapError> {
    let legend = Legend::new(hedge(), UVec2::splat(CELL as u32))
        .tile('#', 0, HEDGE)
        .object('a', "apple")
        .object('S', "head");
    let mut map = MapData::from_rows(&legend, LEVELS[(level - 1) as usize % LEVELS.len()].lines())?;
    map.set_wrapping(true, true);
    Ok(map)
}

fn hedge() -> Image {
    let mut random = Random::new(5);
    Image::from_fn(UVec2::splat(CELL as u32), |at| {
        match (at.x.min(19 - at.x), at.y) {
            (0, 0 | 19) => Color::TRANSPARENT,
            (0, _) | (_, 19) => Color::hex(0x143d2b),
            (_, 15..) => Color::hex(0x1d5c3a),
            (_, 0..2) => Color::hex(0x52b069),
            _ => Color::hex(
                *random
                    .pick(&[0x2f8049, 0x2f8049, 0x2a7543, 0x3d9455])
                    .unwrap_or(&0),
            ),
        }
    })
}
