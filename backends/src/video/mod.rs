//! Movies, decoded into textures.

mod color;
#[cfg_attr(target_family = "wasm", path = "inline.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "worker.rs")]
mod decoder;
mod h264;
mod upright;

pub(crate) use decoder::MovieDecoder;
