//! The mixer and the places its sound goes: a device, a WAV file, both or neither.
//!
//! [`AudioOut`] is the front that logic or a reel player feeds once a tick. [`Mixer`] is the
//! device-free part, for whoever wants the samples themselves.

#[cfg(not(target_family = "wasm"))]
mod device;
mod kernel;
mod limiter;
mod live;
mod mixer;
mod music;
#[cfg(not(target_family = "wasm"))]
mod out;
#[cfg(not(target_family = "wasm"))]
mod rate_adapter;
mod sampler;
#[cfg(target_family = "wasm")]
mod speaker;
mod streamer;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
mod wav;

pub use mixer::Mixer;
#[cfg(not(target_family = "wasm"))]
pub use out::{AudioError, AudioOut};
#[cfg(target_family = "wasm")]
pub use speaker::Speaker;

/// One instant of the mix: left, then right.
pub type StereoSample = [f32; 2];
