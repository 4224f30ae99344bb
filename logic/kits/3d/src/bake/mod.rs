//! Working out light ahead of time, into lightmaps.
//!
//! [`unwrap`] gives any mesh a place in a lightmap, and a [`Baker`] fills that in on every core.

mod baker;
mod boxes;
mod lighting;
mod texels;
mod unwrap;

pub use baker::Baker;
pub use boxes::BoxLevel;
pub use lighting::{Lamp, Lighting};
pub use unwrap::{NoRoom, unwrap};

/// The longest side of a lightmap.
pub const MAX_SIDE: u32 = 4_096;
