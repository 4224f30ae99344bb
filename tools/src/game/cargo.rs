//! Asking Cargo for the game of the project in this folder.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};
use serde_json::Value;

pub(crate) const NO_CARGO: &str = "cannot run cargo, to build the project in this folder";

/// Which of a project's programs to build.
#[derive(clap::Args)]
pub(crate) struct Choice {
    /// The package, in a workspace
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The program, if there are several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// An example to play instead
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// The project's features to turn on
    #[arg(long, value_name = "A,B")]
    features: Option<String>,
}

impl Choice {
    /// The same, as Cargo's arguments.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let flags = [
            ("package", &self.package),
            ("bin", &self.bin),
            ("example", &self.example),
            ("features", &self.features),
        ];
        let given = flags
            .iter()
            .filter_map(|(flag, value)| Some(format!("--{flag}={}", value.as_ref()?)));
        given.collect()
    }
}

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

/// The folder of the package that such a build's program is in.
pub(crate) fn built_package(output: &[u8]) -> Option<PathBuf> {
    let mut messages = serde_json::Deserializer::from_slice(output)
        .into_iter::<Value>()
        .flatten();
    let message = messages.find(|message| message["executable"].is_string())?;
    Some(
        std::path::Path::new(message["manifest_path"].as_str()?)
            .parent()?
            .into(),
    )
}
