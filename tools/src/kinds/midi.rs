//! MIDI files.

use anyhow::{Context, Result, bail};
use serde_json::json;
use tickreel::asset::Blob;
use tickreel::internal::media::sound::midi_seconds;

use super::{Description, FileKind, Subject};

pub(super) const KIND: FileKind = FileKind {
    name: "midi",
    recognises: |ends| ends.starts_with(b"MThd"),
    describe,
    view: |view| {
        bail!(
            "{}: MIDI plays only on a SoundFont, which a game supplies",
            view.subject.file.display()
        )
    },
};

fn describe(subject: &Subject) -> Result<Description> {
    let file: Blob = subject.load()?;
    let seconds = midi_seconds(&file).with_context(|| subject.file.display().to_string())?;
    // The header has been read whole.
    let tracks = u16::from_be_bytes([file[10], file[11]]);
    Ok(Description {
        text: format!("a MIDI file of {seconds:.3} s, with {tracks} tracks"),
        json: json!({ "seconds": seconds, "tracks": tracks }),
    })
}
