//! Tile maps, from Tiled or from rows of characters.
//!
//! [`MapData`] is a map as plain data, which can be loaded, queried and changed. [`TileMap`] adds
//! the textures to draw it with.

mod cells;
mod chunk_key;
mod chunks;
mod data;
mod draw;
mod grid;
mod layer;
mod map;
mod object;
mod overview;
mod rows;
mod sweep;
mod tile;
mod tiled;
mod tileset;

pub use data::{MapData, MapError};
pub use grid::{Grid, Orientation, Stagger};
pub use layer::{Layer, LayerId, LayerKind};
pub use map::TileMap;
pub use object::{Object, ObjectShape};
pub use rows::Legend;
pub use sweep::{Blocked, Obstacles, TileHit};
pub use tile::{Tile, TileKind};
