//! Music, which travels as its file and is decoded as it plays.

use std::sync::OnceLock;

use tickreel_protocol::audio::{MIX_RATE, StreamData};
use tickreel_protocol::wire::Blob;

use super::DecodeSoundError;
use super::error::guarded;
use super::midi::Synthesiser;
use super::packets::Packets;

/// The longest piece of music, in frames: about twelve hours at 48 kHz.
const MAX_FRAMES: u64 = i32::MAX as u64;

/// Decodes all of a sound file, keeping none of it, to find its length and any damage.
pub fn sound_stream(file: Blob) -> Result<StreamData, DecodeSoundError> {
    link_decoders();
    let (sample_rate, frames) = guarded(|| {
        let mut packets = Packets::open(&file[..])?;
        let mut samples = Vec::new();
        while packets.read(&mut samples)? {
            samples.clear();
            if packets.frames() > MAX_FRAMES {
                return Err(DecodeSoundError::Unsupported(
                    "it lasts over twelve hours".into(),
                ));
            }
        }
        Ok((packets.format()?.0, packets.frames() as u32))
    })?;
    Ok(StreamData {
        file,
        sound_font: None,
        sample_rate,
        frames,
    })
}

/// A MIDI file, to be played on the instruments of a SoundFont 2 file.
pub fn midi_stream(file: Blob, sound_font: Blob) -> Result<StreamData, DecodeSoundError> {
    link_decoders();
    let seconds = guarded(|| Ok(Synthesiser::new(&file, &sound_font)?.seconds()))?;
    let frames = (seconds * f64::from(MIX_RATE))
        .round()
        .min(MAX_FRAMES as f64) as u32;
    if frames == 0 {
        return Err(DecodeSoundError::Empty);
    }
    Ok(StreamData {
        file,
        sound_font: Some(sound_font),
        sample_rate: MIX_RATE,
        frames,
    })
}

/// Music that is being decoded from its start.
pub trait ReadStream: Send {
    /// Goes back to the start. MIDI notes that are dying away ring on.
    fn rewind(&mut self) -> Result<(), DecodeSoundError>;

    /// Appends some frames, up to `wanted` if that is possible. Returns false at the end.
    fn read(&mut self, wanted: usize, out: &mut Vec<[f32; 2]>) -> Result<bool, DecodeSoundError>;
}

/// What starts decoding.
pub type OpenStream = fn(&StreamData) -> Result<Box<dyn ReadStream>, DecodeSoundError>;

/// In a browser, decoders are reached only through this, so a game with no music is built without them.
pub static DECODERS: OnceLock<OpenStream> = OnceLock::new();

/// Sets [`DECODERS`].
pub fn link_decoders() -> OpenStream {
    *DECODERS.get_or_init(|| |data| Ok(Box::new(StreamReader::new(data)?)))
}

/// Starts decoding a piece of music.
pub fn open_stream(data: &StreamData) -> Result<Box<dyn ReadStream>, DecodeSoundError> {
    if cfg!(target_family = "wasm") {
        DECODERS.get().ok_or(DecodeSoundError::UnknownFormat)?(data)
    } else {
        link_decoders()(data)
    }
}

struct StreamReader {
    data: StreamData,
    decoder: Decoder,
    samples: Vec<f32>,
}

enum Decoder {
    File(Box<Packets<'static>>),
    Midi(Box<Synthesiser>),
}

impl StreamReader {
    fn new(data: &StreamData) -> Result<Self, DecodeSoundError> {
        let decoder = guarded(|| match &data.sound_font {
            Some(font) => Synthesiser::new(&data.file, font)
                .map(|synthesiser| Decoder::Midi(synthesiser.into())),
            None => Packets::open(data.file.clone())
                .map(|packets| Decoder::File(packets.at_least(data.frames.into()).into())),
        })?;
        Ok(Self {
            data: data.clone(),
            decoder,
            samples: Vec::new(),
        })
    }
}

impl ReadStream for StreamReader {
    fn rewind(&mut self) -> Result<(), DecodeSoundError> {
        match &mut self.decoder {
            Decoder::Midi(synthesiser) => synthesiser.rewind(),
            Decoder::File(_) => *self = Self::new(&self.data)?,
        }
        Ok(())
    }

    fn read(&mut self, wanted: usize, out: &mut Vec<[f32; 2]>) -> Result<bool, DecodeSoundError> {
        guarded(|| match &mut self.decoder {
            Decoder::Midi(synthesiser) => {
                synthesiser.render(wanted, out);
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
