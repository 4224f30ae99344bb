//! The recorder's thread, which does all the copying, compressing and writing.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender};
use rtrb::{Consumer, Producer};
use tickreel_protocol::Tick;
use tickreel_protocol::link::Bell;
use tickreel_protocol::panics::spawn_vital;
use tickreel_protocol::{PendingFile, TickRecord};

use super::flight::Flight;
use super::frame_store::Packer;
use crate::{ReelError, ReelFault, ReelWriter, Unfinished};

pub(super) enum Job {
    /// It borrows one of the records that circulate between the threads.
    Ended(TickRecord),
    Failed(Unfinished),
    Save(PathBuf, Sender<Result<Saved, ReelError>>),
}

/// A request from outside the game's thread to complete the file now.
pub(super) struct LastWord {
    pub(super) tick: Tick,
    pub(super) unfinished: Option<Unfinished>,
    /// Told whether the file is whole.
    pub(super) reply: Sender<bool>,
}

/// A flight recording that has reached its file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saved {
    /// Where it is.
    pub path: PathBuf,
    /// The seconds of frames in it, if their weight made that fewer than the limit in seconds.
    pub shortened_to: Option<f32>,
    /// Whether it has the input from tick 0.
    pub resimulates: bool,
}

pub(super) struct Worker {
    pub(super) jobs: Consumer<Job>,
    pub(super) last_words: Receiver<LastWord>,
    /// Where records go back.
    pub(super) ended: Producer<TickRecord>,
    /// Wakes the game, if it is waiting for a record.
    pub(super) progress: Arc<Bell>,
    pub(super) file: Option<(PathBuf, io::Result<ReelWriter<File>>)>,
    pub(super) flight: Option<(Flight, Packer)>,
    pub(super) live: bool,
}

impl Worker {
    /// Works until the recorder is dropped, then completes the file.
    pub(super) fn run(mut self) -> Result<(), ReelError> {
        let mut failure = None;
        let mut savers = Vec::<JoinHandle<()>>::new();
        let blank = TickRecord::default().frame;
        loop {
            // Both are read first, so that no job that came before either is missed.
            let abandoned = self.jobs.is_abandoned();
            let dying = !self.last_words.is_empty();
            std::sync::atomic::fence(std::sync::atomic::Ordering::Acquire);
            match self.jobs.pop() {
                Ok(Job::Ended(mut record)) => {
                    self.end(&mut record);
                    record.frame = blank.clone();
                    drop(self.ended.push(record));
                    // With no one playing, the game may as well sleep until it can run several ticks.
                    if self.live || self.jobs.slots() < 2 {
                        self.progress.ring();
                    }
                }
                Ok(Job::Failed(unfinished)) => {
                    self.write_unfinished(&unfinished);
                    failure = Some(unfinished);
                }
                Ok(Job::Save(path, reply)) => {
                    savers.retain(|saver| !saver.is_finished());
                    savers.extend(self.save(path, failure.clone(), reply));
                }
                Err(_) if dying => self.hear_last_word(),
                Err(_) if abandoned => break,
                Err(_) => thread::park(),
            }
        }
        savers.into_iter().for_each(|saver| drop(saver.join()));
        let Some((path, writer)) = self.file else {
            return Ok(());
        };
        writer
            .and_then(ReelWriter::finish)
            .map(drop)
            .map_err(|error| ReelFault::Io(error).in_file(&path))
    }

    fn end(&mut self, record: &mut TickRecord) {
        let live = self.live;
        self.write(|writer| {
            writer
                .tick(record)
                .and_then(|()| if live { writer.flush() } else { Ok(()) })
        });
        if let Some((flight, packer)) = &mut self.flight {
            flight.push(record, packer);
        }
        record.events.clear();
        record.resources.clear();
        record.audio.clear();
        record.requests.clear();
    }

    /// After an error, such as a full disk, the file is left as it is and the game goes on.
    fn write(&mut self, step: impl FnOnce(&mut ReelWriter<File>) -> io::Result<()>) {
        if let Some((path, outcome)) = &mut self.file
            && let Ok(writer) = outcome
            && let Err(error) = step(writer)
        {
            log::error!("recording to {} has stopped: {error}", path.display());
            *outcome = Err(error);
        }
    }

    fn write_unfinished(&mut self, tick: &Unfinished) {
        let failure = tick.failure.as_deref();
        self.write(|writer| writer.unfinished(&tick.events, failure, tick.location.as_deref()));
    }

    fn hear_last_word(&mut self) {
        let (Ok(word), Some((_, Ok(writer)))) = (self.last_words.try_recv(), self.file.take())
        else {
            return;
        };
        // The game's thread may have stopped between running a tick and handing it over.
        let whole = writer.state().tick >= word.tick;
        let unfinished = word.unfinished.filter(|_| writer.state().tick == word.tick);
        _ = word
            .reply
            .send(whole && writer.finish_with(unfinished.as_ref()).is_ok());
    }

    /// Compresses a copy of the flight recorder on yet another thread, so that recording goes on.
    fn save(
        &self,
        path: PathBuf,
        failure: Option<Unfinished>,
        reply: Sender<Result<Saved, ReelError>>,
    ) -> Option<JoinHandle<()>> {
        let flight = self.flight.as_ref()?.0.clone();
        let saved = Saved {
            path: path.clone(),
            shortened_to: flight.shortened_to(),
            resimulates: flight.resimulates(),
        };
        let save = move || {
            let written = PendingFile::create(&path).and_then(|file| {
                flight.save(file.handle()?, failure.as_ref())?;
                file.commit()
            });
            let outcome = written.map_err(|error| ReelFault::Io(error).in_file(&path));
            _ = reply.send(outcome.map(|()| saved));
        };
        spawn_vital("tickreel-save", save).ok()
    }
}
