//! Describing a sound file.

use std::path::Path;

use anyhow::Result;
use serde_json::json;
use tickreel::internal::protocol::audio::{decode_sound, looks_like_sound};

use super::{Description, Kind, decode};

pub(super) const KIND: Kind = Kind {
    name: "sound",
    recognises: looks_like_sound,
    extensions: &["wav", "ogg", "oga", "mp3", "flac"],
    describe,
};

fn describe(path: &Path) -> Result<Description> {
    let sound = decode(path, decode_sound)?;
    let (rate, channels) = (sound.data.sample_rate, sound.file_channels);
    let seconds = sound.frames as f64 / f64::from(rate);
    let peak = sound
        .data
        .samples
        .items()
        .iter()
        .map(f32::abs)
        .fold(0.0, f32::max);
    let layout = match channels {
        1 => "mono".into(),
        2 => "stereo".into(),
        _ => format!("{channels} channels, played as stereo"),
    };
    Ok(Description {
        json: json!({ "sample_rate": rate, "channels": channels, "seconds": seconds, "frames": sound.frames, "peak": peak }),
        text: format!(
            "a sound of {seconds:.3} s at {rate} Hz, {layout}, peaking at {:.1} dBFS",
            20.0 * peak.log10()
        ),
    })
}
