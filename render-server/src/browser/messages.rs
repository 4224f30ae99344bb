//! What the Worker tells the page and the audio worklet.

use tickreel_media::sound::DECODERS;
use tickreel_protocol::audio::{AudioCommand, AudioState};
use tickreel_protocol::event::Event;
use tickreel_protocol::remote::Outbox;
use tickreel_protocol::resource::ResourceOp;
use tickreel_protocol::wire::{Blob, Wire};
use tickreel_protocol::{Request, Tick, wire};
use tickreel_reel::Header;

use super::bridge::{Value, call};

wire! {
    /// What the page needs to draw and to record.
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum Report {
        /// The first. `flight_bytes` is the flight recorder's budget.
        Hello { header: Header, flight_bytes: u64 },
        /// A tick is about to run on these events.
        Began { events: Vec<Event> },
        /// It is about to be given one more.
        Given { event: Event },
        /// It has ended. The times are in microseconds, and no frame comes if it `repeats` the last.
        Ended { due: u64, period: u64, repeats: bool, resources: Vec<ResourceOp>, audio: Vec<AudioCommand>, requests: Vec<Request> },
    }

    /// What the mixer needs.
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum Sound {
        /// One tick.
        Play { tick: Tick, tick_rate: u32, commands: Vec<AudioCommand> },
        /// What to carry on from.
        Restore { state: AudioState },
    }
}

/// The sending end of one of those two streams.
#[derive(Debug, Default)]
pub struct Line {
    outbox: Outbox,
    bytes: Vec<u8>,
}

impl Line {
    /// Sends to the page.
    pub fn report(&mut self, report: &Report, frame: &[u8]) {
        let is_played = |blob: &Blob| matches!(report, Report::Ended { audio, .. } if audio.iter().any(|it| it.plays(blob)));
        call(
            "report",
            &[
                Value::Bytes(self.encode(report, is_played)),
                Value::Bytes(frame),
            ],
        );
    }

    /// Sends to the mixer.
    pub fn sound(&mut self, sound: &Sound) {
        let decoders = DECODERS.get().map_or(0, |&open| open as usize);
        call(
            "sound",
            &[
                Value::Bytes(self.encode(sound, |_| true)),
                Value::Number(decoders as f64),
            ],
        );
    }

    fn encode<'a>(&mut self, message: &impl Wire<'a>, keep: impl Fn(&Blob) -> bool) -> &[u8] {
        self.bytes.clear();
        self.bytes.shrink_to(1 << 20);
        self.outbox
            .send(&mut self.bytes, message, &[], keep)
            .expect("memory takes every byte");
        &self.bytes
    }
}
