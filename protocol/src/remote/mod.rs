//! A game and a server in different processes. `docs/wire-protocol.md` is the specification.

mod envelope;

use glam::UVec2;

pub use envelope::{Inbox, Outbox, RemoteError, greet_client, greet_server};

use crate::audio::{AudioCommand, AudioState};
use crate::event::Event;
use crate::resource::ResourceOp;
use crate::{Tick, WindowRequest};

/// The version of the protocol. A server also speaks every earlier one.
pub const VERSION: u32 = 2;

crate::wire! {
    /// What a game tells a server.
    #[derive(Clone, Debug, PartialEq)]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum ClientMessage {
        /// The first message. `size` is the one that the game would like, in logical pixels.
        Hello { title: String, tick_rate: u32, size: UVec2 },
        /// One tick, whose frame is in the envelope. `size` counts only with no window. `period`
        /// is the microseconds until the next tick, or 0 for no interpolation.
        Tick { tick: Tick, size: UVec2, period: u32, resources: Vec<ResourceOp>, audio: Vec<AudioCommand> },
        /// Destroys every resource, and carries on with the sound in `audio`.
        Reset { audio: Option<AudioState> },
        /// Changes resources without drawing, as to fill a server in after a reset.
        Resources { resources: Vec<ResourceOp> },
        /// Changes the window.
        Window { request: WindowRequest },
        /// Says that the game is still there.
        KeepAlive,
        /// The game has ended as it meant to.
        Goodbye,
    }

    /// How a server draws.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Welcome {
        /// The surface's size in physical pixels.
        pub size: UVec2,
        /// Physical pixels for each logical one.
        pub scale: f32,
        /// Whether there is a window.
        pub window: bool,
        /// Whether it draws every frame, so that a game may send them as fast as they are taken.
        pub every_frame: bool,
    }

    /// What a server tells a game.
    #[derive(Clone, Debug, PartialEq)]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum ServerMessage {
        /// The answer to `Hello`.
        Welcome { welcome: Welcome },
        /// Input from the window.
        Event { event: Event },
        /// The window is closing, and the game should say goodbye.
        Closing,
        /// The last message. With `final_word`, connecting again would do no good.
        Dropped { reason: String, final_word: bool },
    }
}
