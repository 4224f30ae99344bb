//! Serving in a window. The main thread only handles events, so that logic, sound and drawing run
//! on while the system blocks it, as some do when the window is dragged.

mod app;
mod clipboard;
mod control;
mod outbox;
mod remote;
mod status;
mod translate;
mod worker;

use glam::UVec2;
use tickreel_protocol::WindowRequest;
use winit::event_loop::EventLoop;

pub(crate) use remote::Remote;
pub(crate) use status::Status;

use crate::server::Job;
use crate::{Client, Report, ServerError};

/// How a window starts out.
#[derive(Clone, Debug)]
pub struct WindowSettings {
    title: String,
    size: UVec2,
    vsync: bool,
    requests: Vec<WindowRequest>,
}

impl WindowSettings {
    /// A window of `size` logical pixels.
    pub fn new(title: impl Into<String>, size: UVec2) -> Self {
        Self {
            title: title.into(),
            size,
            vsync: true,
            requests: Vec::new(),
        }
    }

    /// Without vsync, every frame is drawn once, as fast as can be.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// A change to make as soon as it opens, such as its icon.
    pub fn request(mut self, request: WindowRequest) -> Self {
        self.requests.push(request);
        self
    }
}

/// What other threads tell the event loop.
#[derive(Debug)]
enum Message {
    Request(WindowRequest),
    ThreadEnded,
}

pub(crate) fn run<C: Client>(
    settings: WindowSettings,
    job: Job,
    client: C,
) -> Result<(C::Output, Report), ServerError> {
    let display = |error: winit::error::EventLoopError| {
        // winit puts its own source file and line before the cause.
        ServerError::Display(
            error
                .to_string()
                .rsplit(": ")
                .next()
                .unwrap_or_default()
                .to_owned(),
        )
    };
    let mut builder = EventLoop::with_user_event();
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    let event_loop = builder.build().map_err(display)?;
    let mut app = app::App::new(event_loop.create_proxy(), settings, job, client);
    event_loop.run_app(&mut app).map_err(display)?;
    app.finish()
}
