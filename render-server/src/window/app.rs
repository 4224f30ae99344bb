//! What winit calls: it starts the game at the first chance, and passes the rest on to it.

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::running::Running;
use super::{Message, WindowSettings};
use crate::client::Client;
use crate::presenter::Job;
use crate::{Report, ServerError};

pub(super) struct App {
    proxy: EventLoopProxy<Message>,
    waiting: Option<(WindowSettings, Job, Client)>,
    running: Option<Result<Running, ServerError>>,
}

impl App {
    pub(super) fn new(
        proxy: EventLoopProxy<Message>,
        settings: WindowSettings,
        job: Job,
        client: Client,
    ) -> Self {
        Self {
            proxy,
            waiting: Some((settings, job, client)),
            running: None,
        }
    }

    pub(super) fn finish(&mut self) -> Result<Report, ServerError> {
        let running = self.running.take();
        running.ok_or_else(ServerError::never_opened)??.finish()
    }

    pub(super) fn has_started(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn lose_display(&mut self) {
        self.with_running(Running::lose_display);
    }

    fn with_running(&mut self, work: impl FnOnce(&mut Running)) {
        if let Some(Ok(running)) = &mut self.running {
            work(running);
        }
    }

    fn exit(&mut self, event_loop: &ActiveEventLoop) {
        // There the event loop never returns.
        if cfg!(target_os = "ios") {
            let outcome = self.finish().inspect_err(|error| log::error!("{error}"));
            std::process::exit(if outcome.is_ok() { 0 } else { 2 });
        }
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.waiting.take() {
            Some((settings, job, client)) => {
                self.running = Some(Running::start(
                    event_loop,
                    &self.proxy,
                    settings,
                    job,
                    client,
                ));
            }
            None => self.with_running(Running::resume),
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.with_running(Running::suspend);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        self.with_running(|running| running.message(message));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_running(|running| running.window_event(&event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.with_running(|running| running.device_event(&event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(running) = &mut self.running else {
            return;
        };
        let running = running.as_mut().ok();
        match running.and_then(|running| running.next_wait(event_loop.control_flow())) {
            Some(wait) => event_loop.set_control_flow(wait),
            None => self.exit(event_loop),
        }
    }

    /// After Quit on macOS, the process ends as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.with_running(Running::end_now);
    }
}
