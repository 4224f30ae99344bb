//! Sound files, decoded whole or as they play.

mod codec;
mod cut;
mod decode;
mod downmix;
mod error;
#[cfg_attr(not(feature = "midi"), path = "no_midi.rs")]
mod midi;
mod packets;
mod resample;
mod stream;
mod surround;
mod wav;

pub use decode::{DecodedSound, decode_sound};
pub use error::{DecodeSoundError, MAX_SOUND_FRAMES, SOUND_RATES};
#[cfg(feature = "midi")]
pub use midi::midi_seconds;
pub use packets::looks_like_sound;
pub use stream::{
    DECODERS, OpenStream, ReadStream, link_decoders, midi_stream, open_stream, sound_stream,
};
