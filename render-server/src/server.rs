//! A server's settings, and starting it.

use glam::UVec2;
use tickreel_protocol::Tick;

use crate::{Client, Report, ServerError, WindowSettings, headless, painter, window};

/// The bytes of operations that may wait for a stalled server before a resync replaces them.
pub(crate) const BACKLOG: usize = 64 << 20;

/// What a server draws on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Surface {
    /// A window.
    Window(WindowSettings),
    /// An off-screen surface of this size. Every frame is drawn, once.
    Headless(UVec2),
    /// As `Headless`, on the recording GL.
    Recording(UVec2),
}

/// A render server, ready to run.
pub struct Server {
    surface: Surface,
    job: Job,
}

/// What the drawing thread is to do, whatever the surface.
#[derive(Default)]
pub(crate) struct Job {
    pub(crate) painter: painter::Options,
    /// Latest first.
    pub(crate) losses: Vec<Tick>,
    pub(crate) screenshot: bool,
    pub(crate) tolerant: bool,
}

impl Server {
    /// A server that paints on `surface`.
    pub fn new(surface: Surface, painter: painter::Options) -> Self {
        Self {
            surface,
            job: Job {
                painter,
                ..Job::default()
            },
        }
    }

    /// Destroys the GL context before each of these ticks.
    pub fn lose_context_at(mut self, ticks: impl IntoIterator<Item = Tick>) -> Self {
        self.job.losses.extend(ticks);
        self.job.losses.sort_unstable_by(|a, b| b.cmp(a));
        self
    }

    /// Whether the report holds a picture of the last frame.
    pub fn screenshot(mut self, wanted: bool) -> Self {
        self.job.screenshot = wanted;
        self
    }

    /// Logs a frame that is refused and goes on, where otherwise it would stop.
    pub fn tolerant(mut self) -> Self {
        self.job.tolerant = true;
        self
    }

    /// Runs `client` to its end. With a window, call this once, on the main thread.
    pub fn run<C: Client>(self, client: C) -> Result<(C::Output, Report), ServerError> {
        match self.surface {
            Surface::Window(settings) => window::run(settings, self.job, client),
            Surface::Headless(size) => {
                headless::run(painter::Output::Headless, size, self.job, client)
            }
            Surface::Recording(size) => {
                headless::run(painter::Output::Recording, size, self.job, client)
            }
        }
    }
}
