//! What a 3D world is made of: a graph of nodes, cameras, sky, terrain and effects.

mod billboard;
mod cameras;
mod graph;
mod look;
mod particles;
mod shadow;
mod sky;
mod terrain;

pub use billboard::{Billboard, soft_disc};
pub use cameras::{FirstPerson, Follow, Orbit};
pub use graph::{Graph, NodeId, Pick};
pub use look::Look;
pub use particles::{ParticleStyle, Particles};
pub use shadow::BlobShadow;
pub use sky::Sky;
pub use terrain::{HeightMap, Terrain};
