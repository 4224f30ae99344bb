//! Sounds.

use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;
use tickreel::asset::Blob;
use tickreel::internal::media::sound::{decode_sound, looks_like_sound};

use super::View;
use super::waveform::Waveform;
use super::{Description, FileKind, Subject};

pub(super) const KIND: FileKind = FileKind {
    name: "sound",
    recognises: looks_like_sound,
    describe,
    view,
};

fn view(view: View) -> Result<ExitCode> {
    let data: tickreel::resource::SoundData = view.subject.load()?;
    let ticks = (data.frames() as u64 * 60)
        .div_ceil(data.sample_rate.into())
        .max(1);
    Ok(view.launch(tickreel::Config::new(), ticks, move |cx| {
        Waveform::of(cx, data)
    }))
}

fn describe(subject: &Subject) -> Result<Description> {
    let sound = decode_sound(&subject.load::<Blob>()?)
        .with_context(|| subject.file.display().to_string())?;
    let rate = sound.data.sample_rate;
    let channels = sound.file_channels;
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
