//! A reel's page.

use std::time::Duration;

use tickreel_protocol::audio::AudioState;
use tickreel_protocol::schedule::{Clock, Moment, Ticker, between};
use tickreel_protocol::{Request, Tick};
use tickreel_reel::{Reel, ReelError};

use super::bridge::{self, Arguments, BrowserClock, Receiver, Value, call};
use super::messages::{Line, Sound};
use super::screen::Screen;

/// Ticks that may be made up for at once after a delay.
const CATCH_UP: u32 = 30;
/// How long each turn spends looking ahead for markers.
const SEARCH: Duration = Duration::from_millis(6);

/// Plays the reels that the script gives it.
pub struct Viewer {
    reel: Option<Reel>,
    /// The same reel, as far as it has been searched for markers.
    searched: Option<Reel>,
    /// While it plays, its schedule, and when the current tick was due.
    playing: Option<(Ticker<BrowserClock>, Moment)>,
    stale: bool,
    screen: Screen,
    sound: Line,
}

impl Viewer {
    /// What the `main` of a reel's page calls.
    pub fn new() -> Self {
        bridge::report_to_script();
        tickreel_media::sound::link_decoders();
        Self {
            reel: None,
            searched: None,
            playing: None,
            stale: false,
            screen: Screen::default(),
            sound: Line::default(),
        }
    }

    fn open(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), ReelError> {
        let mut reel = Reel::from_bytes(name, bytes.clone())?;
        let last = reel.unfinished()?;
        let ticks = reel.ticks();
        call(
            "opened",
            &[
                Value::Text(&reel.header().game),
                number(ticks.start),
                number(ticks.end),
            ],
        );
        self.pause();
        if let Some(damage) = reel.incomplete() {
            problem(format_args!("{name} is incomplete: {damage}"));
        } else if ticks.is_empty() {
            problem(format_args!(
                "{name} holds input and no frames. To draw them, run its game with --resim and --record."
            ));
        }
        if let Some(last) = last {
            let never = || format!("tick {}: it never ended", ticks.end);
            let place = last
                .location
                .map(|it| format!(" ({it})"))
                .unwrap_or_default();
            call(
                "failure",
                &[Value::Text(&(last.failure.unwrap_or_else(never) + &place))],
            );
        }
        reel.earlier_journal(|entry| {
            announce(entry.tick, &entry.notes);
            Ok::<_, ReelError>(())
        })?;
        self.searched = Some(Reel::from_bytes(name, bytes)?);
        self.reel = Some(reel).filter(|_| !ticks.is_empty());
        Ok(())
    }

    fn seek(&mut self, tick: u64) -> Result<(), ReelError> {
        self.pause();
        if let Some(reel) = &mut self.reel {
            reel.seek(Tick(tick.clamp(reel.ticks().start, reel.ticks().end - 1)))?;
            reel.next_tick()?;
            self.screen.reset(reel.state().ledger.clone());
        }
        Ok(())
    }

    fn play(&mut self) {
        if let Some(reel) = &self.reel {
            let mut ticker = Ticker::new(BrowserClock, reel.header().tick_rate, CATCH_UP);
            ticker.set_speed(reel.state().speed);
            self.playing = Some((ticker, Moment::ZERO));
            let state = reel.state().audio.clone();
            self.sound.sound(&Sound::Restore { state });
        }
    }

    fn pause(&mut self) {
        self.stale = true;
        if self.playing.take().is_some() {
            let state = AudioState::default();
            self.sound.sound(&Sound::Restore { state });
        }
    }

    /// Runs the ticks that are due, and returns how far through the last it is.
    fn advance(&mut self) -> Result<f32, ReelError> {
        let (Some(reel), Some((ticker, due))) = (&mut self.reel, &mut self.playing) else {
            return Ok(1.0);
        };
        self.stale = true;
        let tick_rate = reel.header().tick_rate;
        for _ in 0..CATCH_UP {
            let Ok(next) = ticker.poll() else { break };
            *due = next;
            let Some(record) = reel.next_tick()? else {
                self.pause();
                return Ok(1.0);
            };
            for op in &record.resources {
                self.screen.apply(op);
            }
            let commands = record.audio.clone();
            self.sound.sound(&Sound::Play {
                tick: record.tick,
                tick_rate,
                commands,
            });
            ticker.set_speed(reel.state().speed);
        }
        Ok(between(*due, BrowserClock.now()).div_duration_f32(ticker.period()))
    }

    fn search(&mut self) -> Result<(), ReelError> {
        let deadline = BrowserClock.now() + SEARCH;
        while let Some(mut reel) = self.searched.take_if(|_| BrowserClock.now() < deadline) {
            if let Some(record) = reel.next_tick()? {
                announce(record.tick, &record.requests);
                self.searched = Some(reel);
            }
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<(), ReelError> {
        let fraction = self.advance()?;
        if let Some(reel) = self.reel.as_ref().filter(|_| self.stale) {
            let size = reel.state().size;
            let record = reel.record();
            call("size", &[Value::of(size.x), Value::of(size.y)]);
            match self.screen.draw(&record.frame, size, fraction) {
                Ok(None) => return Ok(()),
                Ok(Some(_)) => {}
                Err(error) => problem(format_args!("tick {}: {error}", record.tick)),
            }
            self.stale = false;
            let watches = reel.state().watches.all().iter();
            let texts =
                Vec::from_iter(watches.flat_map(|it| [it.name.to_string(), it.value.to_string()]));
            call(
                "watches",
                &Vec::from_iter(texts.iter().map(|text| Value::Text(text))),
            );
            call(
                "shown",
                &[number(record.tick.0), Value::of(self.playing.is_some())],
            );
        }
        self.search()
    }
}

impl Default for Viewer {
    fn default() -> Self {
        Self::new()
    }
}

impl Receiver for Viewer {
    fn receive(&mut self, name: &str, mut arguments: Arguments) {
        let outcome = match name {
            "open" => self.open(&arguments.text(), arguments.bytes()),
            "seek" => self.seek(arguments.number() as u64),
            "draw" => self.draw(),
            "play" => return self.play(),
            "lost" => {
                self.stale = true;
                return self.screen.lose_context();
            }
            _ => return self.pause(),
        };
        if let Err(error) = outcome {
            self.pause();
            problem(error);
        }
    }
}

fn number(tick: u64) -> Value<'static> {
    Value::Number(tick as f64)
}

fn problem(text: impl ToString) {
    call("problem", &[Value::Text(&text.to_string())]);
}

fn announce(tick: Tick, requests: &[Request]) {
    for request in requests {
        let (kind, text) = match request {
            Request::Marker { text } => ("", text),
            Request::CheckFailed { name } => ("failed check: ", name),
            Request::Refused { cause } => ("refused draw: ", cause),
            Request::Warning { text } => ("warning: ", text),
            _ => continue,
        };
        call(
            "marker",
            &[number(tick.0), Value::Text(kind), Value::Text(text)],
        );
    }
}
