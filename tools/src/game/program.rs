//! Which program a tool runs, and how it is given a reel.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::cargo::{NO_CARGO, built_program, cargo_build};

const PLACEHOLDER: &str = "{}";

/// The `-- GAME` of a subcommand.
#[derive(Clone, clap::Args)]
pub(crate) struct GameWords {
    /// The game and its own flags [default: build the project in this folder]
    #[arg(last = true, value_name = "GAME")]
    game: Vec<OsString>,
}

impl GameWords {
    /// Whether the user named a game.
    pub(crate) fn is_given(&self) -> bool {
        !self.game.is_empty()
    }

    /// Whether there is a game, or a project that might build one.
    pub(crate) fn is_at_hand(&self) -> bool {
        self.is_given() || Path::new("Cargo.toml").is_file()
    }

    /// The game that was named, or else the project's, which this builds.
    pub(crate) fn program(&self) -> Result<Program> {
        ensure!(
            self.is_at_hand(),
            "there is no game to run: add `-- GAME`, or run this in its project's folder"
        );
        let mut words = self.game.clone();
        if words.is_empty() {
            words.push(build_project()?);
        }
        Ok(Program::game(words))
    }
}

/// A game, or any command that takes a reel.
#[derive(Clone)]
pub(crate) struct Program {
    words: Vec<OsString>,
    /// Whether it takes a reel by `--resim`, and must answer on the channel.
    pub(super) is_game: bool,
}

impl Program {
    /// A game and its own flags. There must be at least one word.
    pub(crate) fn game(words: Vec<OsString>) -> Self {
        Self {
            words,
            is_game: true,
        }
    }

    /// A command in which `{}` stands for the reel.
    pub(crate) fn with_placeholder(words: Vec<OsString>) -> Result<Self> {
        let placed = |word: &OsString| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER));
        ensure!(
            words.iter().any(placed),
            "the command needs `{PLACEHOLDER}` where the reel to try goes"
        );
        Ok(Self {
            words,
            is_game: false,
        })
    }

    pub(crate) fn name(&self) -> impl std::fmt::Display {
        self.words[0].display()
    }

    /// The game and its own flags, with no reel.
    pub(crate) fn bare_command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    pub(super) fn command(&self, reel: &Path) -> Command {
        let placed = |word: &OsString| match word.to_str().filter(|_| !self.is_game) {
            Some(word) => {
                let pieces: Vec<_> = word.split(PLACEHOLDER).map(OsStr::new).collect();
                pieces.join(reel.as_os_str())
            }
            None => word.clone(),
        };
        let mut command = Command::new(placed(&self.words[0]));
        command.args(self.words[1..].iter().map(placed));
        if self.is_game {
            command.arg("--resim").arg(reel);
        }
        command
    }
}

/// Builds the program that `cargo run` would run.
fn build_project() -> Result<OsString> {
    let built = cargo_build()
        .stderr(Stdio::inherit())
        .output()
        .context(NO_CARGO)?;
    ensure!(built.status.success(), "the project does not build");
    Ok(built_program(&built.stdout, "add `-- GAME`")?.into())
}
