//! Levels: `.lvl` files of placed models, light, boxes and spawn points.
//!
//! ```
//! # use tickreel_kit3d::level::*;
//! # use tickreel_kit3d::model::Models;
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/village"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let mut models = Models::new();
//! let mut loading = Level::load(cx, "village.lvl");
//! // In each tick, until it gives the level:
//! if let Some(level) = loading.poll(cx, &mut models) {
//!     println!("{} boxes", level?.data().blocks.len());
//! }
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

mod data;
mod load;

pub use data::{Block, LevelData, Object};
pub use load::{Level, LevelLoad};
