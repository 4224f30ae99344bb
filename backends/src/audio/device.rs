//! A thread that keeps a stream open on the default sound device, whichever that is.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Error, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use tickreel_protocol::audio::MIX_RATE;
use tickreel_protocol::panics::{make_vital, spawn_vital};

use super::live::{self, Feeder};
use super::rate_adapter::RateAdapter;

/// Frames that the device is asked to take at a time: about 11 ms.
const BUFFER: u32 = 512;
/// How soon to look again after losing a device. The wait doubles while there is none.
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LAST_RETRY: Duration = Duration::from_secs(4);
/// How long the mixer gets to fade out and be heard before a suspended game lets go of the device.
const LAST_SOUND: Duration = Duration::from_millis(250);

/// Whether the lack of a device has been logged. One process may play many games in turn.
static WARNED: AtomicBool = AtomicBool::new(false);

enum Signal {
    StreamLost,
    Suspend(bool),
    Quit,
}

/// The game's handle on the device thread.
pub(super) struct Device {
    feeder: Option<Feeder>,
    feeders: Receiver<Feeder>,
    signals: Sender<Signal>,
    suspended: bool,
    thread: Option<JoinHandle<()>>,
}

impl Device {
    /// Starts looking for a device. Opening one can take long, so the game does not wait for it.
    pub(super) fn start() -> std::io::Result<Self> {
        let (send_feeder, feeders) = bounded(1);
        let (signals, receive) = bounded(4);
        let lost = signals.clone();
        let unclaimed = feeders.clone();
        let hand_over = move |feeder| {
            drop(unclaimed.try_recv());
            drop(send_feeder.try_send(feeder));
        };
        let thread = spawn_vital("tickreel-audio", move || {
            follow_default_device(&receive, &lost, hand_over)
        })?;
        Ok(Self {
            feeder: None,
            feeders,
            signals,
            suspended: false,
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

    /// Closes the stream of a suspended game, since even a silent one keeps a phone awake. Call it
    /// in each tick: it never waits, and tries again if the thread is busy.
    pub(super) fn suspend(&mut self, suspended: bool) {
        if self.suspended != suspended && self.signals.try_send(Signal::Suspend(suspended)).is_ok()
        {
            self.suspended = suspended;
        }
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
    let mut stream = None;
    let mut suspended = false;
    let mut retry = FIRST_RETRY;
    // How long until the stream is opened, or if the game is suspended, closed.
    let mut wait = Some(Duration::ZERO);
    loop {
        let signal = match wait {
            Some(wait) => signals.recv_timeout(wait),
            None => signals.recv().map_err(RecvTimeoutError::from),
        };
        wait = match signal {
            Ok(Signal::Quit) | Err(RecvTimeoutError::Disconnected) => return,
            Ok(Signal::Suspend(now)) => {
                suspended = now;
                Some(if now { LAST_SOUND } else { Duration::ZERO })
            }
            // A dying stream may report more than once; none of that concerns the next one.
            Ok(Signal::StreamLost) => {
                stream = None;
                Some(retry)
            }
            Err(RecvTimeoutError::Timeout) if suspended => {
                stream = None;
                None
            }
            Err(RecvTimeoutError::Timeout) if stream.is_some() => None,
            Err(RecvTimeoutError::Timeout) => match open(lost) {
                Ok((opened, feeder)) => {
                    hand_over(feeder);
                    WARNED.store(false, Relaxed);
                    stream = Some(opened);
                    retry = FIRST_RETRY;
                    None
                }
                Err(error) => {
                    if !WARNED.swap(true, Relaxed) {
                        log::warn!("no sound device, so the game runs silently ({error})");
                    }
                    let longer = LAST_RETRY.min(retry * 2);
                    Some(std::mem::replace(&mut retry, longer))
                }
            },
        };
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
        SampleFormat::I8 => build::<i8>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::F64 => build::<f64>,
        _ => build::<f32>,
    };
    // On macOS, cpal would set the hardware to our rate, for every program and for good.
    let first = if cfg!(target_vendor = "apple") {
        short
    } else {
        ideal
    };
    build(&device, first, lost)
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
        make_vital();
        for part in buffer.chunks_mut(stereo.len() * channels) {
            let stereo = &mut stereo[..part.len() / channels];
            adapter.fill(stereo, |out| mixer.fill(out));
            for (frame, &mut [left, right]) in part.chunks_exact_mut(channels).zip(stereo) {
                let sample = |value: f32| T::from_sample(value.clamp(-1.0, 0.999_999));
                match frame {
                    [mono] => *mono = sample((left + right) / 2.0),
                    [first, second, others @ ..] => {
                        *first = sample(left);
                        *second = sample(right);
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
