//! One tick's picture as self-contained, pointer-free bytes: a sequence of [`Command`]s.

mod batch;
mod command;
mod joint;
mod light;
mod material;
mod material_encoding;
mod pool;
mod reader;
mod run;
mod sprite;
mod vertex;
mod writer;

pub use batch::{MAX_SHEETS, Sheet, Sheets, SpriteRecord};
pub use command::{Command, View};
pub use joint::{Joint, Rows};
pub use light::{Fog, Light, MAX_POINT_LIGHTS, PointLight, ShadowArea};
pub use material::{Blend, Depth, Effect, Material, MeshPlace};
pub use pool::{FramePool, SharedFrame};
pub use reader::{Commands, commands};
pub use run::PackedLook;
pub use sprite::{SpriteLook, SpritePlace};
pub use vertex::{Topology, Vertex, Vertex2d};
pub use writer::{FrameBuffer, FrameFull};
