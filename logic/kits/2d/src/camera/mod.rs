//! Looking at a 2D world: a camera that follows, backgrounds that lag, and worlds that wrap round.

mod parallax;
mod pixels;
mod rig;
mod wrapping;

pub use parallax::Parallax;
pub use rig::Rig;
pub use wrapping::Wrapping;
