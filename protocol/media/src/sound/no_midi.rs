//! What stands for the synthesiser in a build without one.

use super::DecodeSoundError;

pub(super) enum Synthesiser {}

impl Synthesiser {
    pub(super) fn new(_: &[u8], _: &[u8]) -> Result<Self, DecodeSoundError> {
        Err(DecodeSoundError::Unsupported(
            "MIDI needs Tickreel's `midi` feature".into(),
        ))
    }

    pub(super) fn seconds(&self) -> f64 {
        match *self {}
    }

    pub(super) fn rewind(&mut self) {}

    pub(super) fn render(&mut self, _: usize, _: &mut Vec<[f32; 2]>) {}
}
