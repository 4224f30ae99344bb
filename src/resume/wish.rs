//! How a tool tells a game that its `--resim` is the start of play, and not a check.

use std::path::Path;
use std::process::Command;

/// It is in the environment, since a new flag could clash with one of a game's own.
const VARIABLE: &str = "TICKREEL_RESUME";
const HOSTED: &str = " hosted";

/// Where and how a game is to go on.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    /// The first tick that does not come from the reel.
    pub at: u64,
    /// Whether the tool keeps the window and steps the game, over its standard input and output.
    pub hosted: bool,
}

impl Wish {
    /// Has the game that `command` starts resume `reel`.
    pub fn put_to(self, command: &mut Command, reel: &Path) {
        let hosted = if self.hosted { HOSTED } else { "" };
        command.env(VARIABLE, format!("{}{hosted}", self.at));
        command.arg("--resim").arg(reel);
    }

    pub(crate) fn from_environment() -> Option<Self> {
        let words = std::env::var(VARIABLE).ok()?;
        Some(Self {
            at: words.trim_end_matches(HOSTED).parse().ok()?,
            hosted: words.ends_with(HOSTED),
        })
    }
}
