//! The event loop's side of a running window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{UVec2, vec2};
use tickreel_protocol::event::Event;
use tickreel_protocol::link::{Delivery, link};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::control::Control;
use super::outbox::Outbox;
use super::translate::Translator;
use super::worker::Worker;
use super::{Message, Remote, Status, WindowSettings};
use crate::client::client_thread;
use crate::painter::open_window;
use crate::presenter::Presenter;
use crate::server::{BACKLOG, Job};
use crate::{Client, Connection, Report, ServerError};

/// How often to ask whether an unfocused window is minimised, which X11 does not announce.
const MINIMISED_POLL: Duration = Duration::from_millis(200);
const OVERFLOW_POLL: Duration = Duration::from_millis(4);
/// How long a finished game waits for the drawing thread. On Wayland, a hidden window's swap never
/// returns.
const LAST_SWAP: Duration = Duration::from_secs(2);
const LAST_SCREENSHOT: Duration = Duration::from_secs(60);

pub(super) struct App<C: Client> {
    proxy: EventLoopProxy<Message>,
    waiting: Option<(WindowSettings, Job, C)>,
    running: Option<Result<Running<C>, ServerError>>,
}

struct Running<C: Client> {
    control: Control,
    status: Arc<Status>,
    outbox: Outbox,
    translator: Translator,
    render: Worker<Result<Report, ServerError>>,
    client: Worker<Option<C::Output>>,
    /// The report from before the first frame, to stand in if the drawing thread never ends.
    started: crossbeam_channel::Receiver<Report>,
    patience: Duration,
    give_up: Option<Instant>,
    size: (UVec2, f32),
    occluded: bool,
    closing: bool,
    paused: bool,
}

impl<C: Client> App<C> {
    pub(super) fn new(
        proxy: EventLoopProxy<Message>,
        settings: WindowSettings,
        job: Job,
        client: C,
    ) -> Self {
        Self {
            proxy,
            waiting: Some((settings, job, client)),
            running: None,
        }
    }

    pub(super) fn finish(self) -> Result<(C::Output, Report), ServerError> {
        let never_opened = || ServerError::Display("the event loop ended first".into());
        let running = self.running.ok_or_else(never_opened)??;
        running.status.close();
        let output = running.client.join("logic")?;
        let report = if running.render.has_ended() {
            running.render.join("render")??
        } else {
            log::warn!(
                "the display is not taking frames, so the last ones were not drawn or counted"
            );
            running.started.try_recv().map_err(|_| never_opened())?
        };
        Ok((output.ok_or_else(never_opened)?, report))
    }

    fn start(
        &self,
        event_loop: &ActiveEventLoop,
        settings: WindowSettings,
        mut job: Job,
        client: C,
    ) -> Result<Running<C>, ServerError> {
        let attributes = Window::default_attributes()
            .with_title(settings.title.replace('\0', ""))
            .with_inner_size(LogicalSize::new(settings.size.x, settings.size.y));
        let (window, output) = open_window(event_loop, attributes)?;
        let mut control = Control::new(window);
        settings
            .requests
            .into_iter()
            .for_each(|request| control.apply(request));
        let size = (control.size(), control.window.scale_factor() as f32);
        let status = Arc::new(Status::default());
        status.damage(size.0);

        let delivery = if settings.vsync {
            Delivery::Newest
        } else {
            Delivery::Every
        };
        let patience = if job.screenshot || !settings.vsync {
            LAST_SCREENSHOT
        } else {
            LAST_SWAP
        };
        job.painter = job.painter.vsync(settings.vsync);
        let (sender, receiver) = link(delivery, BACKLOG);
        let ((ready, may_run), (announce, started)) =
            (crossbeam_channel::bounded(1), crossbeam_channel::bounded(1));
        let seen = status.clone();
        let render = Worker::spawn(
            std::thread::Builder::new().name("tickreel-render".into()),
            &self.proxy,
            move || {
                let presenter = Presenter::new(output, job, receiver, Some(seen))?;
                _ = (announce.send(presenter.report().clone()), ready.send(()));
                presenter.run(delivery)
            },
        )?;

        let (outbox, events) = Outbox::new();
        let remote = Remote {
            events,
            proxy: self.proxy.clone(),
            status: status.clone(),
        };
        let connection = Connection::new(sender, size.0, size.1, Some(remote));
        let client = Worker::spawn(client_thread(), &self.proxy, move || {
            may_run.recv().ok().map(|()| client.run(connection))
        })?;
        let mut running = Running {
            control,
            status,
            outbox,
            translator: Translator::default(),
            render,
            client,
            started,
            patience,
            give_up: None,
            size,
            occluded: false,
            closing: false,
            paused: false,
        };
        running.review(true);
        Ok(running)
    }

    fn running(&mut self) -> Option<&mut Running<C>> {
        self.running.as_mut()?.as_mut().ok()
    }
}

impl<C: Client> Running<C> {
    /// Tells both threads of any change in the window's size or visibility.
    fn review(&mut self, redraw: bool) {
        let window = &self.control.window;
        let size = (self.control.size(), window.scale_factor() as f32);
        let hidden =
            self.occluded || size.0.min_element() == 0 || window.is_minimized() == Some(true);
        if size != self.size && !hidden {
            self.size = size;
            self.outbox.push(Event::Resized {
                size: size.0,
                scale: size.1,
            });
        }
        if self.paused != (hidden || self.closing) {
            self.paused = !self.paused;
            self.outbox.push(if self.paused {
                Event::Paused
            } else {
                Event::Resumed
            });
        }
        let drawable = if hidden { UVec2::ZERO } else { size.0 };
        if redraw || drawable != self.status.size() {
            self.status.set_refresh(
                window
                    .current_monitor()
                    .and_then(|monitor| monitor.refresh_rate_millihertz()),
            );
            self.status.damage(drawable);
            self.render.wake();
        }
    }
}

impl<C: Client> ApplicationHandler<Message> for App<C> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((settings, job, client)) = self.waiting.take() {
            self.running = Some(self.start(event_loop, settings, job, client));
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        if let (Some(running), Message::Request(request)) = (self.running(), message) {
            if request == tickreel_protocol::WindowRequest::Paste {
                running.outbox.push(Event::Pasted {
                    text: running.control.clipboard.paste(),
                });
            }
            running.control.apply(request);
            running.review(false);
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = self.running() else {
            return;
        };
        if !running.control.intercept(&event) {
            running
                .translator
                .translate(&event, |event| running.outbox.push(event));
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => running.closing = true,
            WindowEvent::Occluded(occluded) => running.occluded = occluded,
            WindowEvent::Resized(_)
            | WindowEvent::Moved(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Focused(_)
            | WindowEvent::RedrawRequested => {}
            _ => return,
        }
        if event == WindowEvent::Destroyed {
            // There is no window left to ask about.
            running.outbox.push(Event::Paused);
            running.status.damage(UVec2::ZERO);
        } else if !running.status.is_closing() {
            running.review(true);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(running), DeviceEvent::MouseMotion { delta: (x, y) }) = (self.running(), event)
            && running.control.captures_mouse()
        {
            running.outbox.push(Event::MouseMotion {
                delta: vec2(x as f32, y as f32),
            });
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let running = match &mut self.running {
            Some(Ok(running)) => running,
            Some(Err(_)) => return event_loop.exit(),
            None => return,
        };
        let now = Instant::now();
        if running.client.has_ended() {
            let give_up = *running.give_up.get_or_insert(now + running.patience);
            if running.render.has_ended() || now >= give_up {
                event_loop.exit();
            }
            return event_loop.set_control_flow(ControlFlow::WaitUntil(give_up));
        }
        let unfocused = !running.closing && !running.control.window.has_focus();
        if unfocused && is_over(event_loop.control_flow(), now) {
            running.review(false);
        }
        let delivered = running.outbox.flush();
        if running.closing && delivered {
            running.status.close();
        }
        event_loop.set_control_flow(match event_loop.control_flow() {
            _ if !delivered => ControlFlow::WaitUntil(now + OVERFLOW_POLL),
            waiting @ ControlFlow::WaitUntil(_) if unfocused && !is_over(waiting, now) => waiting,
            _ if unfocused => ControlFlow::WaitUntil(now + MINIMISED_POLL),
            _ => ControlFlow::Wait,
        });
    }
}

fn is_over(wait: ControlFlow, now: Instant) -> bool {
    matches!(wait, ControlFlow::WaitUntil(end) if end <= now)
}
