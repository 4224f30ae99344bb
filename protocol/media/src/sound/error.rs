//! Why a sound file cannot be played, and the limits that it may break.

use std::ops::RangeInclusive;

/// The longest sound that is decoded whole, in frames: about 11 minutes at 48 kHz.
pub const MAX_SOUND_FRAMES: u64 = 1 << 25;

/// The sample rates that a sound file may have.
pub const SOUND_RATES: RangeInclusive<u32> = 1_000..=768_000;

/// Why a file could not be decoded as a sound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeSoundError {
    /// It is some other kind of file.
    #[error("not a WAV, Ogg Vorbis, MP3 or FLAC file")]
    UnknownFormat,
    /// The container is known, but not what is inside.
    #[error("the sound's encoding is not supported ({0}); save it as PCM WAV, Vorbis, MP3 or FLAC")]
    Unsupported(String),
    /// The data breaks its format's rules.
    #[error("the sound is damaged after {frames} frames: {cause}")]
    Damaged {
        /// How much decoded well.
        frames: u64,
        /// What the decoder objected to.
        cause: String,
    },
    /// There is nothing to hear.
    #[error("the sound has no samples")]
    Empty,
    /// It is longer than [`MAX_SOUND_FRAMES`].
    #[error("the sound is longer than the limit of {MAX_SOUND_FRAMES} frames")]
    TooLong,
    /// Its rate is outside [`SOUND_RATES`].
    #[error("the sample rate is {0} Hz, outside 1000 to 768000")]
    Rate(u32),
}

/// The decoders are not ours, and some assert on values that they read from the file.
pub(super) fn guarded<T>(
    decode: impl FnOnce() -> Result<T, DecodeSoundError>,
) -> Result<T, DecodeSoundError> {
    tickreel_protocol::panics::catch(decode)
        .unwrap_or_else(|_| Err(damaged(0, "its header holds impossible values")))
}

pub(super) fn damaged(frames: u64, cause: impl ToString) -> DecodeSoundError {
    DecodeSoundError::Damaged {
        frames,
        cause: cause.to_string(),
    }
}
