//! Sending a reel's ticks to the server and the mixer, straight through or as a viewer directs.

use std::ops::Range;
use std::time::{Duration, Instant};

use glam::UVec2;
use tickreel_backends::audio::AudioOut;
use tickreel_protocol::audio::AudioState;
use tickreel_protocol::link::{Delivery, Timing};
use tickreel_protocol::schedule::{SystemClock, Ticker};
use tickreel_protocol::{Tick, TickRecord, WindowRequest};
use tickreel_reel::{Reel, ReelError};

use super::controls::{Controls, title};
use super::scrub_bar::ScrubBar;
use crate::ServerLink;
use crate::{Connection, ServerError, Timings};

/// How long the bar stays over a playing reel after a control is used.
const BAR_STAYS: Duration = Duration::from_secs(2);
/// The longest that a key waits to be noticed.
const POLL: Duration = Duration::from_millis(15);
/// Ticks that may be made up for at once after a delay.
const CATCH_UP: u32 = 5;

/// Some ticks of a reel, ready to play.
pub struct Player {
    reel: Reel,
    ticks: Range<u64>,
    /// A size to draw at in place of the player's.
    size: Option<UVec2>,
    start_paused: bool,
    audio: AudioOut,
    /// Whether `audio` has been fed every tick up to the reel's position.
    sounding: bool,
    /// The tick last read.
    current: Option<u64>,
    played: u64,
    tick_time: Timings,
}

impl Player {
    /// Returns how many ticks were played, and how long each took to read. Where no viewer directs
    /// it, `progress` is called after each.
    pub fn play(
        mut self,
        mut connection: Connection,
        progress: &dyn Fn(),
    ) -> Result<(u64, Timings), ServerError> {
        if connection.frames.delivery() == Delivery::Newest && !self.ticks.is_empty() {
            self.interact(&mut connection)?;
        } else {
            self.play_through(&mut connection, progress)?;
        }
        connection
            .frames
            .drain(&self.reel.state().ledger, Duration::from_secs(2));
        self.audio.finish()?;
        Ok((self.played, self.tick_time))
    }

    /// Plays `ticks` of `reel`, at `size` if not at its own.
    pub fn new(
        reel: Reel,
        ticks: Range<u64>,
        size: Option<UVec2>,
        start_paused: bool,
        audio: AudioOut,
    ) -> Self {
        Self {
            reel,
            ticks,
            size,
            start_paused,
            audio,
            sounding: false,
            current: None,
            played: 0,
            tick_time: Timings::default(),
        }
    }

    fn play_through(
        &mut self,
        connection: &mut Connection,
        progress: &dyn Fn(),
    ) -> Result<(), ReelError> {
        for tick in self.ticks.clone() {
            while connection.next_event().is_some() {}
            self.read(tick, true, connection)?;
            if connection.is_closing() || !self.send(self.reel.record(), None, connection) {
                break;
            }
            progress();
        }
        Ok(())
    }

    fn interact(&mut self, connection: &mut Connection) -> Result<(), ReelError> {
        let tick_rate = self.reel.header().tick_rate;
        let mut controls = Controls::new(
            self.ticks.clone(),
            tick_rate,
            connection.initial_size().0,
            self.start_paused,
        );
        let mut ticker = Ticker::new(SystemClock, tick_rate, CATCH_UP);
        // The speed that the game asked for, which the viewer's multiplies.
        let mut speed = 1.0;
        let mut bar = ScrubBar::new();
        let mut shown = TickRecord::default();
        let mut last_used = self.start_paused.then(Instant::now);
        while !controls.quit && !connection.is_closing() && connection.frames.is_connected() {
            let mut changed = self.current.is_none();
            while let Some((event, time)) = connection.next_event() {
                if controls.apply(&event) {
                    changed = true;
                    last_used = Some(time);
                }
            }
            let mut timing = None;
            if changed {
                ticker = Ticker::new(SystemClock, tick_rate, CATCH_UP);
                ticker.set_speed(controls.speed * speed);
                _ = ticker.poll();
            } else {
                match if controls.is_playing() {
                    ticker.poll()
                } else {
                    Err(POLL)
                } {
                    Err(rest) => {
                        connection.frames.flush(&self.reel.state().ledger);
                        connection.frames.idle(rest.min(POLL));
                        continue;
                    }
                    Ok(_) if controls.is_at_end() && last_used.is_none() => break,
                    Ok(_) if controls.is_at_end() => (controls.paused, changed) = (true, true),
                    Ok(due) => {
                        controls.position += 1;
                        timing = Some(Timing {
                            due,
                            period: ticker.period(),
                            input: None,
                        });
                    }
                }
            }

            let audible = controls.is_playing() && controls.speed == 1.0;
            shown.resources.clear();
            if self.current != Some(controls.position) {
                self.read(controls.position, audible, connection)?;
                shown
                    .resources
                    .extend_from_slice(&self.reel.record().resources);
            }
            if std::mem::replace(&mut speed, self.reel.state().speed) != speed {
                ticker.set_speed(controls.speed * speed);
            }
            if !audible && std::mem::take(&mut self.sounding) {
                self.audio.restore(&AudioState::default());
            }
            let record = self.reel.record();
            let with_bar =
                !controls.is_playing() || last_used.is_some_and(|time| time.elapsed() < BAR_STAYS);
            shown.tick = record.tick;
            shown.frame = if with_bar {
                bar.over(&record.frame, controls.progress())
            } else {
                record.frame.clone()
            };
            self.send(&shown, timing, connection);
            if changed {
                connection.request(WindowRequest::Title {
                    title: self.status(&controls),
                });
            }
        }
        // A screenshot is of the last frame sent, and should not have the bar in it.
        if last_used.is_some() && self.current.is_some() {
            shown.resources.clear();
            shown.frame = self.reel.record().frame.clone();
            self.send(&shown, None, connection);
        }
        Ok(())
    }

    /// Reads `tick`, seeking if it is not the next, and plays its sound if it is `audible`.
    fn read(
        &mut self,
        tick: u64,
        audible: bool,
        connection: &mut Connection,
    ) -> Result<(), ReelError> {
        let started = Instant::now();
        if self.current.replace(tick).map(|last| last + 1) != Some(tick) {
            self.reel.seek(Tick(tick))?;
            connection.frames.resync();
            if std::mem::take(&mut self.sounding) {
                self.audio.restore(&AudioState::default());
            }
        }
        if audible && !std::mem::replace(&mut self.sounding, true) {
            self.audio.restore(&self.reel.state().audio);
        }
        if let Some(record) = self.reel.next_tick()?.filter(|_| audible) {
            self.audio.feed(record);
        }
        self.played += 1;
        self.tick_time.add(started.elapsed());
        Ok(())
    }

    /// Says whether the server is still there.
    fn send(
        &self,
        record: &TickRecord,
        timing: Option<Timing>,
        connection: &mut Connection,
    ) -> bool {
        let state = self.reel.state();
        connection
            .frames
            .send(
                record,
                &state.ledger,
                self.size.unwrap_or(state.size),
                timing,
            )
            .is_ok()
    }

    /// The window's title. It names the tick only while that stands still.
    fn status(&self, controls: &Controls) -> String {
        let mut status = title(&self.reel.header().game);
        if !controls.is_playing() {
            status += &format!(": tick {} of {}", controls.position, self.ticks.end - 1);
            for request in &self.reel.record().requests {
                if let tickreel_protocol::Request::Marker { text } = request {
                    status += &format!(" {text:.80?}");
                }
            }
        }
        if controls.speed != 1.0 {
            status += &format!(" at {}x speed", controls.speed);
        }
        status
    }
}
