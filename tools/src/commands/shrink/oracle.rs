//! The user's command, which says whether a reel still shows the bug.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

const PLACEHOLDER: &str = "{}";

/// How a run ended. `None` is a run that had to be stopped.
pub(super) type Ending = Option<ExitStatus>;

pub(super) struct Oracle {
    command: Vec<OsString>,
    timeout: Option<Duration>,
    pub(super) runs: usize,
}

impl Oracle {
    pub(super) fn new(command: Vec<OsString>, timeout: Option<u32>) -> Result<Self> {
        let placed = command
            .iter()
            .any(|word| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER)));
        ensure!(
            placed,
            "the command needs `{PLACEHOLDER}` where the reel to try goes"
        );
        Ok(Self {
            command,
            timeout: timeout.map(|seconds| Duration::from_secs(seconds.into())),
            runs: 0,
        })
    }

    pub(super) fn run(&mut self, reel: &Path) -> Result<Ending> {
        self.runs += 1;
        let mut words = self.command.iter().map(|word| match word.to_str() {
            Some(word) => word
                .split(PLACEHOLDER)
                .map(OsString::from)
                .collect::<Vec<_>>()
                .join(reel.as_os_str()),
            None => word.clone(),
        });
        let program = words.next().unwrap_or_default();
        let child = Command::new(&program)
            .args(words)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let mut child = child.with_context(|| format!("cannot run {}", program.display()))?;
        let Some(timeout) = self.timeout else {
            return Ok(Some(child.wait()?));
        };
        let started = Instant::now();
        while started.elapsed() < timeout {
            match child.try_wait()? {
                Some(status) => return Ok(Some(status)),
                None => std::thread::sleep(Duration::from_millis(5)),
            }
        }
        child.kill()?;
        child.wait()?;
        Ok(None)
    }
}
