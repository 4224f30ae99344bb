//! Sound files, decoded whole or as they play.

mod decode;
#[cfg_attr(not(feature = "midi"), path = "no_midi.rs")]
mod midi;
mod packets;
mod stream;

pub use decode::{
    DecodeSoundError, DecodedSound, MAX_SOUND_FRAMES, SOUND_RATES, decode_sound, looks_like_sound,
};
pub use stream::{StreamReader, midi_stream, sound_stream};
