//! What outlives a frame, the operations that change it, and the [`Ledger`] that can rebuild it.

mod apply;
mod data;
mod error;
mod frame_check;
mod ledger;
mod list;
mod mesh;
mod op;
mod plain;
mod shader;
mod skin;
mod sound;
mod texture;

pub use data::Resource;
pub use error::{FrameError, FrameFault, ResourceError};
pub use frame_check::Checker;
pub use ledger::{Entry, Ledger};
pub use list::ListData;
pub use mesh::MeshData;
pub(crate) use mesh::check_indices;
pub use op::ResourceOp;
pub use plain::plain;
pub use shader::{Fallback, ShaderData};
pub use skin::{Influence, SkinData};
pub use sound::SoundData;
pub use texture::{Filter, Sampling, TextureData, TextureSource, Wrap};

/// The longest side of a texture. A renderer scales down what its driver cannot hold.
pub const MAX_TEXTURE_SIDE: u32 = 16_384;
