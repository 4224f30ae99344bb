//! The mixer and the places its sound goes: a device, a WAV file, both or neither.
//!
//! [`AudioOut`] is the front that logic or a reel player feeds once a tick. [`Mixer`] is the
//! device-free part, for whoever wants the samples themselves.

mod device;
mod kernel;
mod limiter;
mod live;
mod mixer;
mod music;
mod out;
mod rate_adapter;
mod sampler;
mod streamer;
#[cfg(test)]
mod tests;
mod wav;

pub use mixer::Mixer;
pub use out::{AudioError, AudioOut};

/// One instant of the mix: left, then right.
pub type StereoSample = [f32; 2];
