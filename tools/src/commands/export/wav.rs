//! The sound of some ticks as a WAV file.

use std::path::Path;

use anyhow::Result;
use tickreel::internal::backends::audio::AudioOut;
use tickreel::internal::protocol::Tick;

use super::shoot::Shoot;
use crate::progress::each_tick;

pub(super) fn write(shoot: &mut Shoot, path: &Path) -> Result<()> {
    let mut audio = AudioOut::new(shoot.reel.header().tick_rate).with_wav(path)?;
    shoot.reel.seek(Tick(shoot.ticks.start))?;
    audio.restore(&shoot.reel.state().audio);
    each_tick(&mut shoot.reel, shoot.ticks.clone(), |record, _| {
        audio.feed(record);
        Ok(())
    })?;
    Ok(audio.finish()?)
}
