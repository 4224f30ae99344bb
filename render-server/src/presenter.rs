//! The drawing thread's loop: packets in, pictures out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use tickreel_protocol::Tick;
use tickreel_protocol::frame::SharedFrame;
use tickreel_protocol::link::{Delivery, Receiver, Timing};

use crate::pacing::{Interpolation, Limiter};
use crate::painter::{ATTEMPTS, NativeWindow, Output, PaintError, Painter};
use crate::window_status::Status;
use crate::{Report, ServerError};

/// The bytes of operations that may wait for a stalled server before a resync replaces them.
pub(crate) const BACKLOG: usize = 64 << 20;

/// What the drawing thread is to do, whatever the surface.
#[derive(Default)]
pub(crate) struct Job {
    pub(crate) painter: crate::painter::Options,
    /// Latest first.
    pub(crate) losses: Vec<Tick>,
    pub(crate) screenshot: bool,
    pub(crate) tolerant: bool,
}

/// What the event loop tells the drawing thread.
pub(crate) enum Order {
    /// Give up the surface, and then drop this.
    Suspend(crossbeam_channel::Sender<()>),
    Resume(NativeWindow),
}

/// The first frames compile shaders and upload, so they are left out of the timings.
const WARM_UP: u64 = 10;
/// How long to wait for the newest frame when the ring held only old ones.
const CATCH_UP: Duration = Duration::from_millis(2);

/// The newest frame taken.
struct Current {
    tick: Tick,
    frame: SharedFrame,
    size: UVec2,
    timing: Option<Timing>,
    shown: bool,
}

pub(crate) struct Presenter {
    painter: Painter,
    receiver: Receiver,
    window: Option<Arc<Status>>,
    orders: crossbeam_channel::Receiver<Order>,
    losses: Vec<Tick>,
    wants_screenshot: bool,
    tolerant: bool,
    current: Option<Current>,
    /// Whether the screen differs from the current frame at the end of its motion.
    stale: bool,
    unanswered_input: Option<Instant>,
    last_swap: Option<Instant>,
    /// Whether there has been a tick with nothing new to draw since the last swap.
    rested: bool,
    draw_calls: u32,
    interpolation: Interpolation,
    limiter: Limiter,
    report: Report,
}

impl Presenter {
    pub(crate) fn new(output: Output, job: Job, receiver: Receiver) -> Result<Self, ServerError> {
        let painter = Painter::new(output, job.painter)?;
        let report = Report::before_any_frame(painter.totals());
        Ok(Self {
            painter,
            receiver,
            window: None,
            orders: crossbeam_channel::never(),
            losses: job.losses,
            wants_screenshot: job.screenshot,
            tolerant: job.tolerant,
            current: None,
            stale: false,
            unanswered_input: None,
            last_swap: None,
            rested: false,
            draw_calls: 0,
            interpolation: Interpolation::default(),
            limiter: Limiter::default(),
            report,
        })
    }

    pub(crate) fn in_window(
        self,
        status: Arc<Status>,
        orders: crossbeam_channel::Receiver<Order>,
    ) -> Self {
        Self {
            window: Some(status),
            orders,
            ..self
        }
    }

    pub(crate) fn report(&self) -> &Report {
        &self.report
    }

    pub(crate) fn run(mut self, delivery: Delivery) -> Result<Report, ServerError> {
        while !self.receiver.is_finished() {
            self.obey();
            match delivery {
                Delivery::Every if self.take()? => self.show(1.0)?,
                Delivery::Every => self.receiver.idle(None),
                Delivery::Newest => self.follow()?,
            }
        }
        self.finish()
    }

    fn obey(&mut self) {
        for order in self.orders.try_iter() {
            match order {
                Order::Suspend(_done) => self.painter.suspend(),
                Order::Resume(window) => {
                    self.painter.move_to(window);
                    self.painter.resume();
                    self.stale = true;
                }
            }
        }
    }

    /// One turn of live play: draws the present moment, or sleeps until there is a reason to.
    fn follow(&mut self) -> Result<(), ServerError> {
        let mut now = Instant::now();
        let mut behind = self.receiver.newer_is_waiting();
        let mut wake = None;
        while let Some(packet) = self.receiver.peek() {
            let starts = packet
                .timing
                .filter(|&timing| self.interpolates(timing))
                .map(|timing| self.interpolation.starts(timing));
            if !behind && starts.is_some_and(|starts| starts > now) {
                wake = starts;
                break;
            }
            self.take()?;
            if behind && self.receiver.peek().is_none() {
                self.receiver.idle(Some(CATCH_UP));
                behind = false;
                now = Instant::now();
            }
        }
        self.stale |= self
            .window
            .as_ref()
            .is_some_and(|window| window.take_damage());
        let timing = self.current.as_ref().and_then(|current| current.timing);
        let one_for_one = timing.is_some_and(|timing| !self.interpolates(timing));
        match self.limiter.next() {
            _ if !self.stale || self.current.is_none() || self.size().min_element() == 0 => {
                self.unanswered_input = None
            }
            Some(next) if next > now && !one_for_one => wake = Some(next),
            _ => {
                return self.show(
                    timing
                        .filter(|_| !one_for_one)
                        .map_or(1.0, |timing| self.interpolation.fraction(timing, now)),
                );
            }
        }
        if !self.receiver.is_finished() {
            self.receiver
                .idle(wake.map(|wake| wake.saturating_duration_since(Instant::now())));
        }
        Ok(())
    }

    /// With no display to keep time, and ticks at its rate, each is best shown whole as it comes.
    fn interpolates(&self, timing: Timing) -> bool {
        !self.limiter.is_active() || timing.period.abs_diff(self.refresh()) > timing.period / 50
    }

    /// Applies the next packet and makes its frame current. Returns whether there was one.
    fn take(&mut self) -> Result<bool, ServerError> {
        let Some(mut packet) = self.receiver.take() else {
            return Ok(false);
        };
        let tick = packet.tick;
        self.stale |= packet.resync.is_some() || !packet.ops.is_empty();
        while self.losses.pop_if(|loss| *loss <= tick).is_some() {
            self.painter.lose_context();
            self.stale = true;
        }
        if let Some(ledger) = packet.resync.take() {
            self.painter.reset(ledger);
        }
        packet
            .ops
            .iter()
            .try_for_each(|op| self.painter.apply(op))
            .map_err(|error| ServerError::Resource(tick, error))?;

        let frame = packet.frame.take().unwrap_or_default();
        let mut timing = packet.timing;
        if let Some(timing) = timing {
            self.interpolation.observe(timing, packet.sent);
            self.unanswered_input = self.unanswered_input.or(timing.input);
        }
        let old = self.current.take();
        let old_tick = old.as_ref().map(|old| old.tick);
        // A frame that repeats the last has no motion left to show.
        let repeats = timing.is_some() && old.as_ref().is_some_and(|old| old.frame == frame);
        timing = timing.filter(|_| !repeats);
        self.report.frames_dropped +=
            packet.dropped + u64::from(old.is_some_and(|old| !old.shown && !repeats));
        self.stale |= !repeats;
        self.rested |=
            !self.stale || old_tick.is_some_and(|old| old.0 + 1 + packet.dropped < tick.0);
        self.current = Some(Current {
            tick,
            frame,
            size: packet.size,
            timing,
            shown: !self.stale,
        });
        self.receiver.recycle(packet);
        Ok(true)
    }

    fn show(&mut self, fraction: f32) -> Result<(), ServerError> {
        let start = Instant::now();
        self.draw(fraction)?;
        let drawn = Instant::now();
        // A still screen has no next frame to stand in for one that is lost.
        for _ in 0..ATTEMPTS {
            if self.painter.present()? {
                break;
            }
            self.draw(fraction)?;
        }
        let swapped = Instant::now();
        self.limiter
            .presented(start, swapped - drawn, self.refresh());
        self.stale = fraction < 1.0;

        if let Some(window) = &self.window {
            let busy_since = self.last_swap.filter(|_| !std::mem::take(&mut self.rested));
            window
                .gauges
                .presented(busy_since.map(|last| swapped - last), self.draw_calls);
        }
        self.report.frames_drawn += 1;
        if let Some(last) = self.last_swap.replace(swapped)
            && self.report.frames_drawn > WARM_UP
        {
            self.report.frame_time.add(swapped - last);
            self.report.draw_time.add(drawn - start);
        }
        if let Some(input) = self.unanswered_input.take() {
            self.report.input_latency.add(swapped - input);
        }
        Ok(())
    }

    fn draw(&mut self, fraction: f32) -> Result<(), ServerError> {
        let size = self.size();
        if let Some(current) = &mut self.current {
            let drawn = match self.painter.draw(&current.frame, size, fraction) {
                Err(error @ PaintError::Refused(_)) if self.tolerant => {
                    log::warn!("tick {}: {error}", current.tick);
                    self.painter.draw(&[], size, fraction)
                }
                drawn => drawn,
            };
            self.draw_calls = drawn
                .map_err(|error| ServerError::Frame(current.tick, error))?
                .draw_calls;
            current.shown = true;
        }
        self.painter
            .take_notices()
            .iter()
            .for_each(|notice| log::warn!("{notice}"));
        Ok(())
    }

    fn size(&self) -> UVec2 {
        match &self.window {
            Some(window) => window.size(),
            None => self
                .current
                .as_ref()
                .map_or(UVec2::ZERO, |current| current.size),
        }
    }

    fn refresh(&self) -> Duration {
        self.window
            .as_ref()
            .map_or(Duration::ZERO, |window| window.refresh())
    }

    fn finish(mut self) -> Result<Report, ServerError> {
        // A window's back buffer does not outlast its swap, so the picture is drawn once more.
        let window = self.window.take();
        if self.wants_screenshot
            && let Some(current) = &mut self.current
        {
            if let Some(window) = window {
                self.painter.resume();
                current.size = Some(window.size())
                    .filter(|size| size.min_element() > 0)
                    .unwrap_or(current.size);
                self.draw(1.0)?;
            }
            self.report.screenshot = Some(self.painter.screenshot()?);
        }
        Ok(Report {
            totals: self.painter.totals(),
            findings: self.painter.findings(),
            ..self.report
        })
    }
}
