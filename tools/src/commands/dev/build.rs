//! One `cargo build`, running beside the game.

use std::io::{BufRead, BufReader, IsTerminal, Read, stderr};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::thread::JoinHandle;

use anyhow::{Context, Result, bail};

use crate::game::cargo::{Choice, NO_CARGO, built_program, cargo_build};

/// The most of Cargo's complaint that the window shows. The terminal has it all.
const SHOWN_LINES: usize = 60;

/// Which program Cargo is to build, and how.
#[derive(clap::Args)]
pub(super) struct Target {
    #[command(flatten)]
    choice: Choice,
    /// Build with the release profile
    #[arg(long)]
    release: bool,
}

/// Dropping it stops the build.
pub(super) struct Build {
    cargo: Child,
    /// What Cargo prints: its messages, and its complaint.
    readers: Option<(JoinHandle<Vec<u8>>, JoinHandle<String>)>,
}

impl Build {
    pub(super) fn start(target: &Target) -> Result<Self> {
        let mut command = cargo_build();
        command.args(target.choice.arguments());
        command.args(target.release.then_some("--release"));
        command.args(stderr().is_terminal().then_some("--color=always"));
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // So that the compilers which it starts can be stopped with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut cargo = command.spawn().context(NO_CARGO)?;
        let (mut out, err) = cargo
            .stdout
            .take()
            .zip(cargo.stderr.take())
            .context(NO_CARGO)?;
        let messages = std::thread::spawn(move || {
            let mut bytes = Vec::new();
            _ = out.read_to_end(&mut bytes);
            bytes
        });
        let readers = Some((messages, std::thread::spawn(|| pass_on(err))));
        Ok(Self { cargo, readers })
    }

    /// Once the build has ended, its program or why there is none.
    pub(super) fn poll(&mut self) -> Option<Result<PathBuf>> {
        let status = self.cargo.try_wait().transpose()?;
        let (messages, complaint) = self.readers.take()?;
        let outcome = || {
            let complaint = complaint.join().unwrap_or_default();
            if !status?.success() {
                bail!("the project does not build\n\n{complaint}");
            }
            let messages = messages.join().unwrap_or_default();
            built_program(&messages, "choose one with --bin or --example")
        };
        Some(outcome())
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        #[cfg(unix)]
        if self.readers.is_some() {
            // SAFETY: it takes no pointer. Cargo has not been waited for, so the group is still its own.
            unsafe { libc::killpg(self.cargo.id() as libc::pid_t, libc::SIGKILL) };
        }
        _ = self.cargo.kill();
        _ = self.cargo.wait();
    }
}

/// Prints Cargo's lines as they come, and returns those from its first error on.
fn pass_on(output: impl Read) -> String {
    let mut complaint = Vec::new();
    for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        anstream::eprintln!("{line}");
        let plain = anstream::adapter::strip_str(&line).to_string();
        if (plain.starts_with("error") || !complaint.is_empty()) && complaint.len() < SHOWN_LINES {
            complaint.push(plain);
        }
    }
    complaint.join("\n")
}

/// The files that `program` was built from, as Cargo lists them beside it, but for generated ones.
pub(super) fn sources_of(program: &Path) -> Vec<PathBuf> {
    let rule = std::fs::read_to_string(program.with_extension("d")).unwrap_or_default();
    let (_, files) = rule
        .lines()
        .next()
        .and_then(|it| it.split_once(": "))
        .unwrap_or_default();
    let files = files.replace("\\ ", "\0");
    let profile = program
        .ancestors()
        .skip(1)
        .find(|folder| !folder.ends_with("examples"));
    files
        .split_whitespace()
        .map(|file| PathBuf::from(file.replace('\0', " ")))
        .filter(|file| profile.is_none_or(|profile| !file.starts_with(profile)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_may_have_spaces_and_leave_out_what_a_build_script_wrote() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("game");
        let made = folder.path().join("build/made.rs");
        let rule = format!(
            "{}: /My\\ Game/main.rs {} /a.png\n",
            program.display(),
            made.display()
        );
        std::fs::write(program.with_extension("d"), rule).unwrap();
        assert_eq!(
            sources_of(&program),
            ["/My Game/main.rs", "/a.png"].map(PathBuf::from)
        );
    }
}
