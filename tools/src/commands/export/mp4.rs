//! Ticks and their sound as an MP4 film, encoded by the ffmpeg that is installed.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail};

use super::selection::{Selection, flattened};
use crate::files::{copy_file, probe};

pub(super) fn write(mut selection: Selection, path: &Path) -> Result<()> {
    probe(path)?;
    let folder = tempfile::tempdir()?;
    super::wav::write(&mut selection, &folder.path().join("sound.wav"))?;
    let size = selection.fix_size()?;
    let log = folder.path().join("log.txt");
    let started = Command::new("ffmpeg")
        .current_dir(folder.path())
        .args([
            "-v",
            "error",
            "-f",
            "rawvideo",
            "-pixel_format",
            "rgba",
            "-video_size",
            &format!("{}x{}", size.x, size.y),
        ])
        .args([
            "-framerate",
            &format!(
                "{}/{}",
                selection.reel.header().tick_rate,
                selection.every()
            ),
            "-i",
            "-",
            "-i",
            "sound.wav",
        ])
        // Players want 4:2:0 colour, which wants even sides.
        .args([
            "-vf",
            "pad=ceil(iw/2)*2:ceil(ih/2)*2",
            "-pix_fmt",
            "yuv420p",
            "-colorspace",
            "smpte170m",
        ])
        .args(["-movflags", "+faststart", "film.mp4"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(&log)?)
        .spawn();
    let mut ffmpeg = started.map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!(
            "exporting MP4 needs ffmpeg, which is not installed: install it, or export a .gif"
        ),
        _ => anyhow!("cannot run ffmpeg: {error}"),
    })?;
    let mut pipe = ffmpeg.stdin.take().context("ffmpeg has no input")?;
    let fed = selection.pictures(|_, picture| {
        pipe.write_all(&flattened(picture))
            .map_err(|error| anyhow!("ffmpeg stopped reading: {error}"))
    });
    drop(pipe);
    let status = ffmpeg.wait()?;
    if !status.success() {
        let said = std::fs::read_to_string(log).unwrap_or_default();
        match fed {
            Err(error) => bail!("{error:#}\n{}", said.trim()),
            Ok(()) => bail!("ffmpeg failed ({status}): {}", said.trim()),
        }
    }
    fed?;
    copy_file(&folder.path().join("film.mp4"), path).map(drop)
}
