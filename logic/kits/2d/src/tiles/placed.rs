//! A map with a place in a world.

use tickreel_logic::math::Vec2;

use super::MapData;

/// The most maps in one world.
pub(super) const MAX_MAPS: usize = 1024;

/// One map of a world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedMap {
    /// The file that Tiled names, or LDtk's name for the level.
    pub name: String,
    /// Where its origin lies in the world.
    pub position: Vec2,
    /// The map, in its own coordinates.
    pub data: MapData,
}
