//! A run that catches up on a reel, and then hands over the controls.

use crossbeam_channel::Receiver;
use tickreel_protocol::Request;
use tickreel_protocol::audio::AudioState;
use tickreel_protocol::event::Event;
use tickreel_protocol::glam::UVec2;

use super::hosted::{self, Echo, Progress};
use super::live::Live;
use super::load_threads;
use super::run::Run;
use crate::channel::{Cue, News};
use crate::error::RunError;
use crate::resume::Past;

pub(super) struct Resumed {
    pub(super) past: Past,
    /// From the tool that keeps the window, if one does.
    pub(super) cues: Option<Receiver<Cue>>,
    /// Whether the past is drawn, as it is for a recording that is to be whole.
    pub(super) drawn: bool,
    /// The size that the flags ask for.
    pub(super) size: Option<UVec2>,
}

impl Resumed {
    pub(super) fn play(mut self, mut live: Live, run: &mut Run) -> Result<(), RunError> {
        match self.cues.take() {
            Some(cues) => self.follow_cues(run, &cues)?,
            None => _ = self.catch_up(run, |_| ())?,
        }
        if run.session.next_tick().0 < self.past.wish.at {
            return Ok(());
        }
        run.session.go_live(load_threads::executor());
        let hosted = self.past.wish.hosted;
        let handover = self.past.end(&run.session)?;
        // Headless, the reel's size holds unless it was recorded with another `--size`.
        let resized = run.connection.has_window()
            || self
                .size
                .is_some_and(|size| Some(size) != handover.first_size);
        live.inherit(handover, run);
        if resized && !hosted {
            let (size, scale) = run.connection.initial_size();
            run.events.push(Event::Resized { size, scale });
        }
        live.play(run)
    }

    /// Runs the past, of which only the last tick reaches the server, and none the mixer. It gives
    /// `each` their requests, and returns what is playing after them.
    fn catch_up(
        &mut self,
        run: &mut Run,
        mut each: impl FnMut(&[Request]),
    ) -> Result<AudioState, RunError> {
        let end = self.past.wish.at.min(run.limit.unwrap_or(u64::MAX));
        let mut audio = AudioState::default();
        for tick in 0..end {
            let last = tick + 1 == end;
            self.past.next(&mut run.events)?;
            if !self.drawn && (tick == 0) != last {
                run.events.push(Event::Drawing { on: last });
            }
            run.advance()?;
            self.past.after(&run.session)?;
            each(&run.session.record().requests);
            if last {
                run.show_afresh(&audio)?;
            }
            let record = run.session.record();
            audio.fold(record.tick, run.session.tick_rate(), &record.audio);
            run.interruption()?;
            if run.connection.is_closing() {
                break;
            }
        }
        run.audio.restore(&audio);
        Ok(audio)
    }

    /// Catches up, and then stays on the reel for as long as the tool says.
    fn follow_cues(&mut self, run: &mut Run, cues: &Receiver<Cue>) -> Result<(), RunError> {
        hosted::offer_tweaks(&mut run.session);
        let mut progress = Progress::new();
        let audio = self.catch_up(run, |requests| progress.add(requests))?;
        progress.tell();
        let standing = self.past.standing().to_vec();
        hosted::tell(&News::Ready { audio, standing });
        while let Ok(Cue::Follow) = cues.recv() {
            self.past.next(&mut run.events)?;
            run.advance()?;
            self.past.after(&run.session)?;
            run.deliver(None)?;
        }
        run.session.set_sink(Some(Box::new(Echo)));
        Ok(())
    }
}
