//! Everything that carries over from one tick to the next.

use std::io;

use tickreel_protocol::audio::AudioState;
use tickreel_protocol::event::Event;
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::resource::{Ledger, ResourceOp};
use tickreel_protocol::wire::{Decoder, Encoder, Wire};
use tickreel_protocol::{Request, Tick, TickRecord, Watches};

use super::format::{Malformed, section};

/// The world as a reel sees it at the start of a tick. Playing can begin from any one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// The tick about to run.
    pub tick: Tick,
    /// The size of the player's surface, in physical pixels.
    pub size: UVec2,
    /// The live resources.
    pub ledger: Ledger,
    /// What is playing.
    pub audio: AudioState,
    /// What the game's watches hold.
    pub watches: Watches,
    /// How many times as often as usual the game has asked for ticks to run.
    pub speed: f32,
}

impl Default for Snapshot {
    /// Before tick 0.
    fn default() -> Self {
        Self {
            tick: Tick(0),
            size: UVec2::new(800, 600),
            ledger: Ledger::default(),
            audio: AudioState::default(),
            watches: Watches::default(),
            speed: 1.0,
        }
    }
}

impl Snapshot {
    /// Moves past one tick. Operations that the ledger refuses change nothing, as on the server.
    pub fn apply(&mut self, record: &TickRecord, tick_rate: u32) {
        self.resize(&record.events);
        for op in &record.resources {
            drop(self.ledger.apply(op));
        }
        self.audio.fold(self.tick, tick_rate, &record.audio);
        for watch in record.requests.iter().filter_map(Request::watch) {
            self.watches.set(watch);
        }
        for request in &record.requests {
            if let Request::Speed { speed } = *request {
                self.speed = speed;
            }
        }
        self.tick = self.tick.next();
    }

    /// Takes the surface's size from a tick's events.
    pub fn resize(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Resized { size, .. } = event
                && size.min_element() > 0
            {
                self.size = *size;
            }
        }
    }

    /// Encodes this snapshot, given the operations that build its ledger.
    pub(super) fn put_keyframe(
        &self,
        resources: &[ResourceOp],
        out: &mut Encoder,
    ) -> io::Result<()> {
        self.tick.put(out);
        self.size.put(out);
        self.audio.put(out);
        section::put_list(resources, out)?;
        section::put_list(self.watches.all(), out)?;
        if self.speed != 1.0 {
            self.speed.put(out);
        }
        Ok(())
    }

    pub(super) fn get_keyframe(input: &mut Decoder<'_>, version: u32) -> Result<Self, Malformed> {
        let mut snapshot = Self {
            tick: Tick::get(input)?,
            size: UVec2::get(input)?,
            ..Self::default()
        };
        snapshot.audio.assign(&AudioState::get(input)?);
        let mut resources = Vec::<ResourceOp>::new();
        section::get_list(input, &mut resources)?;
        for op in &resources {
            snapshot
                .ledger
                .apply(op)
                .map_err(|error| format!("resource {}: {error}", op.id()))?;
        }
        if version > 1 {
            let mut watches = Vec::new();
            section::get_list(input, &mut watches)?;
            for watch in watches {
                snapshot.watches.set(watch);
            }
            if !input.rest().is_empty() {
                snapshot.speed = f32::get(input)?;
            }
        }
        Ok(snapshot)
    }
}
