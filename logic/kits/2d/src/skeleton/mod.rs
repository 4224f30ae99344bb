//! Cut-out and mesh animation from DragonBones' JSON export.
//!
//! ```
//! # use tickreel_kit2d::skeleton::*;
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/menus"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let data = cx.read("owl_ske.json")?;
//! let mut owl = Skeleton::new(cx, &data)?;
//! owl.play("hover")?;
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

mod atlas;
mod chains;
mod clips;
mod data;
mod file;
mod player;
mod pose;
mod reach;
#[cfg(test)]
mod tests;
mod track;
mod values;

pub use data::SkeletonData;
pub use player::{Skeleton, SkeletonError};
