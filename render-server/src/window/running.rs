//! The event loop's side of a running window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};
use glam::{UVec2, Vec2, vec2};
use tickreel_protocol::WindowRequest;
use tickreel_protocol::event::Event;
use tickreel_protocol::link::{Delivery, link};
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::Window;

use super::control::Control;
use super::outbox::Outbox;
use super::system::{Native, System};
use super::translate::Translator;
use super::worker::Worker;
use super::{Message, WindowSettings};
use crate::client::{Client, client_thread};
use crate::painter::{NativeWindow, open_window};
use crate::presenter::{BACKLOG, Job, Order, Presenter};
use crate::window_link::WindowLink;
use crate::window_status::Status;
use crate::{Connection, Report, ServerError};

/// How often to ask whether an unfocused window is minimised, which X11 does not announce.
const MINIMISED_POLL: Duration = Duration::from_millis(200);
const BRISK_POLL: Duration = Duration::from_millis(4);
/// How long a finished game waits for the drawing thread. On Wayland, a hidden window's swap never
/// returns.
const LAST_SWAP: Duration = Duration::from_secs(2);
const LAST_SCREENSHOT: Duration = Duration::from_secs(60);
/// How long the system is kept waiting while the game saves. Android allows five seconds.
const LAST_SAVE: Duration = Duration::from_secs(4);

pub(super) struct Running {
    control: Control,
    system: Native,
    status: Arc<Status>,
    outbox: Outbox,
    translator: Translator,
    render: Worker<Result<Report, ServerError>>,
    orders: Sender<Order>,
    client: Worker<()>,
    /// The report from before the first frame, to stand in if the drawing thread never ends.
    started: Receiver<Report>,
    patience: Duration,
    give_up: Option<Instant>,
    size: (UVec2, f32),
    insets: [Vec2; 2],
    occluded: bool,
    suspended: bool,
    asks_before_closing: bool,
    closing: bool,
    paused: bool,
    /// How many times the client has been sent `Paused`.
    pauses: u32,
}

impl Running {
    pub(super) fn start(
        event_loop: &ActiveEventLoop,
        proxy: &EventLoopProxy<Message>,
        settings: WindowSettings,
        mut job: Job,
        client: Client,
    ) -> Result<Self, ServerError> {
        let title = settings.title.replace('\0', "");
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(LogicalSize::new(settings.size.x, settings.size.y));
        let (window, output) = open_window(event_loop, attributes, job.painter.samples)?;
        let mut control = Control::new(window, title);
        settings
            .requests
            .into_iter()
            .for_each(|request| control.apply(request));
        let size = control.size();
        let status = Arc::new(Status::default());
        status.damage(size.0);
        #[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
        super::lost_display::survive(event_loop, &status);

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
        let (ready, may_run) = bounded(1);
        let (announce, started) = bounded(1);
        let (orders, to_obey) = crossbeam_channel::unbounded();
        let seen = status.clone();
        let render = Worker::spawn(
            std::thread::Builder::new().name("tickreel-render".into()),
            proxy,
            move || {
                let presenter = Presenter::new(output, job, receiver)?.in_window(seen, to_obey);
                _ = (announce.send(presenter.report().clone()), ready.send(()));
                presenter.run(delivery)
            },
        )?;

        let (outbox, events) = Outbox::new();
        let remote = WindowLink::new(events, proxy.clone(), status.clone());
        let connection = Connection::new(sender, size.0, size.1, Some(remote));
        let client = Worker::spawn(client_thread(), proxy, move || {
            if may_run.recv().is_ok() {
                client(connection);
            }
        })?;
        let mut running = Self {
            control,
            system: Native::new(event_loop, proxy),
            status,
            outbox,
            translator: Translator::default(),
            render,
            orders,
            client,
            started,
            patience,
            give_up: None,
            size,
            insets: [Vec2::ZERO; 2],
            occluded: false,
            suspended: false,
            asks_before_closing: settings.asks_before_closing,
            closing: false,
            paused: false,
            pauses: 0,
        };
        running
            .translator
            .layout
            .announce(event_loop, |event| running.outbox.push(event));
        running.review(true);
        Ok(running)
    }

    pub(super) fn finish(self) -> Result<Report, ServerError> {
        self.status.close();
        self.client.join("logic")?;
        if self.render.has_ended() {
            let report = self.render.join("render")?;
            // A renderer that has failed for want of a display is no reason to lose the outputs.
            match self.started.try_recv() {
                Ok(started) if self.status.has_lost_display() => report.or(Ok(started)),
                _ => report,
            }
        } else {
            log::warn!(
                "the display is not taking frames, so the last ones were not drawn or counted"
            );
            let started = self.started.try_recv();
            started.map_err(|_| ServerError::never_opened())
        }
    }

    /// The system is taking the surface away, and may kill the process at any time afterwards. So
    /// this returns only when the surface is given up, and the game has paused and saved.
    pub(super) fn suspend(&mut self) {
        if std::mem::replace(&mut self.suspended, true) {
            return;
        }
        self.review(false);
        let deadline = Instant::now() + LAST_SAVE;
        let (done, released) = bounded(0);
        self.order(Order::Suspend(done));
        self.wait_until(deadline, |it| it.status.pauses_settled() == it.pauses);
        _ = released.recv_deadline(deadline);
        log::debug!("suspended");
    }

    pub(super) fn resume(&mut self) {
        if !self.suspended {
            return;
        }
        match NativeWindow::of(&self.control.window) {
            Ok(window) => {
                self.suspended = false;
                self.order(Order::Resume(window));
                self.review(true);
            }
            Err(error) => log::error!("the game cannot resume: {error}"),
        }
    }

    /// Closes the game, and waits for it to finish its files.
    pub(super) fn end_now(&mut self) {
        self.closing = true;
        self.set_paused(true);
        self.wait_until(Instant::now() + LAST_SAVE, |_| false);
    }

    /// Closes the game with no help from the event loop or the window, and waits for it.
    pub(super) fn lose_display(&mut self) {
        self.status.lose_display();
        self.status.damage(UVec2::ZERO);
        self.end_now();
        let deadline = Instant::now() + LAST_SWAP;
        while !self.render.has_ended() && Instant::now() < deadline {
            std::thread::sleep(BRISK_POLL);
        }
    }

    pub(super) fn message(&mut self, message: Message) {
        match message {
            Message::Request(WindowRequest::Paste) => self.outbox.push(Event::Pasted {
                text: self.control.clipboard.paste(),
            }),
            Message::Request(WindowRequest::Accelerometer { on }) => {
                self.control.accelerometer = on;
                self.system.sense(on && !self.paused);
            }
            Message::Request(request) => {
                self.control.apply(request);
                self.review(false);
            }
            Message::Suspend(true) => self.suspend(),
            Message::Suspend(false) => self.resume(),
            Message::Stuck(stuck) => self.control.set_stuck(stuck),
            Message::Wake => {}
        }
    }

    pub(super) fn window_event(&mut self, event: &WindowEvent) {
        if !self.control.intercept(event) {
            self.translator
                .translate(event, |event| self.outbox.push(event));
        }
        match *event {
            WindowEvent::Destroyed => {
                // There is no window left to ask about.
                self.closing = true;
                self.set_paused(true);
                return self.status.damage(UVec2::ZERO);
            }
            WindowEvent::CloseRequested if self.asks_before_closing => {
                self.outbox.push(Event::Back)
            }
            WindowEvent::CloseRequested => self.closing = true,
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Resized(_)
            | WindowEvent::Moved(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Focused(_)
            | WindowEvent::RedrawRequested => {}
            _ => return,
        }
        if !self.status.is_closing() {
            self.review(true);
        }
    }

    pub(super) fn device_event(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = *event
            && let delta = vec2(x as f32, y as f32)
            && self.control.admits_motion(delta)
        {
            self.outbox.push(Event::MouseMotion { delta });
        }
    }

    /// How the event loop is to wait next, having last been told `last`. `None` ends it.
    pub(super) fn next_wait(&mut self, last: ControlFlow) -> Option<ControlFlow> {
        if self.status.has_lost_display() {
            self.lose_display();
            return None;
        }
        let now = Instant::now();
        let after = |time| Some(ControlFlow::WaitUntil(now + time));
        if self.client.has_ended() {
            let give_up = *self.give_up.get_or_insert(now + self.patience);
            return after(BRISK_POLL).filter(|_| !self.render.has_ended() && now < give_up);
        }
        if let Some(gravity) = self.system.take_acceleration() {
            self.outbox.push(Event::Acceleration { gravity });
        }
        self.closing |= self.suspended && self.system.is_ending();
        let unfocused = !self.closing && !self.control.window.has_focus();
        let timed_out = matches!(last, ControlFlow::WaitUntil(end) if end <= now);
        if unfocused && timed_out || Native::IS_PHONE && !self.closing {
            self.review(false);
        }
        match last {
            // Android does not wake an event loop that is in the background.
            _ if !self.deliver() || self.closing => after(BRISK_POLL),
            ControlFlow::WaitUntil(_) if unfocused && !timed_out => Some(last),
            _ if unfocused => after(MINIMISED_POLL),
            _ => Some(ControlFlow::Wait),
        }
    }

    /// Returns whether the client can now read every event.
    fn deliver(&mut self) -> bool {
        let delivered = self.outbox.flush();
        if self.closing && (delivered || self.control.is_stuck()) {
            self.status.close();
        }
        delivered
    }

    /// Blocks the event loop, though not once the client has ended.
    fn wait_until(&mut self, deadline: Instant, done: impl Fn(&Self) -> bool) {
        while !done(self) && !self.client.has_ended() && Instant::now() < deadline {
            self.deliver();
            std::thread::sleep(BRISK_POLL);
        }
    }

    fn order(&self, order: Order) {
        _ = self.orders.send(order);
        self.render.wake();
    }

    fn set_paused(&mut self, paused: bool) {
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.pauses += u32::from(paused);
            self.outbox.push(if paused {
                Event::Paused
            } else {
                Event::Resumed
            });
            self.system.sense(self.control.accelerometer && !paused);
        }
    }

    /// Tells both threads of any change in the window's size or visibility.
    fn review(&mut self, redraw: bool) {
        let window = &self.control.window;
        let (size, scale) = self.control.size();
        let hidden = self.suspended
            || self.occluded
            || size.min_element() == 0
            || window.is_minimized() == Some(true);
        // Losing the focus is all that winit tells of an Android activity's being paused.
        let covered = cfg!(target_os = "android") && !window.has_focus();
        if !hidden {
            if std::mem::replace(&mut self.size, (size, scale)) != (size, scale) {
                self.outbox.push(Event::Resized { size, scale });
            }
            let insets @ [near, far] = Native::insets(window);
            if std::mem::replace(&mut self.insets, insets) != insets {
                self.outbox.push(Event::SafeArea { near, far });
            }
        }
        let drawable = if hidden { UVec2::ZERO } else { size };
        if redraw || drawable != self.status.size() {
            self.status.set_refresh(self.system.millihertz(window));
            self.status.damage(drawable);
            self.render.wake();
        }
        self.set_paused(hidden || covered || self.closing);
    }
}
