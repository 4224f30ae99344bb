//! The reel's sound, while the timeline plays.

use tickreel::internal::backends::audio::AudioOut;
use tickreel::internal::protocol::audio::AudioState;
use tickreel::internal::reel::{Reel, ReelError};

pub(super) struct Sound {
    /// It is taken only to finish it.
    out: Option<AudioOut>,
    /// The tick that would follow on from what has been played.
    next: Option<u64>,
}

impl Sound {
    pub(super) fn new(out: AudioOut) -> Self {
        Self {
            out: Some(out),
            next: None,
        }
    }

    /// Reads the reel's next tick, and plays it.
    pub(super) fn play(&mut self, reel: &mut Reel) -> Result<(), ReelError> {
        let Some(out) = &mut self.out else {
            return Ok(());
        };
        let tick = reel.state().tick.0;
        if self.next.replace(tick + 1) != Some(tick) {
            out.restore(&reel.state().audio);
        }
        if let Some(record) = reel.next_tick()? {
            out.feed(record);
        }
        Ok(())
    }

    pub(super) fn stop(&mut self) {
        if let (Some(out), Some(_)) = (&mut self.out, self.next.take()) {
            out.restore(&AudioState::default());
        }
    }
}

impl Drop for Sound {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.out.take().map(AudioOut::finish) {
            log::error!("{error}");
        }
    }
}
