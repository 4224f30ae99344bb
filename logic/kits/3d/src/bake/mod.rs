//! Working out light ahead of time, into lightmaps.
//!
//! [`unwrap`] gives any mesh a place in a lightmap, and a [`Baker`] fills that in on every core.
//!
//! ```
//! # use tickreel_kit3d::bake::*;
//! # use tickreel_logic::{*, draw::*, math::*, resource::*};
//! let (block, side) = unwrap(&Shape::cube(1.0), 4.0, 256)?;
//! let lightmap = Baker::new(Lighting::default(), &block).bake(&block, side, || ());
//! assert_eq!(lightmap.size(), UVec2::splat(side));
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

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
