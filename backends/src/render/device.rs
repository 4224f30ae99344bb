//! A context and the resources in it.

use super::meshes::Meshes;
use super::pipeline::Pipeline;
use super::skins::Skins;
use super::state::State;
use super::textures::Textures;

pub(super) struct Device {
    pub(super) gl: State,
    pub(super) pipeline: Box<dyn Pipeline>,
    pub(super) textures: Textures,
    pub(super) meshes: Meshes,
    pub(super) skins: Skins,
}
