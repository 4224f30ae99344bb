//! A game's sound: starting, changing and stopping voices, and asking what still plays.

mod asset;
mod controls;
mod listener;
mod music;
mod play;
mod playback;
#[cfg(test)]
mod tests;

pub use controls::{Audio, AudioError};
pub use listener::Listener;
pub use music::Music;
pub use play::{Play, Playable};
pub(crate) use playback::Playback;
pub use tickreel_media::sound::DecodeSoundError;
pub use tickreel_protocol::audio::{Bus, BusState, Levels, VoiceId};
