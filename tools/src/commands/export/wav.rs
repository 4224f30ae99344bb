//! The sound of some ticks as a WAV file.

use std::path::Path;

use anyhow::Result;
use tickreel::internal::backends::audio::AudioOut;
use tickreel::internal::protocol::Tick;

use super::selection::Selection;
use crate::progress::each_tick;

pub(super) fn write(selection: &mut Selection, path: &Path) -> Result<()> {
    let mut audio = AudioOut::new(selection.reel.header().tick_rate).with_wav(path)?;
    selection.reel.seek(Tick(selection.ticks.start))?;
    audio.restore(&selection.reel.state().audio);
    each_tick(&mut selection.reel, selection.ticks.clone(), |record, _| {
        audio.feed(record);
        Ok(())
    })?;
    Ok(audio.finish()?)
}
