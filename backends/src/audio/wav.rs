//! The mix written to a WAV file, tick by tick, with no regard to real time.

use std::fs::File;
use std::io;
use std::io::BufWriter;

use hound::{SampleFormat, WavSpec, WavWriter};
use tickreel_protocol::audio::{AudioCommand, MIX_RATE};
use tickreel_protocol::{PendingFile, Tick};

use super::{Mixer, StereoSample};

/// A WAV file counts its bytes in 32 bits, which is a little over six hours.
const MAX_SAMPLES: usize = (u32::MAX as usize - 1024) / 2;

pub(super) struct WavFile {
    pub(super) mixer: Mixer,
    samples: Vec<StereoSample>,
    writer: WavWriter<BufWriter<File>>,
    file: PendingFile,
}

impl WavFile {
    pub(super) fn new(file: PendingFile) -> io::Result<Self> {
        let spec = WavSpec {
            channels: 2,
            sample_rate: MIX_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let writer = WavWriter::new(BufWriter::new(file.handle()?), spec).map_err(into_io)?;
        Ok(Self {
            mixer: Mixer::default(),
            samples: Vec::new(),
            writer,
            file,
        })
    }

    pub(super) fn write_tick(
        &mut self,
        tick: Tick,
        tick_rate: u32,
        commands: &[AudioCommand],
    ) -> io::Result<()> {
        self.mixer
            .mix_tick(tick, tick_rate, commands, &mut self.samples);
        if let Some(error) = self.mixer.failure() {
            return Err(io::Error::other(format!("its music cannot play: {error}")));
        }
        let values = self.samples.as_flattened();
        if self.writer.len() as usize + values.len() > MAX_SAMPLES {
            return Err(io::Error::other("a WAV file cannot hold more than 6 hours"));
        }
        let mut writer = self.writer.get_i16_writer(values.len() as u32);
        for value in values {
            writer.write_sample((value * 32768.0).round() as i16);
        }
        writer.flush().map_err(into_io)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.writer.finalize().map_err(into_io)?;
        self.file.commit()
    }
}

fn into_io(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}
