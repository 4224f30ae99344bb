//! All that the two renderers share: resources, planning, sorting, batching and the state cache.
//!
//! A frame is checked and laid out once, as a [`plan`]. Its views then become batches, which a
//! [`Pipeline`](pipeline::Pipeline) turns into the calls of ES1 or ES2.

mod canvas;
mod error;
mod flats;
mod meshes;
mod order;
mod passes;
pub(crate) mod pipeline;
mod plan;
mod planner;
mod quad;
mod renderer;
mod resample;
mod scene;
mod sheet;
mod solids;
pub(crate) mod state;
mod textures;
mod untangle;
mod views;

pub use error::{RenderError, ShaderError};
pub use renderer::{FrameStats, Renderer};
pub(crate) use textures::texel;
