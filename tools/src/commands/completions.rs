//! `tickreel completions`.

use std::io::{Write, stdout};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script that completes `tickreel` commands in a shell
#[derive(clap::Args)]
#[command(after_help = "For example: source <(tickreel completions bash)")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result<()> {
        // The generator panics if its output fails, as a closed pipe does.
        let mut program = crate::Program::command();
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "tickreel", &mut script);
        Ok(stdout().write_all(&script)?)
    }
}
