//! Textures, meshes and the other things that outlive a frame.

mod caches;
pub(crate) mod image;
mod shape;
pub(crate) mod shelves;
mod store;

pub(crate) use caches::Caches;
pub use image::{Image, ImageError};
pub use shape::Shape;
pub use store::Resources;
pub use tickreel_protocol::resource::{
    Fallback, Filter, MAX_TEXTURE_SIDE, ResourceError, Sampling, SoundData, Wrap,
};
pub use tickreel_protocol::{Handle, Id, Kind, List, Mesh, Shader, Sound, Texture};
