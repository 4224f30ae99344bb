//! A server's settings, and starting it.

use glam::UVec2;
use tickreel_protocol::Tick;

use crate::client::Client;
use crate::presenter::Job;
use crate::{Connection, Report, ServerError, WindowSettings, headless, painter, window};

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

    /// Whether to take four samples for each pixel, where the driver can.
    pub fn multisampling(mut self, on: bool) -> Self {
        self.job.painter = self.job.painter.multisampling(on);
        self
    }

    /// Logs a frame that is refused and goes on, where otherwise it would stop.
    pub fn tolerant(mut self) -> Self {
        self.job.tolerant = true;
        self
    }

    /// Runs `client` on a thread of its own, once the renderer has started. It sends frames until
    /// it is done, the window is closing or the server has gone. With a window, call this once, on
    /// the main thread.
    pub fn run<T: Send + 'static>(
        self,
        client: impl FnOnce(Connection) -> T + Send + 'static,
    ) -> Result<(T, Report), ServerError> {
        let (finish, output) = crossbeam_channel::bounded(1);
        let report = self.host(Box::new(move |connection| {
            _ = finish.send(client(connection))
        }))?;
        let output = output.try_recv().map_err(|_| ServerError::never_opened())?;
        Ok((output, report))
    }

    fn host(self, client: Client) -> Result<Report, ServerError> {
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
