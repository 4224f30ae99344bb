//! Models: reading MDL, OBJ and glTF files, sharing them, and drawing them still or animated.
//!
//! ```
//! # use tickreel_kit3d::model::*;
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/village"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let mut villager = Animator::new(Models::new().read(cx, "villager.gltf")?);
//! villager.play("walk", 0.2)?;
//! villager.advance(cx.dt());
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

mod animator;
mod bending;
mod cache;
mod clip;
mod contents;
mod data;
mod file;
mod gltf;
mod loaded;
mod mdl;
mod obj;
mod outfit;
mod picking;
mod pieces;
mod primitive;
mod reach;
mod rig;
mod surface;

pub use animator::{AnimationError, AnimationLayer, Animator};
pub use cache::Models;
pub use contents::ModelNode;
pub use data::{MAX_TRIANGLES, ModelData};
pub use loaded::Model;
pub use mdl::{Encoding, Mdl, MdlError};
pub use rig::ModelLight;
pub use surface::{Picture, Surface};
