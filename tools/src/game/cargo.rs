//! Asking Cargo for the game of the project in this folder.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};
use serde_json::Value;

pub(crate) const NO_CARGO: &str = "cannot run cargo, to build the project in this folder";

/// A build whose standard output says what it made.
pub(crate) fn cargo_build() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(["build", "--message-format=json-render-diagnostics"]);
    command
}

/// The one program that such a build made. `remedy` is what to do if there is not just one.
pub(crate) fn built_program(output: &[u8], remedy: &str) -> Result<PathBuf> {
    let messages = serde_json::Deserializer::from_slice(output).into_iter::<Value>();
    let programs: Vec<_> = messages
        .filter_map(|message| Some(message.ok()?["executable"].as_str()?.to_owned()))
        .collect();
    match &programs[..] {
        [program] => Ok(program.into()),
        [] => bail!("the project in this folder builds no program; {remedy}"),
        _ => bail!("the project builds several programs, so {remedy}: {programs:?}"),
    }
}
