//! Sound files to samples: WAV, Ogg Vorbis, MP3 and FLAC.

use tickreel_protocol::resource::SoundData;
use tickreel_protocol::wire::Array;

use super::error::{DecodeSoundError, MAX_SOUND_FRAMES, guarded};
use super::packets::Packets;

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

fn decode(file: &[u8]) -> Result<DecodedSound, DecodeSoundError> {
    let mut packets = Packets::open(file)?;
    let mut samples = Vec::new();
    while packets.read(&mut samples)? {
        if packets.frames() > MAX_SOUND_FRAMES {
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
        frames: packets.frames(),
    })
}
