//! Loads in the background, and how their results enter the journal.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, unbounded};
use tickreel_protocol::event::{Event, FileRead};
use tickreel_protocol::panics;

use super::journal_sink::JournalSink;
use super::{Asset, AssetError, AssetPath, Files, Source};
use crate::Pending;

/// One background load.
pub type Job = Box<dyn FnOnce() + Send>;

/// Sees that each job is run, at once or on any thread.
pub type Executor = Box<dyn FnMut(Job)>;

type Outcome = Result<Box<dyn Any + Send>, AssetError>;
type Decode = fn(&AssetPath, &mut Files<'_>) -> Outcome;

/// An asset on its way.
pub type Load<T> = Pending<Result<T, AssetError>>;

struct Awaited {
    path: AssetPath,
    decode: Decode,
    deliver: Box<dyn FnOnce(Outcome)>,
    /// What a worker made of it. Without this, it is decoded again from the journal.
    outcome: Option<Outcome>,
}

struct Done {
    load: u32,
    files: Vec<FileRead>,
    outcome: Option<Outcome>,
}

/// All of a game's reading. A file comes from the tick's events if it is there, and else the source.
pub(crate) struct Loader {
    source: Arc<dyn Source>,
    /// `None` while following a journal, which says when each load ends.
    executor: Option<Executor>,
    pub(crate) sink: Option<Box<dyn JournalSink>>,
    report: Sender<Done>,
    results: Receiver<Done>,
    pending: BTreeMap<u32, Awaited>,
    started: u32,
    running: usize,
    /// The loads that have arrived since a tick last ended with none on its way.
    arrived: usize,
    /// The files that this tick has read or was told that it would.
    reads: Vec<FileRead>,
    reads_journalled: usize,
    /// The files that loads have needed beyond those in their events.
    extra_reads: Vec<FileRead>,
}

impl Loader {
    pub(crate) fn new(source: Arc<dyn Source>, executor: Option<Executor>) -> Self {
        let (report, results) = unbounded();
        Self {
            source,
            executor,
            sink: None,
            report,
            results,
            pending: BTreeMap::new(),
            started: 0,
            running: 0,
            arrived: 0,
            reads: Vec::new(),
            reads_journalled: 0,
            extra_reads: Vec::new(),
        }
    }

    pub(crate) fn read<T: Asset>(&mut self, path: &AssetPath) -> Result<T, AssetError> {
        let mut files = Files::resume(Some(&*self.source), std::mem::take(&mut self.reads));
        files.sink = self.sink.as_deref_mut();
        // The file that makes a decoder panic is the one that the reel must not lose.
        let asset = catch_unwind(AssertUnwindSafe(|| files.load(path)));
        self.reads = files.into_reads();
        asset.unwrap_or_else(|panic| resume_unwind(panic))
    }

    pub(crate) fn start<T: Asset>(&mut self, path: AssetPath) -> (u32, Load<T>) {
        let decode: Decode = |path, files| Ok(Box::new(files.load::<T>(path)?));
        let (result, deliver) = Pending::open(|outcome: Outcome| {
            outcome.map(|asset| *asset.downcast().expect("a load decodes its own type"))
        });
        let load = self.started;
        self.started = load.wrapping_add(1);
        self.run(load, &path, decode);
        self.pending.insert(
            load,
            Awaited {
                path,
                decode,
                deliver,
                outcome: None,
            },
        );
        (load, result)
    }

    /// Stops following a journal, and starts the loads that it has not answered.
    pub(crate) fn go_live(&mut self, executor: Executor) {
        self.executor = Some(executor);
        let pending = self.pending.iter();
        let owed = Vec::from_iter(pending.map(|(load, it)| (*load, it.path.clone(), it.decode)));
        for (load, path, decode) in owed {
            self.run(load, &path, decode);
        }
    }

    fn run(&mut self, load: u32, path: &AssetPath, decode: Decode) {
        let Some(executor) = &mut self.executor else {
            return;
        };
        let source = self.source.clone();
        let path = path.clone();
        let report = self.report.clone();
        self.running += 1;
        executor(Box::new(move || {
            let mut files = Files::new(&*source);
            // After a panic there is no outcome, so the logic thread decodes the same bytes and
            // panics in a tick, where a reel can reproduce it.
            let outcome = panics::catch(|| decode(&path, &mut files)).ok();
            _ = report.send(Done {
                load,
                files: files.into_reads(),
                outcome,
            });
        }));
    }

    /// Adds an event for each load that has ended; with `wait`, for every load, in order.
    pub(crate) fn collect(&mut self, wait: bool, events: &mut Vec<Event>) {
        if self.running == 0 {
            return;
        }
        let mut ended: Vec<_> = if wait {
            self.results.iter().take(self.running).collect()
        } else {
            self.results.try_iter().collect()
        };
        self.running -= ended.len();
        ended.sort_unstable_by_key(|done| done.load);
        for Done {
            load,
            files,
            outcome,
        } in ended
        {
            self.pending
                .entry(load)
                .and_modify(|pending| pending.outcome = outcome);
            events.push(Event::Loaded { load, files });
        }
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match event {
            Event::Loaded { load, files } => {
                if let Some(Awaited {
                    path,
                    decode,
                    deliver,
                    outcome,
                }) = self.pending.remove(load)
                {
                    self.arrived += 1;
                    deliver(outcome.unwrap_or_else(|| {
                        let mut reader = Files::resume(Some(&*self.source), files.clone());
                        reader.sink = self.sink.as_deref_mut();
                        let outcome = decode(&path, &mut reader);
                        self.extra_reads
                            .extend(reader.into_reads().drain(files.len()..));
                        outcome
                    }));
                }
            }
            Event::Read { file } => {
                self.reads.push(file.clone());
                self.reads_journalled += 1;
            }
            _ => {}
        }
    }

    /// It follows from the game's own calls and its journal alone, so it resimulates.
    pub(crate) fn progress(&self) -> f32 {
        match self.pending.len() {
            0 => 1.0,
            awaited => self.arrived as f32 / (self.arrived + awaited) as f32,
        }
    }

    /// Journals the files that the tick read for itself.
    pub(crate) fn end_tick(&mut self, events: &mut Vec<Event>) {
        if self.pending.is_empty() {
            self.arrived = 0;
        }
        let journalled = std::mem::take(&mut self.reads_journalled);
        events.extend(
            self.reads
                .drain(..)
                .skip(journalled)
                .chain(self.extra_reads.drain(..))
                .map(|file| Event::Read { file }),
        );
    }
}
