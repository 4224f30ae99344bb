//! Playing for real: gathering each tick's events, and carrying out its requests.

use std::time::{Duration, Instant, SystemTime};

use tickreel_logic::host::{Configured, Watcher};
use tickreel_protocol::event::{Event, Key};
use tickreel_protocol::link::Timing;
use tickreel_protocol::schedule::{SystemClock, Ticker};
use tickreel_protocol::{Request, WindowRequest};
use tickreel_server::{ServerError, ServerLink};

use super::Meter;
use super::run::Run;
use crate::death::Cause;
use crate::error::RunError;
use crate::privacy::Privacy;
use crate::resume::Handover;
use crate::script::Script;
use crate::services::Services;

pub(super) struct Live {
    script: Option<Script>,
    seed: u64,
    tick_rate: u32,
    ticker: Ticker,
    /// Whether a tool saves the reels that are asked for.
    pub(super) hosted: bool,
    watcher: Option<Watcher>,
    services: Services,
    privacy: Privacy,
    meter: Meter,
}

impl Live {
    pub(super) fn new(
        settings: &Configured,
        script: Option<Script>,
        services: Services,
        seed: Option<u64>,
        windowed: bool,
    ) -> Result<Self, RunError> {
        let time = || {
            SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .as_nanos() as u64
        };
        let watcher =
            (windowed && settings.hot_reload).then(|| Watcher::new(settings.assets.clone()));
        Ok(Self {
            script,
            services,
            privacy: Privacy::new(),
            meter: Meter::default(),
            seed: seed.unwrap_or_else(|| if windowed { time() } else { 0 }),
            tick_rate: settings.tick_rate,
            ticker: Ticker::new(SystemClock, settings.tick_rate, settings.catch_up),
            hosted: false,
            watcher: watcher.transpose().map_err(ServerError::from)?,
        })
    }

    /// Takes up what the ticks of a resumed reel have left.
    pub(super) fn inherit(&mut self, handover: Handover, run: &mut Run) {
        self.services.redo(handover.writes);
        self.carry_out(&handover.requests, &*run.connection);
        run.events.extend(handover.events);
        for release in &handover.releases {
            if let Event::KeyUp { key } = release {
                self.privacy.hold(*key);
            }
        }
        let tick = run.session.next_tick();
        match &mut self.script {
            Some(script) => script.skip_to(tick),
            None if run.connection.has_window() => run.events.extend(handover.releases),
            None => {}
        }
    }

    pub(super) fn play(mut self, run: &mut Run) -> Result<(), RunError> {
        let seeded = matches!(run.events.first(), Some(Event::Started { .. }));
        if run.session.next_tick().0 == 0 && !seeded {
            let (size, scale) = run.connection.initial_size();
            let started = Event::Started {
                seed: self.seed,
                tick_rate: self.tick_rate,
            };
            run.events
                .splice(..0, [started, Event::Resized { size, scale }]);
        }
        #[cfg(feature = "gamepad")]
        let mut gamepads = run
            .connection
            .has_window()
            .then(super::gamepads::Gamepads::new)
            .flatten();
        self.ticker.restart();
        let mut closing = false;
        let mut f12_held = false;
        while run.goes_on() && !closing {
            let due = wait(&mut self.ticker, run);
            let interrupted = run.interruption().is_err();
            closing = run.connection.is_closing() || interrupted;
            let input = self.gather(run);
            if interrupted {
                run.events.push(Event::Paused);
            }
            #[cfg(feature = "gamepad")]
            if let Some(gamepads) = &mut gamepads {
                gamepads.poll(&mut run.events);
            }
            let f12 = f12_pressed(&run.events, &mut f12_held);
            run.step(due.map(|due| Timing {
                due,
                period: self.ticker.period(),
                input,
            }))?;
            let requests = &run.session.record().requests;
            self.carry_out(requests, &*run.connection);
            #[cfg(feature = "gamepad")]
            if let Some(gamepads) = &mut gamepads {
                requests.iter().for_each(|it| gamepads.carry_out(it));
            }
            let asked = f12 || requests.contains(&Request::SaveReel);
            if asked && !self.hosted && !run.save_flight(None) {
                log::warn!(
                    "no reel was saved: the flight recorder is off, as it is when headless without --data-dir"
                );
            }
            let requests = &run.session.record().requests;
            if requests
                .iter()
                .any(|request| matches!(request, Request::CheckFailed { .. }))
            {
                run.save_flight(Some(Cause::Check));
            }
            self.settle(run);
        }
        run.interruption()
    }

    /// Collects the next tick's events, and returns when the first from the window happened.
    fn gather(&mut self, run: &mut Run) -> Option<Instant> {
        let mut first = None;
        while let Some((event, time)) = run.connection.next_event() {
            first = first.or(Some(time));
            run.events.push(event);
        }
        let windowed = run.connection.has_window();
        let tick = run.session.next_tick();
        for event in self.script.iter_mut().flat_map(|script| script.due(tick)) {
            match event {
                // The window itself says what size it has become.
                Event::Resized { size, .. } if windowed => {
                    run.connection.request(WindowRequest::Resize { size })
                }
                // And it pauses as a phone's does.
                Event::Paused if run.connection.suspend(true) => {}
                Event::Resumed if run.connection.suspend(false) => {}
                event => run.events.push(event),
            }
        }
        run.events
            .extend(self.watcher.iter().flat_map(Watcher::changes));
        run.session.collect_loads(!windowed, &mut run.events);
        self.services.collect(!windowed, &mut run.events);
        // Headless ticks slow to real time while a server is being waited for.
        let patience = if windowed {
            Duration::ZERO
        } else {
            Duration::from_secs(1) / self.tick_rate
        };
        self.services.collect_web(patience, &mut run.events);
        let wanted = run.session.wants_statistics();
        let statistics = self.meter.read(
            wanted,
            &*run.connection,
            tick,
            self.tick_rate,
            run.last_tick_time,
        );
        run.events
            .extend(statistics.map(|statistics| Event::Statistics { statistics }));
        self.privacy.filter(&mut run.events);
        first
    }

    /// After a pause, waits until what the game has saved is on disk, and tells the window so.
    fn settle(&mut self, run: &mut Run) {
        let events = &run.session.record().events;
        if run.connection.has_window() && events.contains(&Event::Paused) {
            self.services.collect(true, &mut run.events);
            run.connection.settle();
        }
    }

    fn carry_out(&mut self, requests: &[Request], connection: &dyn ServerLink) {
        self.services.start(requests);
        self.services.start_web(requests);
        for request in requests {
            match request {
                Request::Window { request } => connection.request(request.clone()),
                Request::PrivateText { on } => self.privacy.on = *on,
                Request::Speed { speed } => self.ticker.set_speed(*speed),
                Request::Watch { path } => {
                    if let Some(watcher) = &self.watcher {
                        watcher.watch(path);
                    }
                }
                _ => {}
            }
        }
    }
}

/// Sleeps until the next tick and returns its scheduled time, unless ticks run as fast as they can.
fn wait(ticker: &mut Ticker, run: &mut Run) -> Option<Instant> {
    while run.connection.is_paced() {
        match ticker.poll() {
            Ok(due) => return Some(due),
            Err(rest) => run.connection.idle(run.session.ledger(), rest),
        }
    }
    None
}

fn f12_pressed(events: &[Event], held: &mut bool) -> bool {
    let mut pressed = false;
    for event in events {
        match event {
            Event::KeyDown { key: Key::F12 } => pressed |= !std::mem::replace(held, true),
            Event::KeyUp { key: Key::F12 } | Event::FocusLost => *held = false,
            _ => {}
        }
    }
    pressed
}
