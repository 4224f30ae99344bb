//! A thread that keeps a stream open on the default sound device, whichever that is.

use std::thread::JoinHandle;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Error, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use tickreel_protocol::audio::MIX_RATE;

use super::live::{self, Feeder};
use super::rate_adapter::RateAdapter;

/// Frames that the device is asked to take at a time: about 11 ms.
const BUFFER: u32 = 512;
/// How soon to look again after losing a device. The wait doubles while there is none.
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LAST_RETRY: Duration = Duration::from_secs(4);

enum Signal {
    StreamLost,
    Quit,
}

/// The game's handle on the device thread.
pub(super) struct Device {
    feeder: Option<Feeder>,
    feeders: Receiver<Feeder>,
    signals: Sender<Signal>,
    thread: Option<JoinHandle<()>>,
}

impl Device {
    /// Starts looking for a device. Opening one can take long, so the game does not wait for it.
    pub(super) fn start() -> std::io::Result<Self> {
        let (send_feeder, feeders) = bounded(1);
        let (signals, receive) = bounded(4);
        let (lost, unclaimed) = (signals.clone(), feeders.clone());
        let hand_over = move |feeder| {
            drop(unclaimed.try_recv());
            drop(send_feeder.try_send(feeder));
        };
        let thread = std::thread::Builder::new()
            .name("tickreel-audio".into())
            .spawn(move || follow_default_device(&receive, &lost, hand_over))?;
        Ok(Self {
            feeder: None,
            feeders,
            signals,
            thread: Some(thread),
        })
    }

    /// The way to the newest stream, once there has been one.
    pub(super) fn feeder(&mut self) -> Option<&mut Feeder> {
        if let Ok(feeder) = self.feeders.try_recv() {
            self.feeder = Some(feeder);
        }
        self.feeder.as_mut()
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        drop(self.signals.send(Signal::Quit));
        drop(self.thread.take().map(JoinHandle::join));
    }
}

fn follow_default_device(
    signals: &Receiver<Signal>,
    lost: &Sender<Signal>,
    hand_over: impl Fn(Feeder),
) {
    let (mut retry, mut warned) = (FIRST_RETRY, false);
    loop {
        match open(lost) {
            Ok((stream, feeder)) => {
                hand_over(feeder);
                (retry, warned) = (FIRST_RETRY, false);
                if !matches!(signals.recv(), Ok(Signal::StreamLost)) {
                    return;
                }
                drop(stream);
            }
            Err(error) if !warned => {
                warned = true;
                log::warn!("no sound device, so the game runs silently ({error})");
            }
            Err(_) => retry = LAST_RETRY.min(retry * 2),
        }
        // A dying stream may report more than once; none of that concerns the next one.
        loop {
            match signals.recv_timeout(retry) {
                Ok(Signal::StreamLost) => {}
                Err(RecvTimeoutError::Timeout) => break,
                Ok(Signal::Quit) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

fn open(lost: &Sender<Signal>) -> Result<(Stream, Feeder), Error> {
    // Left alone, ALSA prints its complaints on standard error, at every attempt.
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
    let device = cpal::default_host()
        .default_output_device()
        .ok_or(ErrorKind::DeviceNotAvailable)?;
    let usual = device.default_output_config()?;
    let ideal = StreamConfig {
        channels: 2,
        sample_rate: MIX_RATE,
        buffer_size: BufferSize::Fixed(BUFFER),
    };
    let short = StreamConfig {
        buffer_size: BufferSize::Fixed(BUFFER),
        ..usual.config()
    };
    let build = match usual.sample_format() {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::F64 => build::<f64>,
        _ => build::<f32>,
    };
    build(&device, ideal, lost)
        .or_else(|_| build(&device, short, lost))
        .or_else(|_| build(&device, usual.config(), lost))
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    lost: &Sender<Signal>,
) -> Result<(Stream, Feeder), Error> {
    let (feeder, mut mixer) = live::connect();
    let mut adapter = RateAdapter::new(config.sample_rate);
    let mut stereo = vec![[0.0; 2]; 8192];
    let channels = usize::from(config.channels.max(1));
    let fill = move |buffer: &mut [T], _: &_| {
        for part in buffer.chunks_mut(stereo.len() * channels) {
            let stereo = &mut stereo[..part.len() / channels];
            adapter.fill(stereo, |out| mixer.fill(out));
            for (frame, &mut [left, right]) in part.chunks_exact_mut(channels).zip(stereo) {
                let sample = |value: f32| T::from_sample(value.clamp(-1.0, 0.999_999));
                match frame {
                    [mono] => *mono = sample((left + right) / 2.0),
                    [first, second, others @ ..] => {
                        (*first, *second) = (sample(left), sample(right));
                        others.fill(T::EQUILIBRIUM);
                    }
                    [] => {}
                }
            }
        }
    };
    let lost = lost.clone();
    let report = move |error: Error| {
        let plays_on = [
            ErrorKind::DeviceChanged,
            ErrorKind::Xrun,
            ErrorKind::RealtimeDenied,
        ];
        if !plays_on.contains(&error.kind()) {
            drop(lost.try_send(Signal::StreamLost));
        }
    };
    let stream = device.build_output_stream(config, fill, report, None)?;
    stream.play()?;
    Ok((stream, feeder))
}
