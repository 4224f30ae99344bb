//! What lasts from one outcome game to the next: the window, and those waiting to use it.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use glam::UVec2;
use tickreel_protocol::event::Event;
use tickreel_protocol::link::Delivery;
use tickreel_protocol::remote::Welcome;

use crate::{Connection, ServerLink};

pub(super) struct Shared<C> {
    pub(super) connection: Connection,
    pub(super) welcome: Welcome,
    pub(super) paused: bool,
    /// The size that the last game asked for.
    pub(super) asked_size: UVec2,
    arrivals: Receiver<C>,
    successor: Option<C>,
}

impl<C> Shared<C> {
    pub(super) fn new(connection: Connection, arrivals: Receiver<C>) -> Self {
        let (size, scale) = connection.initial_size();
        let every_frame = connection.frames.delivery() == Delivery::Every;
        Self {
            welcome: Welcome {
                size,
                scale,
                window: connection.has_window(),
                every_frame,
            },
            connection,
            paused: false,
            asked_size: UVec2::ZERO,
            arrivals,
            successor: None,
        }
    }

    /// Waits for a game, unless the window closes or the renderer stops first.
    pub(super) fn next_caller(&mut self) -> Option<C> {
        while !self.connection.is_closing() && self.connection.frames.is_connected() {
            let caller = self
                .successor
                .take()
                .or_else(|| self.arrivals.recv_timeout(Duration::from_millis(100)).ok());
            while self.next_event().is_some() {}
            if caller.is_some() {
                return caller;
            }
        }
        None
    }

    pub(super) fn next_event(&mut self) -> Option<Event> {
        let (event, _) = self.connection.next_event()?;
        match event {
            Event::Resized { size, scale } => {
                self.welcome.size = size;
                self.welcome.scale = scale;
            }
            Event::Paused | Event::Resumed => self.paused = event == Event::Paused,
            _ => {}
        }
        Some(event)
    }

    /// Whether a newer game wants the window. With no window, games take turns.
    pub(super) fn has_successor(&mut self) -> bool {
        if self.welcome.window && self.successor.is_none() {
            self.successor = self.arrivals.try_recv().ok();
        }
        self.successor.is_some()
    }
}
