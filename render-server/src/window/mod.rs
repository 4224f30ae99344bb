//! Serving in a window. The main thread only handles events, so that logic, sound and drawing run
//! on while the system blocks it, as some do when the window is dragged.

mod app;
mod clipboard;
mod control;
mod layout;
#[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
mod lost_display;
mod outbox;
mod running;
mod system;
mod translate;
mod worker;

use glam::UVec2;
use tickreel_protocol::{WindowRequest, panics};
use winit::event_loop::EventLoop;
#[cfg(target_os = "android")]
pub use winit::platform::android::activity::AndroidApp;

use self::system::{Native, System};
use crate::client::Client;
use crate::presenter::Job;
use crate::window_link::Message;
use crate::{Report, ServerError};

/// How a window starts out.
#[derive(Clone, Debug)]
pub struct WindowSettings {
    title: String,
    size: UVec2,
    vsync: bool,
    asks_before_closing: bool,
    requests: Vec<WindowRequest>,
    #[cfg(target_os = "android")]
    activity: Option<AndroidApp>,
}

impl WindowSettings {
    /// A window of `size` logical pixels.
    pub fn new(title: impl Into<String>, size: UVec2) -> Self {
        Self {
            title: title.into(),
            size,
            vsync: true,
            asks_before_closing: false,
            requests: Vec::new(),
            #[cfg(target_os = "android")]
            activity: None,
        }
    }

    /// Without vsync, every frame is drawn once, as fast as can be.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Whether a request to close it only reaches the client, as the back key.
    pub fn asks_before_closing(self, asks_before_closing: bool) -> Self {
        Self {
            asks_before_closing,
            ..self
        }
    }

    /// A change to make as soon as it opens, such as its icon.
    pub fn request(mut self, request: WindowRequest) -> Self {
        self.requests.push(request);
        self
    }

    /// The activity that the window belongs to, without which Android has none to give.
    #[cfg(target_os = "android")]
    pub fn activity(mut self, activity: AndroidApp) -> Self {
        self.activity = Some(activity);
        self
    }
}

pub(crate) fn run(
    settings: WindowSettings,
    job: Job,
    client: Client,
) -> Result<Report, ServerError> {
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
    Native::prepare(&mut builder, &settings);
    let event_loop = builder.build().map_err(display)?;
    let mut app = app::App::new(event_loop.create_proxy(), settings, job, client);
    // winit gives up, or panics, when the display goes away. The game still gets to end in order.
    match panics::catch(|| event_loop.run_app(&mut app)) {
        Ok(Ok(())) => {}
        Ok(Err(error)) if !app.has_started() => return Err(display(error)),
        Ok(Err(_)) | Err(_) => app.lose_display(),
    }
    app.finish()
}
