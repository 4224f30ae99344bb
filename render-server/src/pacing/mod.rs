//! When to draw, and which moment of the game to show.

mod interpolation;
#[cfg(not(target_family = "wasm"))]
mod limiter;

pub(crate) use interpolation::Interpolation;
#[cfg(not(target_family = "wasm"))]
pub(crate) use limiter::Limiter;
