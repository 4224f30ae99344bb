//! The flags that choose a renderer and what to keep of a run, for games and replays alike.

use std::path::{Path, PathBuf};

use tickreel_protocol::glam::{UVec2, uvec2};
use tickreel_protocol::resource::MAX_TEXTURE_SIDE;
#[cfg(not(target_family = "wasm"))]
use tickreel_server::painter;

/// The choices for `--backend`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[allow(missing_docs, reason = "clap would print each as a paragraph of help")]
pub enum Backend {
    #[default]
    Auto,
    Es1,
    Es2,
}

#[cfg(not(target_family = "wasm"))]
impl From<Backend> for painter::Backend {
    fn from(backend: Backend) -> Self {
        match backend {
            Backend::Auto => Self::Auto,
            Backend::Es1 => Self::Es1,
            Backend::Es2 => Self::Es2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Gl {
    Real,
    Recording,
}

/// The renderer and output flags.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct OutputFlags {
    /// The renderer; auto tries ES2, then ES1
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) backend: Backend,

    /// The driver, or a strict stand-in that draws nothing and implies --headless [default: real]
    #[arg(long, value_enum, ignore_case = true)]
    pub(crate) gl: Option<Gl>,

    /// No window or sound device; draw every tick once, as fast as possible
    #[arg(long)]
    pub(crate) headless: bool,

    /// The size of the window or picture [default: 800x600, or the game's own]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(crate) size: Option<UVec2>,

    /// In a window, draw every tick once, as fast as possible
    #[arg(long)]
    pub(crate) no_vsync: bool,

    /// Use only core ES 1.1 or 2.0, whatever the driver offers
    #[arg(long)]
    pub(crate) no_extensions: bool,

    /// Write the last frame as a PNG or JPEG
    #[arg(long, value_name = "FILE")]
    pub(crate) screenshot: Option<PathBuf>,

    /// Write the mix as a 48 kHz stereo 16-bit WAV
    #[arg(long, value_name = "FILE")]
    pub(crate) audio_out: Option<PathBuf>,

    /// Write every GL call as a line of text
    #[arg(long, value_name = "FILE")]
    pub(crate) gl_log: Option<PathBuf>,

    /// Destroy the GL context before these ticks
    #[arg(long, value_name = "T,T,…", value_delimiter = ',')]
    pub(crate) lose_context_at: Vec<u64>,

    /// Write counts and timings as JSON
    #[arg(long, value_name = "FILE")]
    pub(crate) stats: Option<PathBuf>,
}

impl OutputFlags {
    /// Whether the run has no window.
    pub fn is_headless(&self) -> bool {
        self.headless || self.gl == Some(Gl::Recording)
    }

    /// The size that was asked for.
    pub fn size(&self) -> Option<UVec2> {
        self.size
    }

    /// The files that the run will write.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.screenshot, &self.audio_out, &self.gl_log, &self.stats]
            .into_iter()
            .filter_map(Option::as_deref)
    }
}

/// Reads the value of `--size`.
pub fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_TEXTURE_SIDE).contains(side))
    };
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!("a size is like 800x600, with each side from 1 to {MAX_TEXTURE_SIDE}")
    })
}
