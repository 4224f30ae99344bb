//! Looking at a 2D world: a camera that follows, backgrounds that lag, and worlds that wrap round.
//!
//! ```
//! # use tickreel_kit2d::camera::*;
//! # use tickreel_logic::{math::*};
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let mut rig = Rig::new().lag(0.2).dead_zone(vec2(40.0, 20.0));
//! let player = vec2(500.0, 300.0);
//! rig.follow(cx, player); // In each tick
//! assert_eq!(rig.camera().get().center, player);
//! ```

mod parallax;
mod pixels;
mod rig;
mod wrapping;

pub use parallax::Parallax;
pub use rig::Rig;
pub use wrapping::Wrapping;
