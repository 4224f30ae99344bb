//! A sound file, decoded a packet at a time.

use std::io::{Cursor, ErrorKind, Read};

use symphonia::core::audio::AudioSpec;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{
    MediaSource, MediaSourceStream, MediaSourceStreamOptions, ReadOnlySource,
};
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;

use super::codec::Codec;
use super::cut::Cut;
use super::downmix::{append, stereo_weights};
use super::error::{DecodeSoundError, SOUND_RATES, damaged};
use super::resample::{Format, Resampler};
use super::wav::{Wav, is_wav};
use crate::mp4::edits::edits_of;

pub(super) struct Packets<'a> {
    reader: Box<dyn FormatReader + 'a>,
    codec: Codec,
    /// A packet's samples as the file has them, and as mono or stereo.
    interleaved: Vec<f32>,
    mixed: Vec<f32>,
    /// What the latest packet was, and what each of its channels gives to left and right.
    layout: Option<(AudioSpec, Vec<[f32; 2]>)>,
    /// The rate and number of channels that the file starts with.
    first: Option<(u32, usize)>,
    resampler: Resampler,
    cut: Cut,
}

impl<'a> Packets<'a> {
    pub(super) fn open(
        file: impl AsRef<[u8]> + Clone + Send + Sync + 'a,
    ) -> Result<Self, DecodeSoundError> {
        let bytes = file.as_ref();
        let wav = Wav::read(bytes);
        let frames = wav.as_ref().and_then(|wav| wav.frames);
        let mut whole = Cursor::new(file.clone());
        let source: Box<dyn MediaSource + 'a> = match wav {
            Some(wav) => {
                whole.set_position(wav.data.start as u64);
                let mended = Cursor::new(wav.header)
                    .chain(whole.take(wav.data.len() as u64))
                    .chain(std::io::repeat(0).take(wav.padding as u64));
                Box::new(ReadOnlySource::new(mended))
            }
            None => Box::new(whole),
        };
        let stream = MediaSourceStream::new(source, MediaSourceStreamOptions::default());
        let reader = symphonia::default::get_probe()
            .probe(
                &Hint::new(),
                stream,
                FormatOptions::default(),
                MetadataOptions::default(),
            )
            .map_err(|error| match error {
                _ if !looks_like_sound(bytes) => DecodeSoundError::UnknownFormat,
                Error::Unsupported(what) => DecodeSoundError::Unsupported(what.into()),
                error => damaged(0, error),
            })?;
        let edited = reader.default_track(TrackType::Audio).and_then(|track| {
            let rate = track.codec_params.as_ref()?.audio()?.sample_rate?;
            Some(Cut::edited(&edits_of(bytes, track.id)?, rate))
        });
        Ok(Self {
            codec: Codec::new(&*reader)?,
            reader,
            interleaved: Vec::new(),
            mixed: Vec::new(),
            layout: None,
            first: None,
            resampler: Resampler::default(),
            cut: edited.unwrap_or(Cut::first(frames.unwrap_or(u64::MAX))),
        })
    }

    /// Leaves the sound uncut if it is known to be `frames` long, and cutting would make it shorter.
    /// The first release cut nothing, and its reels sound as they did.
    pub(super) fn at_least(mut self, frames: u64) -> Self {
        if self.cut.length() < frames {
            self.cut = Cut::first(u64::MAX);
        }
        self
    }

    /// How many frames have been read.
    pub(super) fn frames(&self) -> u64 {
        self.cut.written
    }

    /// Appends about a packet's samples, as mono or stereo. Returns false at the end.
    pub(super) fn read(&mut self, out: &mut Vec<f32>) -> Result<bool, DecodeSoundError> {
        if self.cut.waiting.is_empty() {
            let Some(packet) = self.next_packet()? else {
                return Ok(false);
            };
            self.decode(packet)?;
        }
        let channels = self.first.map_or(1, |(_, channels)| channels.min(2));
        Ok(self.cut.take(channels, out))
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, DecodeSoundError> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.codec.track => {}
                Ok(packet) => return Ok(packet),
                // The next link of a chained file.
                Err(Error::ResetRequired) => self.codec = Codec::new(&*self.reader)?,
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                Err(error) => return Err(damaged(self.frames(), error)),
            }
        }
    }

    fn decode(&mut self, packet: Packet) -> Result<(), DecodeSoundError> {
        let spec = self
            .codec
            .decode(packet, &mut self.interleaved)
            .map_err(|cause| damaged(self.frames(), cause))?;
        let found = (spec.rate(), spec.channels().count());
        if !SOUND_RATES.contains(&found.0) {
            return Err(DecodeSoundError::Rate(found.0));
        }
        if found.1 == 0 {
            return Err(damaged(self.frames(), "it has no channels"));
        }
        self.layout.take_if(|(known, _)| *known != spec);
        let (_, weights) = self
            .layout
            .get_or_insert_with(|| (spec.clone(), stereo_weights(spec.channels())));
        self.mixed.clear();
        append(&mut self.mixed, &self.interleaved, weights);
        let [from, to] = [found, *self.first.get_or_insert(found)].map(|(rate, channels)| Format {
            rate,
            channels: channels.min(2),
        });
        self.resampler
            .append(&mut self.cut.waiting, &self.mixed, from, to);
        Ok(())
    }

    /// The rate and the file's number of channels, once there has been something to hear.
    pub(super) fn format(&self) -> Result<(u32, usize), DecodeSoundError> {
        self.first
            .filter(|_| self.frames() > 0)
            .ok_or(DecodeSoundError::Empty)
    }
}

/// Whether a file's first bytes are those of a kind that `decode_sound` reads. An MP3 with no
/// tags has no such mark.
pub fn looks_like_sound(file: &[u8]) -> bool {
    is_wav(file)
        || [&b"OggS"[..], b"fLaC", b"ID3"]
            .iter()
            .any(|magic| file.starts_with(magic))
}
