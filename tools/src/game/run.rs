//! One process, and the tool's end of its channel.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;
use tickreel::internal::channel::{self, Order, Reply, read_frame, write_frame};

use super::outcome::Outcome;
use super::program::Program;

/// Where what the process prints is kept.
const PRINTED: &str = "printed";
/// How long a game may take to greet the tool, and again over its first tick.
const STARTING: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(1);

/// When a run is stopped.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// A tick that takes this long is a hang.
    pub(crate) tick: Duration,
    /// So is a whole run that takes this long.
    pub(crate) run: Option<Duration>,
    /// At this time, the run is given up with no verdict.
    pub(crate) deadline: Option<Instant>,
}

impl Limits {
    /// For a run that is not expected to hang.
    pub(crate) const PATIENT: Self = Self {
        tick: Duration::from_secs(20),
        run: None,
        deadline: None,
    };
}

/// Dropping it ends the process.
pub(crate) struct Run<'a> {
    program: &'a Program,
    reel: PathBuf,
    limits: Limits,
    child: Child,
    replies: Receiver<io::Result<Reply>>,
    exited: Arc<AtomicBool>,
    started: Instant,
    outcome: Outcome,
    _lease: File,
    folder: TempDir,
}

impl<'a> Run<'a> {
    pub(crate) fn start(
        program: &'a Program,
        reel: &Path,
        order: &Order,
        limits: Limits,
    ) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut bytes = Vec::new();
        let name = reel.file_name().unwrap_or_default().to_string_lossy();
        write_frame(&channel::VERSION, &mut bytes);
        write_frame(&&*name, &mut bytes);
        write_frame(order, &mut bytes);
        std::fs::write(folder.path().join(channel::ORDER), bytes)?;
        let lease = File::create(folder.path().join(channel::LEASE))?;
        lease.lock()?;

        let printed = File::create(folder.path().join(PRINTED))?;
        let exited = Arc::<AtomicBool>::default();
        let mut command = program.command(reel);
        command.env(channel::VARIABLE, folder.path());
        command.env("RUST_BACKTRACE", "0").stdin(Stdio::null());
        command.stderr(printed.try_clone()?);
        // A command may have its own use for a game's standard output.
        let mut tail = None;
        if program.is_game {
            command.stdout(Stdio::piped());
        } else {
            command.stdout(printed);
            let file = File::create_new(folder.path().join(channel::REPLIES))?;
            tail = Some(Box::new(Tail(file, exited.clone())) as Box<dyn Read + Send>);
        }
        let child = command.spawn();
        let mut child = child.with_context(|| format!("cannot run {}", program.name()))?;
        let source = tail.or_else(|| Some(Box::new(child.stdout.take()?)));
        Ok(Self {
            program,
            reel: reel.into(),
            limits,
            replies: listen(source.context("the game has no output")?),
            child,
            exited,
            started: Instant::now(),
            outcome: Outcome::default(),
            _lease: lease,
            folder,
        })
    }

    /// The game's next reply, until it ends or is stopped.
    pub(crate) fn next(&mut self) -> Result<Option<Reply>> {
        let waiting = Instant::now();
        while !self.outcome.is_stopped() {
            let now = Instant::now();
            if self.limits.deadline.is_some_and(|deadline| now > deadline) {
                self.outcome.given_up = true;
                break;
            }
            let overran = self.limits.run.is_some_and(|run| now > self.started + run);
            match self.replies.recv_timeout(2 * POLL) {
                Ok(reply) if !overran => return self.accept(reply?).map(Some),
                Err(RecvTimeoutError::Disconnected) if self.child.try_wait()?.is_some() => break,
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(POLL / 5),
                _ if self.child.try_wait()?.is_some() => self.exited.store(true, Ordering::Release),
                _ => {}
            }
            if overran || self.patience().is_some_and(|limit| now > waiting + limit) {
                self.outcome.hung = true;
            }
        }
        Ok(None)
    }

    /// Waits for the end, and says how the run went.
    pub(crate) fn finish(mut self) -> Result<Outcome> {
        while self.next()?.is_some() {}
        let mut outcome = std::mem::take(&mut self.outcome);
        let status = self.child.try_wait()?;
        let printed = BufReader::new(File::open(self.folder.path().join(PRINTED))?);
        outcome.conclude(status, printed, &self.reel)?;
        if self.program.is_game && !outcome.connected && !outcome.given_up {
            let name = self.program.name();
            match outcome.failures.first() {
                Some(failure) if !outcome.hung && !failure.text.contains("tick ") => {
                    bail!("{name} did not start as a game: {}", failure.text)
                }
                _ => bail!(
                    "{name} does not answer tools. Build it on Tickreel {} or later, and start it with `tickreel::run` or `Launcher::flags`",
                    env!("CARGO_PKG_VERSION")
                ),
            }
        }
        Ok(outcome)
    }

    fn accept(&mut self, reply: Reply) -> Result<Reply> {
        if let Reply::Hello { version, runtime } = &reply {
            ensure!(
                *version == channel::VERSION || !self.program.is_game,
                "{} is built on Tickreel {}; use the `tickreel` program of that release",
                self.program.name(),
                runtime.escape_debug()
            );
        }
        self.outcome.hear(&reply);
        Ok(reply)
    }

    /// How long the process may be silent now.
    fn patience(&self) -> Option<Duration> {
        let Outcome {
            connected, reached, ..
        } = self.outcome;
        if connected && !self.outcome.is_over() && reached > 0 {
            Some(self.limits.tick)
        } else {
            (self.program.is_game || connected && !self.outcome.is_over()).then_some(STARTING)
        }
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        self.exited.store(true, Ordering::Release);
    }
}

fn listen(source: Box<dyn Read + Send>) -> Receiver<io::Result<Reply>> {
    // States can be large, so few may wait.
    let (sender, replies) = sync_channel(16);
    std::thread::spawn(move || {
        let mut source = BufReader::with_capacity(64 << 10, source);
        while let Some(reply) = read_frame(&mut source).transpose()
            && sender.send(reply).is_ok()
        {}
    });
    replies
}

/// A file that grows until the flag is set.
struct Tail(File, Arc<AtomicBool>);

impl Read for Tail {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let complete = self.1.load(Ordering::Acquire);
            match self.0.read(buffer)? {
                0 if !complete => std::thread::sleep(POLL),
                count => return Ok(count),
            }
        }
    }
}
