//! Matching a game's background loads with a reel's answers, when it no longer makes the same ones.

use std::collections::HashMap;
use std::path::Path;

use tickreel_protocol::Request;
use tickreel_protocol::event::Event;
use tickreel_reel::{Journal, ReelError};

/// A load with no answer is taken to be a new one if the reel goes on for this many ticks more.
/// Otherwise it may have been on its way when the recording ended.
const LONGEST_LOAD: u64 = 600;

struct Answer {
    load: u32,
    tick: u64,
    /// The first file that it read.
    path: Option<String>,
}

#[derive(Default)]
pub(super) struct Loads {
    /// The answers that no load has claimed, once the game has started one.
    unclaimed: Option<Vec<Answer>>,
    ticks: u64,
    /// The game's number for each of the reel's.
    numbers: HashMap<u32, u32>,
    /// The loads that the reel does not answer.
    new: Vec<u32>,
}

impl Loads {
    /// Takes a tick's requests, and those that the reel has for it.
    pub(super) fn start(
        &mut self,
        reel: &Path,
        tick: u64,
        requests: &[Request],
        recorded: Option<&[Request]>,
    ) -> Result<(), ReelError> {
        let mut unmatched = Vec::new();
        for (load, path) in loads(requests) {
            if self.unclaimed.is_none() {
                self.survey(reel)?;
            }
            let reads_it = |answer: &Answer| answer.path.as_deref() == Some(path);
            if !self.claim(load, tick, |answer| reads_it(answer) && answer.load == load) {
                unmatched.push((load, path));
            }
        }
        unmatched.retain(|&(load, path)| {
            !self.claim(load, tick, |answer| answer.path.as_deref() == Some(path))
        });
        for (load, path) in unmatched {
            let was_made = recorded.map(|recorded| loads(recorded).any(|made| made.1 == path));
            // An asset need not read the file that it is named after.
            if was_made != Some(false) && self.claim(load, tick, |answer| answer.load == load) {
                continue;
            }
            let taken = self.numbers.contains_key(&load);
            if !was_made.unwrap_or(!taken && tick + LONGEST_LOAD > self.ticks) {
                self.new.push(load);
            }
        }
        Ok(())
    }

    /// Gives the next tick's answers the game's numbers, and adds those that the reel lacks.
    pub(super) fn answer(&mut self, events: &mut Vec<Event>) {
        events.retain_mut(|event| match event {
            Event::Loaded { load, .. } => {
                let number = self.numbers.remove(load);
                *load = number.unwrap_or(*load);
                number.is_some()
            }
            _ => true,
        });
        let files = Vec::new;
        events.extend(self.new.drain(..).map(|load| Event::Loaded {
            load,
            files: files(),
        }));
    }

    fn claim(&mut self, load: u32, tick: u64, fits: impl Fn(&Answer) -> bool) -> bool {
        let answers = self.unclaimed.get_or_insert_default();
        let found = answers
            .iter()
            .position(|answer| answer.tick > tick && fits(answer));
        if let Some(index) = found {
            self.numbers.insert(answers.remove(index).load, load);
        }
        found.is_some()
    }

    fn survey(&mut self, reel: &Path) -> Result<(), ReelError> {
        let mut journal = Journal::open(reel)?;
        let answers = self.unclaimed.insert(Vec::new());
        while let Some(next) = journal.next_tick()? {
            self.ticks += 1;
            for event in next.events {
                if let Event::Loaded { load, files } = event {
                    answers.push(Answer {
                        load: *load,
                        tick: next.tick.0,
                        path: files.first().map(|file| file.path.clone()),
                    });
                }
            }
        }
        Ok(())
    }
}

fn loads(requests: &[Request]) -> impl Iterator<Item = (u32, &str)> {
    requests.iter().filter_map(|request| match request {
        Request::Load { load, path } => Some((*load, path.as_str())),
        _ => None,
    })
}
