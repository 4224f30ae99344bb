//! When to draw, and which moment of the game to show.

mod interpolation;
mod limiter;

pub(crate) use interpolation::Interpolation;
pub(crate) use limiter::Limiter;
