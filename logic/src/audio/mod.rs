//! A game's sound: starting, changing and stopping voices, and asking what still plays.
//!
//! ```
//! # use tickreel_logic::{audio::*, resource::*};
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let beep = cx.sound(SoundData::mono(8000, &[0.5, -0.5].repeat(400)))?;
//! let voice = cx.audio().play(Play::new(beep).volume(0.5).pan(-0.3))?;
//! assert!(cx.audio().is_playing(voice));
//!
//! // Turns the music down to a quarter, over two seconds.
//! cx.audio().set_bus_volume(Bus::MUSIC, 0.25, 2.0)?;
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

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
