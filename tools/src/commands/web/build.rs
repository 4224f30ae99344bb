//! Having Cargo build a game, or the player of reels, as WebAssembly.

use std::fs;
use std::io::{BufRead, BufReader, IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::commands::new::Origin;
use crate::game::cargo::{NO_CARGO, built_package, built_program, cargo_build};

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "tickreel-web";
const SETTINGS: [&str; 6] = [
    "inherits='release'",
    "opt-level='s'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "strip=true",
];
/// As much stack as logic has on a desktop.
const STACK: &str = "rustflags=['-Clink-arg=-zstack-size=8388608']";

pub(super) struct Built {
    pub(super) wasm: Vec<u8>,
    /// The folder of the package that it is from.
    pub(super) package: PathBuf,
}

pub(super) fn game(project: &Path, arguments: &[String], profile: Option<&str>) -> Result<Built> {
    let mut command = cargo_build();
    command.current_dir(project).args(arguments);
    command.args(["--target", TARGET, "--profile", profile.unwrap_or(PROFILE)]);
    command.args(SETTINGS.map(|setting| format!("--config=profile.{PROFILE}.{setting}")));
    command.arg(format!("--config=target.{TARGET}.{STACK}"));
    command.args(stderr().is_terminal().then_some("--color=always"));
    let mut cargo = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context(NO_CARGO)?;

    let complaints = BufReader::new(cargo.stderr.take().context(NO_CARGO)?);
    // Every crate would repeat the complaint about a missing target.
    let has_target = std::thread::spawn(move || {
        let mut has_target = true;
        for line in complaints.lines().map_while(Result::ok) {
            has_target &= !["`core`", "`std`"]
                .iter()
                .any(|name| line.contains(&format!("find crate for {name}")));
            if has_target {
                eprintln!("{line}");
            }
        }
        has_target
    });
    let output = cargo.wait_with_output()?;
    ensure!(
        has_target.join().unwrap_or(true),
        "Rust's WebAssembly target is missing. Add it with: rustup target add {TARGET}"
    );
    ensure!(
        output.status.success(),
        "the project does not build for the web"
    );
    let program = built_program(&output.stdout, "choose one with --bin or --example")?;
    Ok(Built {
        wasm: fs::read(&program).with_context(|| program.display().to_string())?,
        package: built_package(&output.stdout).unwrap_or(project.into()),
    })
}

/// Builds it in a project of its own, among the user's caches, so that only the first time is slow.
pub(super) fn player() -> Result<Vec<u8>> {
    let name = concat!("tickreel/player-", env!("CARGO_PKG_VERSION"));
    let project = dirs::cache_dir()
        .context("there is no folder for caches")?
        .join(name);
    let origin = Origin::of_this_program();
    let manifest = format!(
        "[package]\nname = \"tickreel-player\"\nedition = \"2024\"\n\n\
         [[bin]]\nname = \"tickreel-player\"\npath = \"main.rs\"\n\n\
         [features]\ndefault = [\"tickreel/_tools\", \"tickreel/midi\", \"tickreel/movie\"]\n\n\
         [dependencies]\ntickreel = {}\n\n[workspace]\n{}",
        origin.dependency(),
        origin.patches()
    );
    if !fs::read_to_string(project.join("Cargo.toml")).is_ok_and(|old| old == manifest) {
        let write = || {
            fs::create_dir_all(&project)?;
            fs::write(
                project.join("main.rs"),
                "fn main() { tickreel::play_reels() }\n",
            )?;
            fs::write(
                project.join("Cargo.lock"),
                origin.lock_file().unwrap_or_default(),
            )?;
            fs::write(project.join("Cargo.toml"), &manifest)
        };
        write().with_context(|| format!("cannot write {}", project.display()))?;
    }
    Ok(game(&project, &[], None)?.wasm)
}
