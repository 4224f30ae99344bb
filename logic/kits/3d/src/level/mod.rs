//! Levels: `.lvl` files of placed models, light, boxes and spawn points.

mod data;
mod load;

pub use data::{Block, LevelData, Object};
pub use load::{Level, LevelLoad};
