//! The front through which a game's or a reel's ticks become sound.

use std::io;
use std::path::{Path, PathBuf};

use tickreel_protocol::audio::{AudioCommand, AudioState, tick_start};
use tickreel_protocol::{PendingFile, Tick, TickRecord};

use super::device::Device;
use super::wav::WavFile;

/// The WAV file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct AudioError {
    path: PathBuf,
    cause: io::Error,
}

/// Where sound goes. Feed it every tick, in order; that neither allocates nor waits for a device.
///
/// ```no_run
/// # use tickreel_backends::audio::{AudioError, AudioOut};
/// # fn play(ticks: &[tickreel_protocol::TickRecord]) -> Result<(), AudioError> {
/// let mut audio = AudioOut::new(60).with_device().with_wav("mix.wav".as_ref())?;
/// for record in ticks {
///     audio.feed(record);
/// }
/// audio.finish()
/// # }
/// ```
pub struct AudioOut {
    tick_rate: u32,
    state: AudioState,
    device: Option<Device>,
    wav: Option<(PathBuf, io::Result<WavFile>)>,
}

impl AudioOut {
    /// An output that goes nowhere, for a game of `tick_rate` ticks a second.
    pub fn new(tick_rate: u32) -> Self {
        Self {
            tick_rate,
            state: AudioState::default(),
            device: None,
            wav: None,
        }
    }

    /// Also plays on the default sound device, and moves to another if that one goes. While there
    /// is none it is silent, and logs that once. While the game is suspended, it lets go of the device.
    pub fn with_device(mut self) -> Self {
        self.device = Device::start()
            .inspect_err(|error| log::warn!("cannot start sound: {error}"))
            .ok();
        self
    }

    /// Also writes 48 kHz 16-bit stereo to `path`, where the file appears on [`AudioOut::finish`].
    pub fn with_wav(mut self, path: &Path) -> Result<Self, AudioError> {
        let mut wav = PendingFile::create(path)
            .and_then(WavFile::new)
            .map_err(|cause| AudioError {
                path: path.into(),
                cause,
            })?;
        wav.mixer.restore(&self.state);
        self.wav = Some((path.into(), Ok(wav)));
        Ok(self)
    }

    /// Plays one tick.
    pub fn feed(&mut self, record: &TickRecord) {
        self.play(record.tick, &record.audio);
    }

    /// Carries on from `state`, as after a seek. The default state is silence.
    pub fn restore(&mut self, state: &AudioState) {
        self.state.assign(state);
        if let Some(feeder) = self.device.as_mut().and_then(Device::feeder) {
            feeder.invalidate();
            feeder.feed(0, state, &[]);
        }
        if let Some((_, Ok(wav))) = &mut self.wav {
            wav.mixer.restore(state);
        }
    }

    /// What is playing at the start of the next tick.
    pub fn state(&self) -> &AudioState {
        &self.state
    }

    /// Closes the device and completes the file, or reports why writing it failed.
    pub fn finish(self) -> Result<(), AudioError> {
        let Some((path, wav)) = self.wav else {
            return Ok(());
        };
        wav.and_then(WavFile::finish)
            .map_err(|cause| AudioError { path, cause })
    }

    pub(super) fn play(&mut self, tick: Tick, commands: &[AudioCommand]) {
        if let Some(feeder) = self.device.as_mut().and_then(Device::feeder) {
            feeder.feed(tick_start(tick, self.tick_rate), &self.state, commands);
        }
        if let Some((_, outcome)) = &mut self.wav
            && let Ok(wav) = outcome
            && let Err(error) = wav.write_tick(tick, self.tick_rate, commands)
        {
            *outcome = Err(error);
        }
        self.state.fold(tick, self.tick_rate, commands);
        if let Some(device) = &mut self.device {
            device.suspend(self.state.is_suspended());
        }
    }
}
