//! The two renderers, and all that they share: resources, planning, sorting, batching and the state cache.
//!
//! A frame is checked and laid out once, as a [`plan`]. Its views then become batches, which a
//! [`Pipeline`](pipeline::Pipeline) turns into the calls of ES1 or ES2.

mod batcher2d;
mod batcher3d;
mod canvas;
mod device;
mod error;
mod es1;
mod es2;
mod lists;
mod merging;
mod meshes;
mod order;
mod passes;
mod pipeline;
mod pixel_map;
mod plan;
mod planner;
mod quad;
mod records;
mod renderer;
mod resample;
mod scene;
mod shadows;
mod skins;
mod state;
mod strokes;
mod style;
mod texture_sort;
mod textures;
mod view_painter;
mod views;

pub use error::{RenderError, ShaderError};
pub use renderer::{FrameStats, Renderer};
