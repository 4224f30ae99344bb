//! The decoder for one track.

use symphonia::core::audio::AudioSpec;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use super::error::DecodeSoundError;
use super::surround::SurroundVorbis;

pub(super) struct Codec {
    pub(super) track: u32,
    decoder: Box<dyn AudioDecoder>,
    surround: Option<Box<SurroundVorbis>>,
    /// For MP3, how many frames the encoder says that it added at the end.
    mp3_padding: Option<u64>,
}

impl Codec {
    pub(super) fn new(reader: &dyn FormatReader) -> Result<Self, DecodeSoundError> {
        let track = reader
            .default_track(TrackType::Audio)
            .ok_or(DecodeSoundError::Empty)?;
        let parameters = track
            .codec_params
            .as_ref()
            .and_then(|it| it.audio())
            .ok_or(DecodeSoundError::Empty)?;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &AudioDecoderOptions::default())
            .map_err(|error| DecodeSoundError::Unsupported(error.to_string()))?;
        Ok(Self {
            track: track.id,
            decoder,
            surround: parameters
                .extra_data
                .as_deref()
                .and_then(SurroundVorbis::new)
                .map(Box::new),
            mp3_padding: (parameters.codec == CODEC_ID_MP3)
                .then(|| track.padding.unwrap_or(0).into()),
        })
    }

    /// Puts a packet's samples in `interleaved`, and says what they are.
    pub(super) fn decode(
        &mut self,
        mut packet: Packet,
        interleaved: &mut Vec<f32>,
    ) -> Result<AudioSpec, String> {
        if let Some(surround) = &mut self.surround {
            surround
                .decode(&packet, interleaved)
                .map_err(|error| error.to_string())?;
            return Ok(self.decoder.last_decoded().spec().clone());
        }
        // What lies past the padding is sound: the length was a guess, or another file was joined on.
        if self
            .mp3_padding
            .is_some_and(|padding| packet.trim_end.get() > padding)
        {
            packet.trim_end = Duration::ZERO;
        }
        let buffer = self
            .decoder
            .decode(&packet)
            .map_err(|error| error.to_string())?;
        buffer.copy_to_vec_interleaved(interleaved);
        Ok(buffer.spec().clone())
    }
}
