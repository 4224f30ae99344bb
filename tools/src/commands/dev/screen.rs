//! The window and the sound, which outlast each process of the game, and the bar over its picture.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tickreel::Config;
use tickreel::internal::OutputFlags;
use tickreel::internal::backends::audio::AudioOut;
use tickreel::internal::channel::Output;
use tickreel::internal::host::{Journal, Session};
use tickreel::internal::protocol::audio::AudioState;
use tickreel::internal::protocol::event::Event;
use tickreel::internal::protocol::frame::{Command, FramePool};
use tickreel::internal::protocol::link::Timing;
use tickreel::internal::protocol::resource::Ledger;
use tickreel::internal::protocol::schedule::{SystemClock, Ticker};
use tickreel::internal::protocol::wire::{Blob, Encoder, Wire};
use tickreel::internal::protocol::{Cursor, Request, Tick, TickRecord, WindowRequest};
use tickreel::internal::server::{Connection, ServerLink};
use tickreel::math::{UVec2, Vec2};

use super::bar::{Action, Bar, View};
use crate::egui_game::EguiGame;

/// Ticks that may be made up for at once after a delay.
const CATCH_UP: u32 = 5;
/// How long tick 0 waits for the window to take the game's size.
const RESIZING: Duration = Duration::from_millis(300);

pub(super) struct Screen {
    pub(super) connection: Connection,
    flags: OutputFlags,
    pub(super) ticker: Ticker,
    /// The game's tick rate, once a game has said what it is.
    tick_rate: Option<u32>,
    /// Until when no tick is to run.
    pub(super) held_until: Instant,
    /// The game's resources and the bar's.
    ledger: Ledger,
    /// Whether the next picture is a new process's first.
    afresh: bool,
    picture: Option<Blob>,
    /// What the server is to get next.
    next: TickRecord,
    changed: bool,
    pool: FramePool,
    audio: AudioOut,
    /// What is playing in the game. It is heard only while the game runs on.
    playing: AudioState,
    sounding: bool,
    cursor: Cursor,
    scale: f32,
    bar: Session,
    bar_events: Vec<Event>,
    /// Whether the pointer went down on the bar.
    grabbed: bool,
    actions: Vec<Action>,
}

impl Screen {
    pub(super) fn new(connection: Connection, flags: OutputFlags) -> Self {
        let config = Config::new().overlay(false);
        let mut bar = Session::new(
            &config,
            Journal::Follow,
            Box::new(drop),
            1,
            Box::new(|_| Ok(Box::new(EguiGame::new(Bar::default())))),
        );
        bar.keep_resources_apart();
        let (size, scale) = connection.initial_size();
        Self {
            connection,
            flags,
            ticker: Ticker::new(SystemClock, 60, CATCH_UP),
            tick_rate: None,
            held_until: Instant::now(),
            ledger: Ledger::default(),
            afresh: false,
            picture: None,
            next: TickRecord::default(),
            changed: false,
            pool: FramePool::new(0, 0),
            audio: AudioOut::new(60),
            playing: AudioState::default(),
            sounding: false,
            cursor: Cursor::Visible,
            scale,
            bar,
            bar_events: vec![Event::Resized { size, scale }],
            grabbed: false,
            actions: Vec::new(),
        }
    }

    /// Makes ready for a process of the game that has just started. The first shapes the window.
    pub(super) fn welcome(
        &mut self,
        title: String,
        tick_rate: u32,
        size: UVec2,
        window: Vec<WindowRequest>,
    ) -> Result<()> {
        self.afresh = true;
        self.connection.request(WindowRequest::Title { title });
        let before = self.tick_rate.replace(tick_rate);
        if before.is_none() {
            let size = (size.as_vec2() * self.scale).as_uvec2();
            let resize = self
                .flags
                .size()
                .is_none()
                .then_some(WindowRequest::Resize { size });
            for request in resize.into_iter().chain(window) {
                self.connection.request(request);
            }
            self.held_until = Instant::now() + RESIZING;
        }
        if before != Some(tick_rate) {
            self.ticker = Ticker::new(SystemClock, tick_rate, CATCH_UP);
            self.audio = self.flags.audio(tick_rate)?;
        }
        Ok(())
    }

    /// Takes the sound and the lasting requests of a game that has caught up.
    pub(super) fn take_over(&mut self, audio: &AudioState, standing: &[Request]) {
        self.set_running(false);
        self.playing.assign(audio);
        self.cursor = Cursor::Visible;
        self.ticker.set_speed(1.0);
        self.ticker.restart();
        // The developer may have left full screen since.
        let is_fullscreen = |it: &&Request| {
            matches!(
                it,
                Request::Window {
                    request: WindowRequest::Fullscreen { .. }
                }
            )
        };
        for request in standing.iter().filter(|it| !is_fullscreen(it)) {
            self.carry_out(request);
        }
    }

    /// Takes a tick's picture, and if it is `happening` now, its sound and requests.
    pub(super) fn show(&mut self, tick: u64, output: Output, happening: bool) -> Result<()> {
        if std::mem::take(&mut self.afresh) {
            self.ledger = self.bar.ledger().clone();
            self.connection.frames.discard();
        }
        for op in &output.resources {
            self.ledger.apply(op).context("the game's resources")?;
        }
        self.next.resources.extend(output.resources);
        self.next.tick = Tick(tick);
        (self.picture, self.changed) = (Some(output.frame), true);
        if happening {
            self.playing
                .fold(Tick(tick), self.tick_rate.unwrap_or(60), &output.audio);
            if self.sounding {
                self.next.audio = output.audio;
                self.audio.feed(&self.next);
            }
            for request in &output.requests {
                self.carry_out(request);
            }
        }
        Ok(())
    }

    /// A game that stands still is silent, and lets go of the mouse.
    pub(super) fn set_running(&mut self, running: bool) {
        if std::mem::replace(&mut self.sounding, running) != running {
            let silence = AudioState::default();
            self.audio
                .restore(if running { &self.playing } else { &silence });
            let cursor = if running {
                self.cursor
            } else {
                Cursor::Visible
            };
            self.connection.request(WindowRequest::Cursor { cursor });
        }
    }

    /// The window's next event that is not the bar's alone.
    pub(super) fn next_event(&mut self) -> Option<Event> {
        loop {
            let (event, _) = self.connection.next_event()?;
            let typing = self.interface().is_some_and(|bar| bar.typing);
            let (for_bar, for_game) = match event {
                Event::KeyDown { key } if Action::of_key(key).is_some() => {
                    self.actions.extend(Action::of_key(key));
                    (false, false)
                }
                Event::KeyDown { .. } | Event::Text { .. } => (typing, !typing),
                Event::PointerDown { position, .. } => {
                    self.grabbed = self.covers(position);
                    (self.is_pointer_free(), !self.grabbed)
                }
                Event::PointerMove { .. } => (self.is_pointer_free(), !self.grabbed),
                Event::PointerUp { .. } | Event::PointerCancel { .. } => {
                    (true, !std::mem::take(&mut self.grabbed))
                }
                Event::Resized { scale, .. } => {
                    self.scale = scale;
                    (true, true)
                }
                Event::KeyUp { .. } | Event::Wheel { .. } => (true, true),
                _ => (false, true),
            };
            self.bar_events.extend(for_bar.then(|| event.clone()));
            if for_game {
                return Some(event);
            }
        }
    }

    /// Lays the bar out again.
    pub(super) fn refresh_bar(&mut self, view: View) -> Result<()> {
        if let Some(bar) = self.interface() {
            bar.view = view;
        }
        let before = self.bar.record().frame.clone();
        // A slider misses a click that begins and ends in one frame.
        let press = self
            .bar_events
            .iter()
            .position(|it| matches!(it, Event::PointerDown { .. }));
        let due = press.map_or(self.bar_events.len(), |index| index + 1);
        let record = self
            .bar
            .step(&mut self.bar_events.drain(..due).collect())
            .map_err(|failure| anyhow::anyhow!("the bar: {failure}"))?;
        for op in &record.resources {
            self.ledger.apply(op).context("the bar's resources")?;
        }
        self.next.resources.extend_from_slice(&record.resources);
        self.changed |= before[..] != record.frame[..] || !record.resources.is_empty();
        let actions = self.interface().map(|bar| std::mem::take(&mut bar.actions));
        self.actions.extend(actions.into_iter().flatten());
        Ok(())
    }

    /// What the user and the game have asked for since the last call.
    pub(super) fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    pub(super) fn toggle_bar(&mut self) {
        if let Some(bar) = self.interface() {
            bar.hidden = !bar.hidden;
        }
    }

    /// Sends the game's picture with the bar over it, if either has changed.
    pub(super) fn present(&mut self, timing: Option<Timing>) {
        if !std::mem::take(&mut self.changed) {
            self.connection.frames.flush(&self.ledger);
            return;
        }
        let mut frame = Encoder::default();
        frame
            .bytes
            .extend_from_slice(self.picture.as_deref().unwrap_or_default());
        Command::Target { texture: None }.put(&mut frame);
        frame.bytes.extend_from_slice(&self.bar.record().frame);
        self.next.frame = self.pool.fill(|buffer| buffer.set(&frame.bytes));
        // A server that has stopped says why itself.
        _ = self
            .connection
            .frames
            .send(&self.next, &self.ledger, self.bar.size(), timing);
        self.next.resources.clear();
    }

    pub(super) fn finish(self) -> Result<()> {
        Ok(self.audio.finish()?)
    }

    fn carry_out(&mut self, request: &Request) {
        match request {
            Request::Window {
                request: WindowRequest::Cursor { cursor },
            } => {
                self.cursor = *cursor;
                if self.sounding {
                    self.connection
                        .request(WindowRequest::Cursor { cursor: *cursor });
                }
            }
            Request::Window { request } => self.connection.request(request.clone()),
            Request::Speed { speed } => self.ticker.set_speed(*speed),
            Request::SaveReel => self.actions.push(Action::Save),
            _ => {}
        }
    }

    fn interface(&mut self) -> Option<&mut Bar> {
        Some(&mut self.bar.game_mut::<EguiGame<Bar>>()?.interface)
    }

    fn is_pointer_free(&self) -> bool {
        !self.sounding || self.cursor != Cursor::Captured
    }

    fn covers(&mut self, pixel: Vec2) -> bool {
        let point = egui::Pos2::from((pixel / self.scale).to_array());
        self.is_pointer_free()
            && self
                .interface()
                .is_some_and(|bar| bar.areas.iter().any(|area| area.contains(point)))
    }
}
