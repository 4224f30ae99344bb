//! Turning the run's journal into a whole reel, by playing it through another process of the game.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::NamedTempFile;
use tickreel::internal::Wish;
use tickreel::internal::reel::Reel;

use super::history::History;
use super::hosted::{Process, Program};

/// How long a save may hold up the end of `dev`. The journal still has the run.
const PATIENCE: Duration = Duration::from_secs(20);

pub(super) struct Saver {
    process: Process,
    reel: PathBuf,
    _journal: NamedTempFile,
}

impl Saver {
    pub(super) fn start(program: &Program, flags: &[OsString], history: &History) -> Result<Self> {
        let journal = NamedTempFile::new()?;
        std::fs::copy(history.path(), &journal)?;
        let mut names =
            (1..).map(|count| history.path().with_file_name(format!("run-{count}.reel")));
        let reel = names.find(|path| !path.exists()).unwrap_or_default();
        let wish = Wish {
            at: history.len(),
            hosted: false,
        };
        let process = program.resume(flags, (journal.path(), wish), |command| {
            command.args(["--gl", "recording", "--ticks", &wish.at.to_string()]);
            command.arg("--record").arg(&reel);
            command
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
        })?;
        Ok(Self {
            process,
            reel,
            _journal: journal,
        })
    }

    /// Once the save has ended, what to tell the user.
    pub(super) fn poll(&mut self) -> Option<String> {
        _ = self.process.child.try_wait().transpose()?;
        // A run that ends in a panic is saved too, so the exit status says nothing.
        Some(match Reel::open(&self.reel) {
            Ok(_) => format!("saved a reel: {}", self.reel.display()),
            Err(error) => format!("no reel was saved: {error}"),
        })
    }

    pub(super) fn finish(mut self) -> String {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            if let Some(outcome) = self.poll() {
                return outcome;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        format!("{} was not completed", self.reel.display())
    }
}
