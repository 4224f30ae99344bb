//! What a 3D world is made of: a graph of nodes, cameras, sky, terrain and effects.
//!
//! ```
//! # use tickreel_kit3d::scene::*;
//! # use tickreel_logic::{math::*};
//! # use tickreel_kit3d::model::Models;
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/village"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let mut graph = Graph::new();
//! graph.add(Models::new().read(cx, "oak.mdl")?, Transform::at(Vec3::X));
//! graph.tick(cx.tick());
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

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
