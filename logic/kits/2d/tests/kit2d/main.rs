//! The parts of the kit that need no running game.

mod formats;
mod maps;
mod motion;

use tickreel_kit2d::tiles::{Legend, MapData, Tile};
use tickreel_logic::Mask;
use tickreel_logic::draw::Color;
use tickreel_logic::math::{UVec2, uvec2, vec2};
use tickreel_logic::resource::Image;

const WALL: Mask = Mask::bit(0);
const MUD: Mask = Mask::bit(1);

/// Cells are 10 across, rows are parted by `|`, and `/` is a slope that rises to the right.
fn map(rows: &str) -> MapData {
    let legend = Legend::new(
        Image::filled(uvec2(200, 10), Color::WHITE),
        UVec2::splat(10),
    );
    let legend = legend
        .tile('#', 0, WALL)
        .tile('~', 18, MUD)
        .tile('/', 19, WALL);
    let mut map = MapData::from_rows(&legend, rows.split('|')).unwrap();
    map.set_shape(
        Tile::new(19),
        &[vec2(0.0, 10.0), vec2(10.0, 0.0), vec2(10.0, 10.0)],
    )
    .unwrap();
    map
}
