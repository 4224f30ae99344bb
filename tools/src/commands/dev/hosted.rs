//! One build of the game, and a process of it that is stepped from here.

use std::ffi::OsString;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::{TempDir, TempPath};
use tickreel::internal::Wish;
use tickreel::internal::channel::{
    Cue, News, Reply, VERSION, read_frame, read_frame_after, write_frame,
};

/// A copy of a program, which the next build therefore leaves alone. Dropping it removes the copy.
pub(super) struct Program(TempPath);

/// A process of a [`Program`]. Dropping it ends the process, and removes its temporary files.
pub(super) struct Process {
    pub(super) child: Child,
    _temporary: TempDir,
}

impl Program {
    /// The copy lies beside `built`, since a game looks for its files from there.
    pub(super) fn copy(built: &Path) -> Result<Self> {
        let copy = tempfile::Builder::new()
            .prefix(&format!(
                "{}-",
                built.file_stem().unwrap_or_default().display()
            ))
            .suffix(std::env::consts::EXE_SUFFIX)
            .make_in(built.parent().unwrap_or(built), |path| {
                std::fs::copy(built, path)
            });
        let copy = copy.with_context(|| format!("cannot copy {}", built.display()))?;
        Ok(Self(copy.into_temp_path()))
    }

    /// Starts it on `journal`, once `adapt` has added to its command.
    pub(super) fn resume(
        &self,
        flags: &[OsString],
        (journal, wish): (&Path, Wish),
        adapt: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Process> {
        let temporary = tempfile::tempdir()?;
        let mut command = Command::new(&self.0);
        wish.put_to(command.args(flags), journal);
        command.envs(["TMPDIR", "TMP"].map(|name| (name, temporary.path())));
        command.env("CARGO_MANIFEST_DIR", std::env::current_dir()?);
        let child = adapt(&mut command).spawn();
        Ok(Process {
            child: child.with_context(|| format!("cannot run {}", self.0.display()))?,
            _temporary: temporary,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub(super) struct Hosted {
    process: Process,
    news: Receiver<News>,
}

impl Hosted {
    /// Starts a game, which catches up on `journal` as far as the tick `at`.
    pub(super) fn start(
        program: &Program,
        flags: &[OsString],
        journal: &Path,
        at: u64,
    ) -> Result<Self> {
        let wish = Wish { at, hosted: true };
        let mut process = program.resume(flags, (journal, wish), |command| {
            command.stdin(Stdio::piped()).stdout(Stdio::piped())
        })?;
        let output = process
            .child
            .stdout
            .take()
            .context("the game has no output")?;
        let (report, news) = channel();
        std::thread::spawn(move || {
            if let Err(error) = listen(output, &report) {
                let message = error.to_string();
                _ = report.send(News::Failed { message });
            }
        });
        Ok(Self { process, news })
    }

    /// If the game has gone, the next [`news`](Self::news) says so.
    pub(super) fn cue(&mut self, cue: &Cue) {
        let mut bytes = Vec::new();
        write_frame(cue, &mut bytes);
        if let Some(input) = &mut self.process.child.stdin {
            _ = input.write_all(&bytes);
        }
    }

    /// Waits up to `limit` to hear something.
    pub(super) fn news(&mut self, limit: Duration) -> Option<News> {
        match self.news.recv_timeout(limit) {
            Ok(news) => Some(news),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                let status = self.process.child.try_wait().ok()??;
                let message = format!("the game ended ({status}); the terminal may say why");
                Some(News::Failed { message })
            }
        }
    }
}

fn listen(output: impl Read, report: &Sender<News>) -> Result<()> {
    let mut output = BufReader::with_capacity(1 << 20, output);
    let ours = env!("CARGO_PKG_VERSION");
    match read_frame(&mut output)? {
        Some(Reply::Hello {
            version: VERSION, ..
        }) => {}
        Some(Reply::Hello { runtime, .. }) => {
            anyhow::bail!(
                "the game is built on Tickreel {runtime}; use the `tickreel` program of that release"
            )
        }
        _ => anyhow::bail!(
            "the game did not start; the terminal may say why. It must be built on Tickreel {ours} or later, and start with `tickreel::run` or `Launcher::flags`"
        ),
    }
    // What it prints as it catches up has been seen before.
    let mut printed: Box<dyn Write> = Box::new(io::sink());
    while let Some(news) = read_frame_after(&mut output, &mut printed)? {
        if let News::Ready { .. } = news {
            printed = Box::new(io::stdout());
        }
        report.send(news)?;
    }
    Ok(())
}
