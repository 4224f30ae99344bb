//! When to draw, and which moment of the game to show.

mod limiter;
mod timeline;

pub(crate) use limiter::Limiter;
pub(crate) use timeline::Timeline;
