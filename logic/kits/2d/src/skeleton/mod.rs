//! Cut-out and mesh animation from DragonBones' JSON export.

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
