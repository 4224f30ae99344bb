//! What a game says to a tool that keeps its window, on its standard output, and what it is told on
//! its standard input. Its first word is [`Reply::Hello`](super::Reply::Hello).

use tickreel_protocol::audio::AudioState;
use tickreel_protocol::event::{Event, TweakValue};
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::{Request, WindowRequest, wire};

use super::messages::Output;

wire! {
    /// What a game that has caught up is to do next.
    #[derive(Clone, Debug)]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum Cue {
        /// Run the reel's next tick.
        Follow,
        /// Leave the reel for good.
        Leave,
        /// After that, run a tick on the player's events.
        Play { events: Vec<Event> },
    }

    /// What has become of a game.
    #[derive(Clone, Debug)]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum News {
        /// How it is configured.
        Settings { title: String, tick_rate: u32, size: UVec2, window: Vec<WindowRequest> },
        /// It has caught up on some more ticks, which had these markers and watches.
        Passed { notes: Vec<Vec<Request>> },
        /// It has caught up. This is playing, and these requests still hold.
        Ready { audio: AudioState, standing: Vec<Request> },
        /// It has read a tweak for the first time.
        Offered { name: String, default: TweakValue },
        /// A live tick is about to run on these events, which are its journal.
        Told { events: Vec<Event> },
        /// A tick has been drawn. The first makes all the resources that there are.
        Ticked { output: Output },
        /// It has panicked or returned an error, and is ending.
        Failed { message: String },
    }
}

/// The markers and watches among a tick's requests, by which one build's play is held against another's.
pub fn notes_among(requests: &[Request]) -> Vec<Request> {
    let is_note = |it: &&Request| matches!(it, Request::Marker { .. } | Request::Value { .. });
    requests.iter().filter(is_note).cloned().collect()
}
