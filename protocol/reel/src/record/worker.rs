//! The recorder's thread, which does all the copying, compressing and writing.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::{io, thread};

use crossbeam_channel::Sender;
use rtrb::{Consumer, Producer};
use tickreel_protocol::link::Bell;
use tickreel_protocol::{PendingFile, TickRecord};

use super::flight::Flight;
use crate::{ReelError, ReelFault, ReelWriter, Unfinished};

/// Each job but `Save` borrows one of the records that circulate between the threads.
pub(super) enum Job {
    /// A tick has begun; only the record's events count.
    Begun(TickRecord),
    Ended(TickRecord),
    Failed(Unfinished),
    Save(PathBuf, Sender<Result<(), ReelError>>),
}

/// A record with room for a busy tick, so that an ordinary one never makes it grow.
pub(super) fn roomy_record() -> TickRecord {
    TickRecord {
        events: Vec::with_capacity(256),
        resources: Vec::with_capacity(64),
        audio: Vec::with_capacity(256),
        requests: Vec::with_capacity(64),
        ..TickRecord::default()
    }
}

pub(super) struct Worker {
    pub(super) jobs: Consumer<Job>,
    /// Where records go back: those lent for ended ticks, and those lent for begun ones.
    pub(super) ended: Producer<TickRecord>,
    pub(super) begun: Producer<TickRecord>,
    /// Wakes the game, if it is waiting for a record.
    pub(super) progress: Arc<Bell>,
    pub(super) file: Option<(PathBuf, io::Result<ReelWriter<File>>)>,
    pub(super) flight: Option<Flight>,
    pub(super) live: bool,
}

impl Worker {
    /// Works until the recorder is dropped, then completes the file.
    pub(super) fn run(mut self) -> Result<(), ReelError> {
        let mut failure = None;
        let mut savers = Vec::<JoinHandle<()>>::new();
        let blank = TickRecord::default().frame;
        loop {
            let abandoned = self.jobs.is_abandoned();
            std::sync::atomic::fence(std::sync::atomic::Ordering::Acquire);
            match self.jobs.pop() {
                Ok(Job::Begun(mut record)) => {
                    self.write(|writer| writer.unfinished(&record.events, None, None));
                    record.events.clear();
                    drop(self.begun.push(record));
                }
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
                    self.write(|writer| {
                        writer.unfinished(
                            &unfinished.events,
                            unfinished.failure.as_deref(),
                            unfinished.location.as_deref(),
                        )
                    });
                    failure = Some(unfinished);
                }
                Ok(Job::Save(path, reply)) => {
                    savers.retain(|saver| !saver.is_finished());
                    savers.extend(self.save(path, failure.clone(), reply));
                }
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
        if let Some(flight) = &mut self.flight {
            flight.push(record);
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

    /// Compresses a copy of the flight recorder on yet another thread, so that recording goes on.
    fn save(
        &self,
        path: PathBuf,
        failure: Option<Unfinished>,
        reply: Sender<Result<(), ReelError>>,
    ) -> Option<JoinHandle<()>> {
        let flight = self.flight.clone();
        let save = move || {
            drop(
                reply.send(
                    save_flight(flight, &path, failure.as_ref())
                        .map_err(|error| ReelFault::Io(error).in_file(&path)),
                ),
            )
        };
        thread::Builder::new()
            .name("tickreel-save".into())
            .spawn(save)
            .ok()
    }
}

fn save_flight(
    flight: Option<Flight>,
    path: &Path,
    failure: Option<&Unfinished>,
) -> io::Result<()> {
    let flight = flight.ok_or_else(|| io::Error::other("the flight recorder is off"))?;
    let file = PendingFile::create(path)?;
    flight.save(file.handle()?, failure)?;
    file.commit()
}
