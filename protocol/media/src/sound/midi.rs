//! A MIDI file played on a SoundFont.

use std::sync::Arc;

use rustysynth::{MidiFile, MidiFileSequencer, SoundFont, Synthesizer, SynthesizerSettings};
use tickreel_protocol::audio::MIX_RATE;

use super::DecodeSoundError;
use super::error::{damaged, guarded};

const BLOCK: usize = 512;

pub(super) struct Synthesiser {
    sequencer: MidiFileSequencer,
    score: Arc<MidiFile>,
}

impl Synthesiser {
    pub(super) fn new(score: &[u8], mut font: &[u8]) -> Result<Self, DecodeSoundError> {
        check_chunks(font)?;
        let score = Arc::new(read_score(score)?);
        let font = Arc::new(
            SoundFont::new(&mut font)
                .map_err(|error| damaged(0, format_args!("in its SoundFont, {error}")))?,
        );
        let synthesizer = Synthesizer::new(&font, &SynthesizerSettings::new(MIX_RATE as i32))
            .map_err(|error| damaged(0, error))?;
        let mut synthesiser = Self {
            sequencer: MidiFileSequencer::new(synthesizer),
            score,
        };
        synthesiser.rewind();
        Ok(synthesiser)
    }

    pub(super) fn seconds(&self) -> f64 {
        self.score.get_length()
    }

    /// The sequencer loops by itself, which is what lets the last notes ring into the first.
    pub(super) fn rewind(&mut self) {
        if self.sequencer.get_midi_file().is_none() {
            self.sequencer.play(&self.score, true);
        }
    }

    pub(super) fn render(&mut self, wanted: usize, out: &mut Vec<[f32; 2]>) {
        let [mut left, mut right] = [[0.0; BLOCK]; 2];
        let count = wanted.min(BLOCK);
        self.sequencer
            .render(&mut left[..count], &mut right[..count]);
        out.extend(
            left.into_iter()
                .zip(right)
                .take(count)
                .map(<[f32; 2]>::from),
        );
    }
}

/// How long a MIDI file lasts, in seconds.
pub fn midi_seconds(file: &[u8]) -> Result<f64, DecodeSoundError> {
    guarded(|| Ok(read_score(file)?.get_length()))
}

fn read_score(mut file: &[u8]) -> Result<MidiFile, DecodeSoundError> {
    MidiFile::new(&mut file).map_err(|error| damaged(0, format_args!("as MIDI, {error}")))
}

/// The synthesiser allocates whatever a chunk claims, so each claim is held against the file first.
fn check_chunks(mut rest: &[u8]) -> Result<(), DecodeSoundError> {
    while let Some((&[a, b, c, d, ref size @ ..], body)) = rest.split_first_chunk::<8>() {
        let size = u32::from_le_bytes(*size) as usize;
        if size > body.len() {
            return Err(damaged(
                0,
                "in its SoundFont, a chunk is longer than the file",
            ));
        }
        let is_list = matches!(&[a, b, c, d], b"RIFF" | b"LIST");
        rest = body
            .get(if is_list { 4 } else { size }..)
            .unwrap_or_default();
    }
    Ok(())
}
