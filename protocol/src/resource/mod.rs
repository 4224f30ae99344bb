//! What outlives a frame, the operations that change it, and the [`Ledger`] that can rebuild it.

mod data;
mod error;
mod ledger;
mod list;
mod mesh;
mod op;
mod shader;
mod sound;
mod texture;

pub use data::Resource;
pub use error::ResourceError;
pub use ledger::{Entry, Ledger};
pub use list::ListData;
pub use mesh::MeshData;
pub(crate) use mesh::check_indices;
pub use op::ResourceOp;
pub use shader::{Fallback, ShaderData};
pub use sound::SoundData;
pub use texture::{Filter, MAX_TEXTURE_SIDE, Sampling, TextureData, TextureSource, Wrap};
