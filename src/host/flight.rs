//! Saving the flight recorder's reels, and saying where they went.

use std::path::PathBuf;
use std::time::SystemTime;

use tickreel_protocol::Tick;
use tickreel_reel::{Recorder, ReelError, Saving};

pub(super) struct ReelFolder {
    /// `None` if the flight recorder is off.
    folder: Option<PathBuf>,
    game: String,
    saving: Vec<Saving>,
}

impl ReelFolder {
    pub(super) fn new(folder: Option<PathBuf>, game: String) -> Self {
        Self {
            folder,
            game,
            saving: Vec::new(),
        }
    }

    /// Starts a save. Returns false if the flight recorder is off.
    pub(super) fn save(&mut self, recorder: &mut Recorder, tick: Tick) -> bool {
        let Some(folder) = &self.folder else {
            return false;
        };
        // If this fails, so does the save, which says why.
        _ = std::fs::create_dir_all(folder);
        let seconds = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_secs();
        self.saving.push(
            recorder.save_flight(folder.join(format!("{}-{seconds}-tick{tick}.reel", self.game))),
        );
        true
    }

    /// Announces the saves that have ended.
    pub(super) fn poll(&mut self) {
        self.saving
            .retain(|saving| saving.poll().map(announce).is_none());
    }

    pub(super) fn finish(self) {
        self.saving.into_iter().map(Saving::wait).for_each(announce);
    }
}

fn announce(outcome: Result<PathBuf, ReelError>) {
    match outcome {
        Ok(path) => log::info!("saved a reel: {}", path.display()),
        Err(error) => log::error!("the flight recorder's reel was not saved: {error}"),
    }
}
