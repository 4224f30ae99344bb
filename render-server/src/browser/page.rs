//! A game's page: it draws the Worker's ticks, and records them so that no death there loses any.

use std::collections::VecDeque;
use std::time::Duration;

use glam::{UVec2, uvec2};
use tickreel_protocol::frame::{FrameBuffer, FramePool, SharedFrame};
use tickreel_protocol::link::Timing;
use tickreel_protocol::remote::Inbox;
use tickreel_protocol::resource::ResourceOp;
use tickreel_protocol::schedule::Clock;
use tickreel_protocol::{Tick, TickRecord};
use tickreel_reel::{FlightLimits, InlineRecorder, Unfinished};

use super::bridge::{Arguments, BrowserClock, Receiver, Value, call};
use super::messages::Report;
use super::screen::Screen;
use crate::pacing::Interpolation;

/// The most ticks that wait for their turn on the screen.
const WAITING: usize = 2;
/// A page's memory only ever grows, so the journal gets less than on a desktop.
const JOURNAL_BYTES: usize = 16 << 20;

struct Picture {
    tick: Tick,
    frame: SharedFrame,
    /// `None` if it has no motion to show.
    timing: Option<Timing>,
}

pub(super) struct Page {
    inbox: Inbox,
    pool: FramePool,
    recorder: Option<InlineRecorder>,
    /// The tick that is running or is next, with the last frame.
    record: TickRecord,
    unfinished: Option<Unfinished>,
    waiting: VecDeque<(Vec<ResourceOp>, Picture)>,
    current: Option<Picture>,
    /// The size at which the current frame is on the screen, if its motion is over.
    settled: Option<UVec2>,
    interpolation: Interpolation,
    screen: Screen,
}

impl Default for Page {
    fn default() -> Self {
        Self {
            inbox: Inbox::default(),
            pool: FramePool::new(0, 0),
            recorder: None,
            record: TickRecord::default(),
            unfinished: None,
            waiting: VecDeque::new(),
            current: None,
            settled: None,
            interpolation: Interpolation::default(),
            screen: Screen::default(),
        }
    }
}

impl Receiver for Page {
    fn receive(&mut self, name: &str, mut arguments: Arguments) {
        match name {
            "report" => {
                let report = self
                    .inbox
                    .receive(&mut &arguments.bytes()[..], &mut FrameBuffer::default());
                match report {
                    Ok(report) => self.take(report, arguments),
                    Err(error) => call("problem", &[Value::Text(&error.to_string())]),
                }
            }
            "draw" => self.draw(uvec2(arguments.number() as u32, arguments.number() as u32)),
            // Setting a canvas's size clears it.
            "resized" => {
                self.settled = None;
                self.receive("draw", arguments);
            }
            "lost" => {
                self.screen.lose_context();
                self.settled = None;
            }
            "save" => self.save(&arguments.text(), arguments.text()),
            _ => {}
        }
    }
}

impl Page {
    fn take(&mut self, report: Report, mut arguments: Arguments) {
        match report {
            Report::Hello {
                header,
                flight_bytes,
            } if flight_bytes > 0 => {
                let mut limits = FlightLimits::default();
                limits.bytes = flight_bytes as usize;
                limits.journal_bytes = JOURNAL_BYTES;
                self.recorder = InlineRecorder::new(header, limits).ok();
            }
            Report::Hello { .. } => {}
            Report::Began { events } => {
                self.unfinished = Some(Unfinished {
                    events,
                    ..Unfinished::default()
                });
            }
            Report::Given { event } => self.unfinished.get_or_insert_default().events.push(event),
            Report::Ended {
                due,
                period,
                repeats,
                resources,
                audio,
                requests,
            } => {
                let timing = Timing {
                    due: Duration::from_micros(due),
                    period: Duration::from_micros(period),
                    input: None,
                };
                self.interpolation.observe(timing, BrowserClock.now());
                if !repeats {
                    self.record.frame = self.pool.fill(|frame| arguments.frame(frame));
                }
                let picture = Picture {
                    tick: self.record.tick,
                    frame: self.record.frame.clone(),
                    timing: (!repeats).then_some(timing),
                };
                self.waiting.push_back((resources.clone(), picture));
                if self.waiting.len() > WAITING {
                    self.advance();
                }
                self.record.events = self.unfinished.take().unwrap_or_default().events;
                self.record.resources = resources;
                self.record.audio = audio;
                self.record.requests = requests;
                if let Some(recorder) = &mut self.recorder {
                    recorder.push(&mut self.record);
                }
                self.record.tick = self.record.tick.next();
            }
        }
    }

    /// Makes the oldest waiting tick the current one.
    fn advance(&mut self) {
        let Some((ops, mut picture)) = self.waiting.pop_front() else {
            return;
        };
        for op in &ops {
            self.screen.apply(op);
        }
        let repeats = self
            .current
            .as_ref()
            .is_some_and(|it| it.frame == picture.frame);
        picture.timing = picture.timing.filter(|_| !repeats);
        self.settled = self.settled.filter(|_| repeats && ops.is_empty());
        self.current = Some(picture);
    }

    fn draw(&mut self, size: UVec2) {
        let now = BrowserClock.now();
        while let Some((_, next)) = self.waiting.front()
            && next
                .timing
                .is_none_or(|timing| self.interpolation.starts(timing) <= now)
        {
            self.advance();
        }
        let Some(current) = &self.current else {
            return;
        };
        let tick = Value::Number(current.tick.0 as f64);
        if self.settled == Some(size) {
            return call("shown", &[tick]);
        }
        let fraction = current
            .timing
            .map_or(1.0, |timing| self.interpolation.fraction(timing, now));
        match self.screen.draw(&current.frame, size, fraction) {
            Ok(Some(draw_calls)) => {
                self.settled = (fraction >= 1.0).then_some(size);
                call("shown", &[tick, Value::of(draw_calls)]);
            }
            Ok(None) => {}
            Err(error) => call(
                "problem",
                &[Value::Text(&format!("tick {}: {error}", current.tick))],
            ),
        }
    }

    /// Hands the script a reel. `death` says how the running tick ended, if it has failed.
    fn save(&mut self, death: &str, location: String) {
        let tick = self.record.tick;
        let unfinished = (!death.is_empty()).then(|| Unfinished {
            failure: Some(format!("tick {tick}: {death}")),
            location: Some(location).filter(|it| !it.is_empty()),
            ..self.unfinished.clone().unwrap_or_default()
        });
        match self
            .recorder
            .as_ref()
            .map(|it| it.reel(unfinished.as_ref()))
        {
            Some(Ok(reel)) => call("reel", &[Value::Bytes(&reel), Value::Number(tick.0 as f64)]),
            Some(Err(error)) => log::error!("no reel was saved: {error}"),
            None => log::warn!("no reel was saved: the flight recorder is off"),
        }
    }
}
