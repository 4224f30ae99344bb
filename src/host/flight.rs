//! Saving the flight recorder's reels, and saying where they went.

use std::path::PathBuf;

use tickreel_reel::{Recorder, ReelError, Saved, Saving};

/// The saves that are under way.
#[derive(Default)]
pub(super) struct FlightSaves(Vec<Saving>);

impl FlightSaves {
    pub(super) fn start(&mut self, recorder: &mut Recorder, path: PathBuf) {
        self.0.push(recorder.save_flight(path));
    }

    /// Announces the saves that have ended.
    pub(super) fn poll(&mut self) {
        self.0
            .retain(|saving| saving.poll().map(announce).is_none());
    }

    /// Waits for them all, and returns whether the last gave a reel that resimulates.
    pub(super) fn finish(self) -> bool {
        let mut resimulates = false;
        for saving in self.0 {
            resimulates = announce(saving.wait());
        }
        resimulates
    }
}

fn announce(outcome: Result<Saved, ReelError>) -> bool {
    let saved = match outcome {
        Ok(saved) => saved,
        Err(error) => {
            log::error!("the flight recorder's reel was not saved: {error}");
            return false;
        }
    };
    let path = saved.path.display();
    log::info!("saved a reel: {path}");
    if let Some(seconds) = saved.shortened_to {
        log::info!("the frames are too heavy to keep more than the last {seconds:.1} seconds");
        if saved.resimulates {
            log::info!(
                "to rebuild the rest, run the game with: --resim {path} --record whole.reel"
            );
        }
    }
    saved.resimulates
}
