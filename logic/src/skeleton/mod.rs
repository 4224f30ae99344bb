//! Cut-out and mesh animation from DragonBones' JSON export.

mod atlas;
mod clips;
mod data;
mod file;
mod player;
mod pose;
#[cfg(test)]
mod tests;
mod track;

pub use data::SkeletonData;
pub use player::{Skeleton, SkeletonError};
