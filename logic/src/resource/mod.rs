//! Textures, meshes and the other things that outlive a frame.
//!
//! ```
//! # use tickreel_logic::resource::*;
//! # use tickreel_logic::{draw::*, math::*};
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let ball = cx.mesh(Shape::sphere(0.5, 16).tinted(Color::hex(0xe63946)))?;
//! let paper = cx.texture(&Image::filled(UVec2::splat(8), Color::WHITE), Sampling::NEAREST)?;
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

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
