//! A server set up by the output flags, and the files that its run leaves.

use std::io;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageFormat};
use serde_json::{Value, json};
use tickreel_backends::audio::{AudioError, AudioOut};
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::{PendingFile, Tick};
use tickreel_server::{Report, Server, Surface, Timings, WindowSettings, painter};

use super::output::{Gl, OutputFlags};
use crate::error::RunError;
use crate::resource::Image;

/// Output files that have been started, so that a bad path fails before the run and not after it.
pub struct Outputs {
    screenshot: Option<Pending>,
    gl_log: Option<Pending>,
    stats: Option<Pending>,
    started: Instant,
}

struct Pending {
    path: PathBuf,
    file: PendingFile,
}

impl OutputFlags {
    /// Makes the server. `size` is used if the flags give none, and `window` describes the window
    /// of that size if there is to be one.
    pub fn server(
        &self,
        size: UVec2,
        window: impl FnOnce(UVec2) -> WindowSettings,
    ) -> Result<(Server, Outputs), RunError> {
        let size = self.size.unwrap_or(size);
        let surface = match self.gl {
            Some(Gl::Recording) if self.screenshot.is_some() => {
                return Err(RunError::Usage(
                    "--screenshot needs --gl real: the recording GL draws no pixels".into(),
                ));
            }
            Some(Gl::Recording) => Surface::Recording(size),
            _ if self.headless => Surface::Headless(size),
            _ => Surface::Window(window(size).vsync(!self.no_vsync)),
        };
        if let Some(path) = &self.screenshot
            && !matches!(
                ImageFormat::from_path(path),
                Ok(ImageFormat::Png | ImageFormat::Jpeg) | Err(_)
            )
        {
            let path = path.display();
            return Err(RunError::Usage(format!(
                "--screenshot {path}: name it .png or .jpg"
            )));
        }
        let start = |path: &Option<PathBuf>| path.as_deref().map(Pending::create).transpose();
        let outputs = Outputs {
            screenshot: start(&self.screenshot)?,
            gl_log: start(&self.gl_log)?,
            stats: start(&self.stats)?,
            started: Instant::now(),
        };
        let mut options = painter::Options::default()
            .ignore_extensions(self.no_extensions)
            .backend(self.backend.into());
        if let Some(log) = &outputs.gl_log {
            options = options.gl_log(BufWriter::new(
                log.file.handle().map_err(RunError::writing(&log.path))?,
            ));
        }
        let losses = self.lose_context_at.iter().copied().map(Tick);
        Ok((
            Server::new(surface, options)
                .lose_context_at(losses)
                .screenshot(self.screenshot.is_some()),
            outputs,
        ))
    }

    /// Makes the sound output: the device if there is a window, and the WAV file if one is asked for.
    pub fn audio(&self, tick_rate: u32) -> Result<AudioOut, AudioError> {
        let mut audio = AudioOut::new(tick_rate);
        if let Some(path) = &self.audio_out {
            audio = audio.with_wav(path)?;
        }
        Ok(if self.is_headless() {
            audio
        } else {
            audio.with_device()
        })
    }
}

impl Outputs {
    /// Completes the files after a run of `ticks` ticks, each of which took the client `tick_time`.
    pub fn finish(self, report: &Report, ticks: u64, tick_time: &Timings) -> Result<(), RunError> {
        if let Some(log) = self.gl_log {
            log.commit(|| Ok(Vec::new()))?;
        }
        if let Some(stats) = self.stats {
            stats.commit(|| {
                Ok(format!(
                    "{:#}\n",
                    statistics(report, ticks, tick_time, self.started.elapsed())
                )
                .into_bytes())
            })?;
        }
        if let Some(screenshot) = self.screenshot {
            let is_jpeg = matches!(
                ImageFormat::from_path(&screenshot.path),
                Ok(ImageFormat::Jpeg)
            );
            screenshot.commit(|| {
                let picture = report
                    .screenshot
                    .as_ref()
                    .ok_or_else(|| io::Error::other("no frame was drawn"))?;
                if is_jpeg {
                    return jpeg(picture);
                }
                Image::from_rgba(picture.size, &picture.pixels)
                    .and_then(|image| image.to_png())
                    .map_err(io::Error::other)
            })?;
        }
        Ok(())
    }
}

impl Pending {
    fn create(path: &Path) -> Result<Self, RunError> {
        Ok(Self {
            path: path.to_owned(),
            file: PendingFile::create(path).map_err(RunError::writing(path))?,
        })
    }

    fn commit(self, rest: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<(), RunError> {
        let written = rest().and_then(|bytes| self.file.handle()?.write_all(&bytes));
        written
            .and_then(|()| self.file.commit())
            .map_err(RunError::writing(&self.path))
    }
}

/// JPEG has no alpha, so the picture is laid over black.
fn jpeg(picture: &painter::Picture) -> io::Result<Vec<u8>> {
    let over_black =
        |&[r, g, b, a]: &[u8; 4]| [r, g, b].map(|it| (u32::from(it) * u32::from(a) / 255) as u8);
    let pixels = Vec::from_iter(picture.pixels.as_chunks().0.iter().flat_map(over_black));
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, 90)
        .encode(
            &pixels,
            picture.size.x,
            picture.size.y,
            ExtendedColorType::Rgb8,
        )
        .map_err(io::Error::other)?;
    Ok(file)
}

fn statistics(report: &Report, ticks: u64, tick_time: &Timings, wall: Duration) -> Value {
    let spread = |timings: &Timings| {
        let millis = |duration: Duration| duration.as_nanos() as f64 / 1e6;
        json!({
            "count": timings.count(),
            "mean": millis(timings.mean()),
            "p50": millis(timings.percentile(50)),
            "p99": millis(timings.percentile(99)),
            "max": millis(timings.max()),
        })
    };
    json!({
        "version": 1,
        "ticks": ticks,
        "frames_drawn": report.frames_drawn,
        "frames_dropped": report.frames_dropped,
        "backend": report.totals.backend.to_string(),
        "gl_version": report.totals.gl_version,
        "draw_calls": report.totals.draw_calls,
        "context_losses": report.totals.context_losses,
        "gl_errors": report.totals.gl_errors,
        "seconds": wall.as_secs_f64(),
        "tick_ms": spread(tick_time),
        "draw_ms": spread(&report.draw_time),
        "frame_ms": spread(&report.frame_time),
        "input_latency_ms": spread(&report.input_latency),
    })
}
