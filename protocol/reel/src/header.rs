//! What a reel holds besides its ticks.

use tickreel_protocol::event::Event;
use tickreel_protocol::{Request, Tick, TickRecord, wire};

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
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct JournalEntry {
        /// Which tick.
        pub tick: Tick,
        /// What the game was told.
        pub events: Vec<Event>,
        /// Its markers, failed checks and other notes. Version 1 kept none.
        pub notes: Vec<Request>,
    }

    /// That, as version 1 stores it.
    pub(crate) struct JournalEntry1 {
        tick: Tick,
        events: Vec<Event>,
    }

    /// A tick that began after a reel's last one and never ended.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Unfinished {
        /// What the game was told.
        pub events: Vec<Event>,
        /// The message of the panic or error that stopped it. A killed process leaves none.
        pub failure: Option<String>,
        /// Where it panicked, as `src/main.rs:12`. Version 1 did not keep it.
        pub location: Option<String>,
    }

    /// That, as version 1 stores it and as the text form starts it.
    pub(crate) struct Unfinished1 {
        pub(crate) events: Vec<Event>,
        pub(crate) failure: Option<String>,
    }
}

impl JournalEntry {
    /// What is kept of a tick when its output is not.
    pub fn of(record: &TickRecord) -> Self {
        let notes = record.requests.iter().filter(|request| request.is_note());
        Self {
            tick: record.tick,
            events: record.events.clone(),
            notes: notes.cloned().collect(),
        }
    }

    /// Whether a journal must hold it. Tick 0's entry, even if empty, marks a journal as whole.
    pub fn is_needed(&self) -> bool {
        self.tick == Tick(0) || !self.events.is_empty() || !self.notes.is_empty()
    }
}

impl From<JournalEntry1> for JournalEntry {
    fn from(JournalEntry1 { tick, events }: JournalEntry1) -> Self {
        let notes = Vec::new();
        Self {
            tick,
            events,
            notes,
        }
    }
}

impl From<Unfinished1> for Unfinished {
    fn from(Unfinished1 { events, failure }: Unfinished1) -> Self {
        let location = None;
        Self {
            events,
            failure,
            location,
        }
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
