//! Tile maps, from Tiled, LDtk or rows of characters.
//!
//! [`MapData`] is a map as plain data, which can be loaded, queried and changed. [`TileMap`] adds
//! the textures to draw it with.
//!
//! ```
//! # use tickreel_kit2d::tiles::*;
//! # use tickreel_logic::{Mask, math::*, resource::*};
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/platformer"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! const SOLID: Mask = Mask::bit(0);
//!
//! let mut data: MapData = cx.read("level1.tmx")?;
//! data.assign_types(|kind| if kind.class == "solid" { SOLID } else { Mask::NONE });
//! let map = TileMap::new(cx, data, Sampling::NEAREST)?;
//! assert_eq!(map.types_at(ivec2(3, 15)), SOLID);
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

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
