//! The command-line flags that every game has.
#![cfg_attr(
    target_family = "wasm",
    allow(
        dead_code,
        unused_imports,
        unreachable_pub,
        reason = "a browser obeys few"
    )
)]

mod output;
#[cfg(not(target_family = "wasm"))]
mod outputs;
#[cfg(not(target_family = "wasm"))]
mod paths;

use std::path::PathBuf;

#[cfg(not(target_family = "wasm"))]
use tickreel_backends::audio::{AudioError, AudioOut};

#[cfg(not(target_family = "wasm"))]
use self::output::Gl;
#[cfg(not(target_family = "wasm"))]
use crate::error::RunError;
pub use output::{Backend, OutputFlags, parse_size};
#[cfg(not(target_family = "wasm"))]
pub use outputs::Outputs;
#[cfg(not(target_family = "wasm"))]
pub use paths::check_distinct;

/// The standard flags, to be flattened into a game's own `clap` parser.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Flags {
    /// Run ticks 0 to N-1, then exit
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u64>,

    /// Seed the game's random numbers [default: 0 when headless, otherwise the time]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,

    /// Play the input in a script
    #[arg(long, value_name = "FILE")]
    pub(crate) input: Option<PathBuf>,

    /// Write a reel
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,

    /// Run the game headless on a reel's journal, and exit 1 naming the first difference
    #[arg(long, value_name = "FILE")]
    pub(crate) resim: Option<PathBuf>,

    /// Keep saves, settings and the flight recorder's reels here
    #[arg(long, value_name = "DIR")]
    pub(crate) data_dir: Option<PathBuf>,

    /// Write the times of the game's scopes as a Chrome trace
    #[arg(long, value_name = "FILE")]
    pub(crate) trace: Option<PathBuf>,

    /// Draw and play through a `tickreel serve`, which takes the renderer's flags instead
    #[arg(long, value_name = "PATH", conflicts_with_all = ["screenshot", "gl_log", "lose_context_at", "stats"])]
    pub(crate) connect: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) output: OutputFlags,
}

#[cfg(not(target_family = "wasm"))]
impl Flags {
    /// Makes the run headless, as `--resim` is.
    pub(crate) fn suit_resim(&mut self) -> Result<(), RunError> {
        if self.input.is_some() || self.seed.is_some() {
            let cause = "--resim cannot be used with --input or --seed, since the reel holds both";
            return Err(RunError::Usage(cause.into()));
        }
        self.output.headless = true;
        // Comparing commands needs no driver, so one is used only if pixels are asked for.
        if self.output.screenshot.is_none() {
            self.output.gl.get_or_insert(Gl::Recording);
        }
        Ok(())
    }
}

/// For Tickreel's own viewers.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
impl Flags {
    /// The files that the run will write.
    pub fn outputs(&self) -> impl Iterator<Item = &std::path::Path> {
        self.output
            .paths()
            .chain(self.record.as_deref())
            .chain(self.trace.as_deref())
    }

    /// Ends a headless run after `ticks`, unless `--ticks` says otherwise.
    pub fn headless_ticks(self, ticks: u64) -> Self {
        Self {
            ticks: self.ticks.or(self.output.is_headless().then_some(ticks)),
            ..self
        }
    }

    /// Makes the sound output for a viewer that plays a reel's sound in place of its own.
    pub fn take_audio(&mut self, tick_rate: u32) -> Result<AudioOut, AudioError> {
        let audio = self.output.audio(tick_rate);
        self.output.audio_out = None;
        audio
    }

    /// The flags that a replay has too.
    pub fn into_ticks_and_output(self) -> (Option<u64>, OutputFlags) {
        (self.ticks, self.output)
    }
}
