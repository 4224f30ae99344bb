//! What a reel holds besides its ticks.

use tickreel_protocol::event::Event;
use tickreel_protocol::{Tick, wire};

wire! {
    /// What is true of a whole reel.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Header {
        /// The game's title.
        pub game: String,
        /// Ticks a second.
        pub tick_rate: u32,
        /// The version of Tickreel that recorded it.
        pub runtime: String,
        /// The game's own flags, which resimulating needs again.
        pub arguments: Vec<String>,
    }

    /// The events of one tick whose output the reel does not hold.
    #[derive(Clone, Debug, PartialEq)]
    pub struct JournalEntry {
        /// Which tick.
        pub tick: Tick,
        /// What the game was told.
        pub events: Vec<Event>,
    }

    /// A tick that began after a reel's last one and never ended.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Unfinished {
        /// What the game was told.
        pub events: Vec<Event>,
        /// The message of the panic or error that stopped it. A killed process leaves none.
        pub failure: Option<String>,
    }
}

impl Header {
    /// The highest tick rate that a reel may have.
    pub const MAX_TICK_RATE: u32 = 48_000;

    /// The header for a reel of `game`.
    pub fn new(game: impl Into<String>, tick_rate: u32) -> Self {
        let runtime = env!("CARGO_PKG_VERSION").into();
        Self {
            game: game.into(),
            tick_rate,
            runtime,
            arguments: Vec::new(),
        }
    }

    /// Notes the game's own flags.
    pub fn with_arguments(
        mut self,
        arguments: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.arguments = arguments.into_iter().map(Into::into).collect();
        self
    }

    pub(super) fn check(&self) -> Result<(), String> {
        match self.tick_rate {
            1..=Self::MAX_TICK_RATE => Ok(()),
            rate => Err(format!(
                "a tick rate of {rate} is outside 1 to {}",
                Self::MAX_TICK_RATE
            )),
        }
    }
}
