//! Sound files to samples: WAV, Ogg Vorbis, MP3 and FLAC.

use std::ops::RangeInclusive;

use symphonia::core::audio::{Channels, Position};
use tickreel_protocol::resource::SoundData;
use tickreel_protocol::wire::Array;

use super::packets::Packets;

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

/// A decoded sound file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DecodedSound {
    /// The samples, as mono or stereo.
    pub data: SoundData,
    /// How many channels the file has. More than two are mixed down to stereo.
    pub file_channels: usize,
    /// The length in frames.
    pub frames: u64,
}

/// Decodes a whole sound file, without the padding that its encoder added, so that it loops exactly.
///
/// A file that stops short gives the samples that it has, as players do.
pub fn decode_sound(file: &[u8]) -> Result<DecodedSound, DecodeSoundError> {
    guarded(|| decode(file))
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

fn decode(file: &[u8]) -> Result<DecodedSound, DecodeSoundError> {
    let mut packets = Packets::open(file)?;
    let mut samples = Vec::new();
    while packets.read(&mut samples)? {
        if packets.frames > MAX_SOUND_FRAMES {
            return Err(DecodeSoundError::TooLong);
        }
    }
    let (sample_rate, file_channels) = packets.format()?;
    let data = SoundData {
        sample_rate,
        channels: file_channels.min(2) as u8,
        samples: Array::new(&samples),
    };
    Ok(DecodedSound {
        data,
        file_channels,
        frames: packets.frames,
    })
}

/// Whether a file's first bytes are those of a kind that [`decode_sound`] reads. An MP3 with no
/// tags has no such mark.
pub fn looks_like_sound(file: &[u8]) -> bool {
    let wav = file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE");
    wav || [&b"OggS"[..], b"fLaC", b"ID3"]
        .iter()
        .any(|magic| file.starts_with(magic))
}

pub(super) fn append(out: &mut Vec<f32>, samples: &[f32], weights: &[[f32; 2]]) {
    let finite = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
    if weights.len() <= 2 {
        return out.extend(samples.iter().copied().map(finite));
    }
    for frame in samples.chunks_exact(weights.len()) {
        for side in 0..2 {
            out.push(finite(
                frame.iter().zip(weights).map(|(s, w)| s * w[side]).sum(),
            ));
        }
    }
}

/// How much each channel gives to left and right, scaled so that their sum cannot clip.
pub(super) fn stereo_weights(channels: &Channels) -> Vec<[f32; 2]> {
    const HALF_POWER: f32 = std::f32::consts::FRAC_1_SQRT_2;
    let left = Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER;
    let right = Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER;
    let mut weights: Vec<[f32; 2]> = match channels {
        Channels::Positioned(positions) => positions
            .iter()
            .map(|position| match position {
                Position::FRONT_LEFT => [1.0, 0.0],
                Position::FRONT_RIGHT => [0.0, 1.0],
                Position::LFE1 => [0.0; 2],
                _ if left.contains(position) => [HALF_POWER, 0.0],
                _ if right.contains(position) => [0.0, HALF_POWER],
                _ => [HALF_POWER; 2],
            })
            .collect(),
        unplaced => vec![[1.0; 2]; unplaced.count()],
    };
    let total = |side: usize| weights.iter().map(|weight| weight[side]).sum::<f32>();
    let scale = 1.0 / total(0).max(total(1)).max(1.0);
    weights
        .iter_mut()
        .flatten()
        .for_each(|weight| *weight *= scale);
    weights
}
