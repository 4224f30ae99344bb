//! The game's end of the recorder.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Receiver, TryRecvError, bounded};
use rtrb::{Consumer, Producer, PushError, RingBuffer};
use tickreel_protocol::event::Event;
use tickreel_protocol::link::Bell;
use tickreel_protocol::{Tick, TickRecord};

use super::flight::{Flight, FlightLimits};
use super::worker::{Job, Worker, roomy_record};
use crate::{Header, ReelError, ReelFault, ReelWriter, Snapshot, Unfinished};

/// Ticks that may be on their way to a file during live play, which is all that a kill can lose.
const LIVE_DEPTH: usize = 2;
/// Ticks that may be waiting otherwise.
const DEPTH: usize = 6;
/// How often a waiting game looks to see whether the recorder's thread has died.
const PATIENCE: Duration = Duration::from_millis(100);

/// What a [`Recorder`] does.
#[derive(Clone, Debug)]
pub struct RecorderOptions {
    header: Header,
    file: Option<PathBuf>,
    flight: Option<FlightLimits>,
    live: bool,
}

impl RecorderOptions {
    /// Options that record nothing yet.
    pub fn new(header: Header) -> Self {
        Self {
            header,
            file: None,
            flight: None,
            live: false,
        }
    }

    /// Writes every tick to the file at `path`.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.file = Some(path.into());
        self
    }

    /// Keeps the latest ticks in memory, for [`Recorder::save_flight`].
    pub fn flight(mut self, limits: FlightLimits) -> Self {
        self.flight = Some(limits);
        self
    }

    /// Says that a person is playing, so the run cannot be repeated. Each tick then goes to the
    /// file at once, and a kill loses at most two. Otherwise up to 30 go together, and pack better.
    pub fn live(mut self, live: bool) -> Self {
        self.live = live;
        self
    }

    /// Creates the file and starts the thread. With nothing to record there is no thread, and the
    /// recorder's calls do nothing.
    pub fn start(self) -> Result<Recorder, ReelError> {
        if self.file.is_none() && self.flight.is_none() {
            return Ok(Recorder(None));
        }
        let name = self
            .file
            .clone()
            .unwrap_or_else(|| "flight recorder".into());
        self.connect()
            .map(|link| Recorder(Some(link)))
            .map_err(|error| ReelFault::Io(error).in_file(&name))
    }

    fn connect(self) -> io::Result<Link> {
        let urgent = self.live && self.file.is_some();
        let depth = if urgent { LIVE_DEPTH } else { DEPTH };
        let stocked = |count| {
            let (mut producer, consumer) = RingBuffer::new(depth + 1);
            (0..count).for_each(|_| drop(producer.push(roomy_record())));
            (producer, consumer)
        };
        let (return_ended, ended) = stocked(depth);
        let (return_begun, begun) = stocked(if urgent { depth + 1 } else { 0 });
        let (jobs, receive) = RingBuffer::new(4 * depth + 8);
        let progress = Arc::<Bell>::default();
        let open = |path| ReelWriter::new(File::create(path)?, &self.header, Snapshot::default());
        let writer = self.file.as_ref().map(open).transpose()?;
        let worker = Worker {
            jobs: receive,
            ended: return_ended,
            begun: return_begun,
            progress: progress.clone(),
            file: self.file.zip(writer.map(Ok)),
            flight: self.flight.map(|limits| Flight::new(self.header, limits)),
            live: self.live,
        };
        let thread = thread::Builder::new()
            .name("tickreel-record".into())
            .spawn(move || worker.run())?;
        Ok(Link {
            jobs,
            ended,
            begun,
            progress,
            thread,
            wake_at: if self.live { depth } else { depth / 2 },
        })
    }
}

/// Records a running game from tick 0 on.
///
/// Its calls hand the frame over without copying it, and allocate only for events and operations
/// that themselves hold text. They wait only if the recorder's thread has fallen behind.
pub struct Recorder(Option<Link>);

struct Link {
    jobs: Producer<Job>,
    /// Empty records, to be lent for ended ticks and for begun ones.
    ended: Consumer<TickRecord>,
    begun: Consumer<TickRecord>,
    progress: Arc<Bell>,
    thread: JoinHandle<Result<(), ReelError>>,
    /// The thread is left asleep while at least this many records are free, since waking it is
    /// most of what recording costs the game.
    wake_at: usize,
}

impl Recorder {
    /// The most frames that a recorder holds at once, for sizing a pool.
    pub const FRAMES_HELD: usize = DEPTH + 1;

    /// Notes the events of a tick that is about to run, so that a reel of a game that hangs or
    /// aborts in it still leads there.
    pub fn begin(&mut self, _tick: Tick, events: &[Event]) {
        if let Some(link) = self.0.as_mut().filter(|_| !events.is_empty())
            && let Ok(mut record) = link.begun.pop()
        {
            record.events.extend_from_slice(events);
            link.send(Job::Begun(record));
        }
    }

    /// Records a tick that has run. Its events may go beyond those given to [`Recorder::begin`].
    pub fn end(&mut self, record: &TickRecord) {
        let Some(link) = &mut self.0 else { return };
        let mut copy = loop {
            match link.ended.pop() {
                Ok(copy) => break copy,
                Err(_) if link.ended.is_abandoned() => return,
                Err(_) => link.progress.wait(Some(PATIENCE)),
            }
        };
        copy.tick = record.tick;
        copy.events.extend_from_slice(&record.events);
        copy.resources.extend_from_slice(&record.resources);
        copy.audio.extend_from_slice(&record.audio);
        copy.requests.extend_from_slice(&record.requests);
        copy.frame = record.frame.clone();
        link.push(Job::Ended(copy));
        if link.ended.slots() <= link.wake_at {
            link.thread.thread().unpark();
        }
    }

    /// In place of [`Recorder::end`], records that the tick given `events` stopped with a panic or
    /// an error. It is the last: resimulating runs it, and has no output to compare it with.
    pub fn fail(&mut self, events: &[Event], message: &str) {
        if let Some(link) = &mut self.0 {
            link.send(Job::Failed(Unfinished {
                events: events.to_vec(),
                failure: Some(message.into()),
                location: None,
            }));
        }
    }

    /// Starts saving what the flight recorder holds, as a reel that stands alone.
    pub fn save_flight(&mut self, path: impl Into<PathBuf>) -> Saving {
        let path = path.into();
        let (reply, outcome) = bounded(1);
        if let Some(link) = &mut self.0 {
            link.send(Job::Save(path.clone(), reply));
        }
        Saving { path, outcome }
    }

    /// Completes the file and waits for any saving, or reports why writing the file stopped.
    /// Dropping a recorder does the same in silence.
    pub fn finish(mut self) -> Result<(), ReelError> {
        self.0.take().map_or(Ok(()), Link::close)
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        drop(self.0.take().map(Link::close));
    }
}

impl Link {
    fn push(&mut self, mut job: Job) {
        // Only a burst of saves can fill the ring.
        while let Err(PushError::Full(refused)) = self.jobs.push(job) {
            if self.jobs.is_abandoned() {
                return;
            }
            job = refused;
            self.thread.thread().unpark();
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn send(&mut self, job: Job) {
        self.push(job);
        self.thread.thread().unpark();
    }

    fn close(self) -> Result<(), ReelError> {
        drop(self.jobs);
        self.thread.thread().unpark();
        self.thread
            .join()
            .unwrap_or_else(|_| Err(stopped("recorder".into())))
    }
}

/// A flight recording on its way to a file. It goes on if this is dropped.
#[derive(Debug)]
pub struct Saving {
    path: PathBuf,
    outcome: Receiver<Result<(), ReelError>>,
}

impl Saving {
    /// Waits until the file is whole, and says where it is.
    pub fn wait(self) -> Result<PathBuf, ReelError> {
        self.outcome
            .recv()
            .unwrap_or_else(|_| Err(stopped(self.path.clone())))
            .map(|()| self.path)
    }

    /// As [`Saving::wait`], but gives `None` instead of waiting. It gives the outcome once.
    pub fn poll(&self) -> Option<Result<PathBuf, ReelError>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome.map(|()| self.path.clone())),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(stopped(self.path.clone()))),
        }
    }
}

fn stopped(path: PathBuf) -> ReelError {
    ReelError {
        path,
        fault: ReelFault::Io(io::Error::other("the recorder is not running")),
    }
}
