//! A sound file, decoded a packet at a time.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

use super::downmix::{append, stereo_weights};
use super::error::{DecodeSoundError, SOUND_RATES, damaged};

pub(super) struct Packets<'a> {
    reader: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    interleaved: Vec<f32>,
    /// The rate, and what each of the file's channels gives to left and right.
    layout: Option<(u32, Vec<[f32; 2]>)>,
    /// How many frames have been decoded.
    pub(super) frames: u64,
}

impl<'a> Packets<'a> {
    pub(super) fn open(
        file: impl AsRef<[u8]> + Send + Sync + 'a,
    ) -> Result<Self, DecodeSoundError> {
        let marked = looks_like_sound(file.as_ref());
        let stream = MediaSourceStream::new(
            Box::new(Cursor::new(file)),
            MediaSourceStreamOptions::default(),
        );
        let reader = symphonia::default::get_probe()
            .probe(
                &Hint::new(),
                stream,
                FormatOptions::default(),
                MetadataOptions::default(),
            )
            .map_err(|error| match error {
                _ if !marked => DecodeSoundError::UnknownFormat,
                Error::Unsupported(what) => DecodeSoundError::Unsupported(what.into()),
                error => damaged(0, error),
            })?;
        let track = reader
            .default_track(TrackType::Audio)
            .ok_or(DecodeSoundError::Empty)?;
        let parameters = track
            .codec_params
            .as_ref()
            .and_then(|parameters| parameters.audio());
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(
                parameters.ok_or(DecodeSoundError::Empty)?,
                &AudioDecoderOptions::default(),
            )
            .map_err(|error| DecodeSoundError::Unsupported(error.to_string()))?;
        Ok(Self {
            track: track.id,
            reader,
            decoder,
            interleaved: Vec::new(),
            layout: None,
            frames: 0,
        })
    }

    /// Appends the next packet's samples, as mono or stereo. Returns false at the end.
    pub(super) fn read(&mut self, out: &mut Vec<f32>) -> Result<bool, DecodeSoundError> {
        let packet = loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => break packet,
                Ok(Some(_)) => {}
                Ok(None) | Err(Error::ResetRequired) => return Ok(false),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(false);
                }
                Err(error) => return Err(damaged(self.frames, error)),
            }
        };
        let buffer = self
            .decoder
            .decode(&packet)
            .map_err(|error| damaged(self.frames, error))?;
        let spec = buffer.spec();
        if !SOUND_RATES.contains(&spec.rate()) {
            return Err(DecodeSoundError::Rate(spec.rate()));
        }
        let (rate, weights) = self
            .layout
            .get_or_insert_with(|| (spec.rate(), stereo_weights(spec.channels())));
        if (*rate, weights.len()) != (spec.rate(), spec.channels().count()) || weights.is_empty() {
            return Err(damaged(
                self.frames,
                "its rate or number of channels changes",
            ));
        }
        self.frames += buffer.frames() as u64;
        buffer.copy_to_vec_interleaved(&mut self.interleaved);
        append(out, &self.interleaved, weights);
        Ok(true)
    }

    /// The rate and the file's number of channels, once there has been something to hear.
    pub(super) fn format(&self) -> Result<(u32, usize), DecodeSoundError> {
        let layout = self.layout.as_ref().filter(|_| self.frames > 0);
        layout
            .map(|(rate, weights)| (*rate, weights.len()))
            .ok_or(DecodeSoundError::Empty)
    }
}

/// Whether a file's first bytes are those of a kind that [`decode_sound`] reads. An MP3 with no
/// tags has no such mark.
pub fn looks_like_sound(file: &[u8]) -> bool {
    let wav = file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE");
    wav || [&b"OggS"[..], b"fLaC", b"ID3"]
        .iter()
        .any(|magic| file.starts_with(magic))
}
