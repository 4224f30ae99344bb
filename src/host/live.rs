//! Playing for real: gathering each tick's events, and carrying out its requests.

use std::time::{Duration, Instant, SystemTime};

use tickreel_logic::host::{Configured, SystemClock, Ticker, Watcher};
use tickreel_protocol::event::{Event, Key};
use tickreel_protocol::link::Timing;
use tickreel_protocol::{Request, WindowRequest};
use tickreel_server::ServerError;

use super::privacy::Privacy;
use super::session::Session;
use super::{Meter, RunError};
use crate::Game;
use crate::script::Script;
use crate::services::Services;

pub(super) struct Live {
    script: Script,
    seed: u64,
    tick_rate: u32,
    catch_up: u32,
    watcher: Option<Watcher>,
    services: Services,
    privacy: Privacy,
    meter: Meter,
}

impl Live {
    pub(super) fn new(
        settings: &Configured,
        script: Script,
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
            catch_up: settings.catch_up,
            watcher: watcher.transpose().map_err(ServerError::from)?,
        })
    }

    pub(super) fn play<G: Game>(mut self, session: &mut Session<G>) -> Result<(), RunError> {
        let (size, scale) = session.connection.initial_size();
        session.events.extend([
            Event::Started {
                seed: self.seed,
                tick_rate: self.tick_rate,
            },
            Event::Resized { size, scale },
        ]);
        #[cfg(feature = "gamepad")]
        let mut gamepads = session
            .connection
            .has_window()
            .then(super::gamepads::Gamepads::new)
            .flatten();
        let mut ticker = Ticker::new(SystemClock, self.tick_rate, self.catch_up);
        let mut closing = false;
        let mut f12_held = false;
        while session.goes_on() && !closing {
            let due = wait(&mut ticker, session);
            closing = session.connection.is_closing();
            let input = self.gather(session);
            #[cfg(feature = "gamepad")]
            gamepads
                .iter_mut()
                .for_each(|gamepads| gamepads.poll(&mut session.events));
            let f12 = f12_pressed(&session.events, &mut f12_held);
            session.step(due.map(|due| Timing {
                due,
                period: ticker.period(),
                input,
            }))?;
            if self.carry_out(session, &mut ticker) || f12 {
                session.save_flight();
            }
            self.settle(session);
        }
        Ok(())
    }

    /// Collects the next tick's events, and returns when the first from the window happened.
    fn gather<G: Game>(&mut self, session: &mut Session<G>) -> Option<Instant> {
        let mut first = None;
        while let Some((event, time)) = session.connection.next_event() {
            first = first.or(Some(time));
            session.events.push(event);
        }
        let windowed = session.connection.has_window();
        for event in self.script.due(session.runtime.next_tick()) {
            match event {
                // The window itself says what size it has become.
                Event::Resized { size, .. } if windowed => {
                    session.connection.request(WindowRequest::Resize { size })
                }
                // And it pauses as a phone's does.
                Event::Paused if session.connection.suspend(true) => {}
                Event::Resumed if session.connection.suspend(false) => {}
                event => session.events.push(event),
            }
        }
        session
            .events
            .extend(self.watcher.iter().flat_map(Watcher::changes));
        session
            .runtime
            .collect_loads(!windowed, &mut session.events);
        self.services.collect(!windowed, &mut session.events);
        // Headless ticks slow to real time while a server is being waited for.
        let patience = if windowed {
            Duration::ZERO
        } else {
            Duration::from_secs(1) / self.tick_rate
        };
        self.services.collect_web(patience, &mut session.events);
        let wanted = session.runtime.wants_statistics();
        let tick = session.runtime.next_tick();
        let statistics = self.meter.read(
            wanted,
            &*session.connection,
            tick,
            self.tick_rate,
            session.last_tick_time,
        );
        session
            .events
            .extend(statistics.map(|statistics| Event::Statistics { statistics }));
        self.privacy.filter(&mut session.events);
        first
    }

    /// After a pause, waits until what the game has saved is on disk, and tells the window so.
    fn settle<G: Game>(&mut self, session: &mut Session<G>) {
        let events = &session.runtime.record().events;
        if session.connection.has_window() && events.contains(&Event::Paused) {
            self.services.collect(true, &mut session.events);
            session.connection.settle();
        }
    }

    /// Acts on the last tick's requests, and returns whether it asked for a reel.
    fn carry_out<G: Game>(&mut self, session: &Session<G>, ticker: &mut Ticker) -> bool {
        let requests = &session.runtime.record().requests;
        self.services.start(requests);
        self.services.start_web(requests);
        for request in requests {
            match request {
                Request::Window { request } => session.connection.request(request.clone()),
                Request::PrivateText { on } => self.privacy.on = *on,
                Request::Speed { speed } => ticker.set_speed(*speed),
                Request::Watch { path } => {
                    self.watcher.iter().for_each(|watcher| watcher.watch(path))
                }
                _ => {}
            }
        }
        requests.contains(&Request::SaveReel)
    }
}

/// Sleeps until the next tick and returns its scheduled time, unless ticks run as fast as they can.
fn wait<G: Game>(ticker: &mut Ticker, session: &mut Session<G>) -> Option<Instant> {
    while session.connection.is_paced() {
        match ticker.poll() {
            Ok(due) => return Some(due),
            Err(rest) => session.connection.idle(session.runtime.ledger(), rest),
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
