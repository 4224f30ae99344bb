//! The game's end of the recorder.

use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded};
use rtrb::{Consumer, Producer, PushError, RingBuffer};
use tickreel_protocol::link::Bell;
use tickreel_protocol::panics::spawn_vital;
use tickreel_protocol::{Tick, TickRecord};

use super::flight::{Flight, FlightLimits};
use super::frame_store::Packer;
use super::roomy_record;
use super::worker::{Job, LastWord, Saved, Worker};
use crate::{Header, ReelError, ReelFault, ReelWriter, Snapshot, Unfinished};

/// Ticks that may be on their way to a file during live play, whose frames are all that a kill can lose.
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
        let (mut return_ended, ended) = RingBuffer::new(depth + 1);
        for _ in 0..depth {
            _ = return_ended.push(roomy_record());
        }
        let (last_word, last_words) = bounded(1);
        let (jobs, receive) = RingBuffer::new(4 * depth + 8);
        let progress = Arc::<Bell>::default();
        let open = |path| ReelWriter::new(create(path)?, &self.header, Snapshot::default());
        let writer = self.file.as_ref().map(open).transpose()?;
        let worker = Worker {
            jobs: receive,
            ended: return_ended,
            last_words,
            progress: progress.clone(),
            file: self.file.zip(writer.map(Ok)),
            flight: match self.flight {
                Some(limits) => Some((Flight::new(self.header, limits), Packer::new()?)),
                None => None,
            },
            live: self.live,
        };
        let thread = spawn_vital("tickreel-record", move || worker.run())?;
        Ok(Link {
            jobs,
            ended,
            last_word,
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
    /// Empty records, to be lent for ended ticks.
    ended: Consumer<TickRecord>,
    last_word: Sender<LastWord>,
    progress: Arc<Bell>,
    thread: JoinHandle<Result<(), ReelError>>,
    /// The thread is left asleep while at least this many records are free, since waking it is
    /// most of what recording costs the game.
    wake_at: usize,
}

impl Recorder {
    /// The most frames that a recorder holds at once, for sizing a pool.
    pub const FRAMES_HELD: usize = DEPTH + 1;

    /// Records a tick that has run.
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

    /// In place of [`Recorder::end`], records that a tick stopped with a panic or
    /// an error. It is the last: resimulating runs it, and has no output to compare it with.
    pub fn fail(&mut self, tick: Unfinished) {
        if let Some(link) = &mut self.0 {
            link.send(Job::Failed(tick));
        }
    }

    /// A way for another thread to complete the file.
    pub fn rescue(&self) -> Option<Rescue> {
        self.0.as_ref().map(|link| Rescue {
            last_word: link.last_word.clone(),
            thread: link.thread.thread().clone(),
        })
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

/// Completes a recording whose game's thread will never do so.
pub struct Rescue {
    last_word: Sender<LastWord>,
    thread: thread::Thread,
}

impl Rescue {
    /// Ends the file before `tick`, which is `unfinished` if it began. Returns whether that is done.
    pub fn finish(&self, tick: Tick, unfinished: Option<Unfinished>) -> bool {
        let (reply, whole) = bounded(1);
        _ = self.last_word.try_send(LastWord {
            tick,
            unfinished,
            reply,
        });
        self.thread.unpark();
        whole.recv_timeout(Duration::from_secs(5)) == Ok(true)
    }
}

/// A flight recording on its way to a file. It goes on if this is dropped.
#[derive(Debug)]
pub struct Saving {
    path: PathBuf,
    outcome: Receiver<Result<Saved, ReelError>>,
}

impl Saving {
    /// Waits until the file is whole, and says where it is.
    pub fn wait(self) -> Result<Saved, ReelError> {
        self.outcome
            .recv()
            .unwrap_or_else(|_| Err(stopped(self.path)))
    }

    /// As [`Saving::wait`], but gives `None` instead of waiting. It gives the outcome once.
    pub fn poll(&self) -> Option<Result<Saved, ReelError>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(stopped(self.path.clone()))),
        }
    }
}

/// Two recorders would interleave their chunks, so the file is emptied only once it is ours alone.
fn create(path: &PathBuf) -> io::Result<File> {
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    if file.metadata()?.is_file() {
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another game is recording to it"));
        }
        file.set_len(0)?;
    }
    Ok(file)
}

fn stopped(path: PathBuf) -> ReelError {
    ReelError {
        path,
        fault: ReelFault::Io(io::Error::other("the recorder is not running")),
    }
}
