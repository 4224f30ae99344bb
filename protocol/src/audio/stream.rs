//! Music, which travels as its file and is decoded as it plays.

use super::decode::guarded;
use super::midi::Performance;
use super::packets::Packets;
use super::{DecodeSoundError, MIX_RATE};
use crate::wire::Blob;

/// The longest piece of music, in frames: about twelve hours at 48 kHz.
const MAX_FRAMES: u64 = i32::MAX as u64;

crate::wire! {
    /// A file of music, and what is known of it without decoding it again.
    #[derive(Clone, Debug, PartialEq)]
    pub struct StreamData {
        /// A sound file, or a MIDI file if there is a SoundFont.
        pub file: Blob,
        /// The instruments for a MIDI file.
        pub sound_font: Option<Blob>,
        /// Frames a second.
        pub sample_rate: u32,
        /// Its exact length.
        pub frames: u32,
    }
}

impl StreamData {
    /// Decodes all of a sound file, keeping none of it, to find its length and any damage.
    pub fn of_sound(file: Blob) -> Result<Self, DecodeSoundError> {
        let (sample_rate, frames) = guarded(|| {
            let mut packets = Packets::open(&file[..])?;
            let mut samples = Vec::new();
            while packets.read(&mut samples)? {
                samples.clear();
                if packets.frames > MAX_FRAMES {
                    return Err(DecodeSoundError::Unsupported(
                        "it lasts over twelve hours".into(),
                    ));
                }
            }
            Ok((packets.format()?.0, packets.frames as u32))
        })?;
        Ok(Self {
            file,
            sound_font: None,
            sample_rate,
            frames,
        })
    }

    /// A MIDI file, to be played on the instruments of a SoundFont 2 file.
    pub fn of_midi(file: Blob, sound_font: Blob) -> Result<Self, DecodeSoundError> {
        let seconds = guarded(|| Ok(Performance::new(&file, &sound_font)?.seconds()))?;
        let frames = (seconds * f64::from(MIX_RATE))
            .round()
            .min(MAX_FRAMES as f64) as u32;
        if frames == 0 {
            return Err(DecodeSoundError::Empty);
        }
        Ok(Self {
            file,
            sound_font: Some(sound_font),
            sample_rate: MIX_RATE,
            frames,
        })
    }
}

/// Decodes a [`StreamData`] from its start.
pub struct StreamReader {
    data: StreamData,
    decoder: Decoder,
    samples: Vec<f32>,
}

enum Decoder {
    File(Packets<'static>),
    Midi(Box<Performance>),
}

impl StreamReader {
    /// Opens the file.
    pub fn new(data: &StreamData) -> Result<Self, DecodeSoundError> {
        let decoder = guarded(|| match &data.sound_font {
            Some(font) => Performance::new(&data.file, font)
                .map(|performance| Decoder::Midi(performance.into())),
            None => Packets::open(data.file.clone()).map(Decoder::File),
        })?;
        Ok(Self {
            data: data.clone(),
            decoder,
            samples: Vec::new(),
        })
    }

    /// Goes back to the start. MIDI notes that are dying away ring on.
    pub fn rewind(&mut self) -> Result<(), DecodeSoundError> {
        match &mut self.decoder {
            Decoder::Midi(performance) => performance.rewind(),
            Decoder::File(_) => *self = Self::new(&self.data)?,
        }
        Ok(())
    }

    /// Appends some frames, up to `wanted` if that is possible. Returns false at the end.
    pub fn read(
        &mut self,
        wanted: usize,
        out: &mut Vec<[f32; 2]>,
    ) -> Result<bool, DecodeSoundError> {
        guarded(|| match &mut self.decoder {
            Decoder::Midi(performance) => {
                performance.render(wanted, out);
                Ok(true)
            }
            Decoder::File(packets) => {
                self.samples.clear();
                let more = packets.read(&mut self.samples)?;
                match packets.format() {
                    Ok((_, 1)) => out.extend(self.samples.iter().map(|&sample| [sample; 2])),
                    _ => out.extend_from_slice(self.samples.as_chunks().0),
                }
                Ok(more)
            }
        })
    }
}
