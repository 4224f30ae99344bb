//! A game's sound: starting, changing and stopping voices, and asking what still plays.

mod asset;
mod controls;
mod desk;
mod listener;
mod play;
#[cfg(test)]
mod tests;

pub use controls::{Audio, AudioError};
pub(crate) use desk::Desk;
pub use listener::Listener;
pub use play::Play;
pub use tickreel_protocol::audio::{Bus, Levels, VoiceId};
