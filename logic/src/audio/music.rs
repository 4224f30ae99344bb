//! Long sounds, which are decoded as they play.

use tickreel_media::sound::{DecodeSoundError, midi_stream, sound_stream};
use tickreel_protocol::audio::StreamData;

use crate::asset::{Asset, AssetError, AssetPath, Blob, Files};

/// A piece of music. It is kept, and recorded, as its file, and clones share that.
///
/// Loading decodes it once, to find its exact length and any damage, so load a long one in the
/// background. Eight pieces can play at once.
#[derive(Clone, Debug, PartialEq)]
pub struct Music(pub(super) StreamData);

impl Music {
    /// From the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file.
    pub fn decode(file: impl Into<Blob>) -> Result<Self, DecodeSoundError> {
        sound_stream(file.into()).map(Self)
    }

    /// From a MIDI file and the SoundFont 2 file to play it on. It needs the `midi` feature.
    pub fn midi(
        file: impl Into<Blob>,
        sound_font: impl Into<Blob>,
    ) -> Result<Self, DecodeSoundError> {
        midi_stream(file.into(), sound_font.into()).map(Self)
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        (f64::from(self.0.frames) / f64::from(self.0.sample_rate)) as f32
    }
}

impl Asset for Music {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        Self::decode(files.bytes(path)?).map_err(|error| path.error(error))
    }
}
