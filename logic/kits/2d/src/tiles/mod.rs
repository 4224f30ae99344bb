//! Tile maps, from Tiled, LDtk or rows of characters.
//!
//! [`MapData`] is a map as plain data, which can be loaded, queried and changed. [`TileMap`] adds
//! the textures to draw it with.

mod auto;
mod cells;
mod chunk_key;
mod chunks;
mod data;
mod draw;
mod glide;
mod grid;
mod layer;
mod ldtk;
mod map;
mod object;
mod outline;
mod overview;
mod paths;
mod placed;
mod ray;
mod rows;
mod standing;
mod sweep;
mod terrain;
mod tile;
mod tiled;
mod tileset;
mod world;

pub use data::{MapData, MapError};
pub use grid::{Grid, Orientation, Stagger};
pub use layer::{Layer, LayerId, LayerKind};
pub use map::TileMap;
pub use object::{Object, ObjectShape};
pub use paths::{FlowField, NoPath, Paths};
pub use placed::PlacedMap;
pub use ray::RayHit;
pub use rows::Legend;
pub use sweep::{Blocked, Obstacles, TileHit};
pub use terrain::AutoTiles;
pub use tile::{Tile, TileKind};
pub use world::WorldData;
