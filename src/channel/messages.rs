//! What a tool and a game say to each other.

use std::time::Duration;

use tickreel_logic::host::Session;
use tickreel_protocol::audio::AudioCommand;
use tickreel_protocol::event::{Control, Event};
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::resource::ResourceOp;
use tickreel_protocol::wire::Blob;
use tickreel_protocol::{Request, TickRecord, Watch, wire};

use crate::state::{State, TooLarge};

/// The environment variable that names the channel's folder.
pub const VARIABLE: &str = "TICKREEL_CHANNEL";
/// The file there that holds [`VERSION`] and the [`Order`].
pub const ORDER: &str = "order";
/// The file that the tool keeps locked.
pub const LEASE: &str = "lease";
/// The file that replies are added to, if it exists. Otherwise they go to standard output.
pub const REPLIES: &str = "replies";
/// It rises with any change here. [`Reply::Hello`] alone never changes.
pub const VERSION: u32 = 1;

wire! {
    /// What a tool wants of one run. By default the game only follows its reel, without drawing.
    #[derive(Clone, Debug, Default)]
    pub struct Order {
        /// Whether it is an ordinary `--resim`, which draws and compares, and only reports here.
        pub ordinary: bool,
        /// The tick before which to stop.
        pub end: Option<u64>,
        /// The first tick to draw.
        pub draw_from: Option<u64>,
        /// How many ticks are left undrawn after each that is drawn.
        pub draw_gap: u64,
        /// The first tick after which to send [`Reply::Seen`].
        pub states_from: Option<u64>,
        /// Whether that has the tick's output.
        pub outputs: bool,
        /// The first tick after which to send [`Reply::Watches`] and [`Reply::Controls`].
        pub play_from: Option<u64>,
        /// The tick from which the game answers its own requests, with no disk or network.
        pub answer_from: Option<u64>,
        /// Whether to send [`Reply::Told`].
        pub echo: bool,
        /// Whether to announce every tick before it runs, and not only now and then.
        pub prompt: bool,
        /// The length of the run, if it is to pause along the way.
        pub slow: Option<u64>,
        /// A seed by which to disorder the heap before the game starts.
        pub scatter: Option<u64>,
    }

    /// What one tick put out.
    #[derive(Clone, Debug)]
    pub struct Output {
        /// Its resource operations.
        pub resources: Vec<ResourceOp>,
        /// Its audio commands.
        pub audio: Vec<AudioCommand>,
        /// Its requests.
        pub requests: Vec<Request>,
        /// Its frame.
        pub frame: Blob,
    }

    /// A game after one tick.
    #[derive(Clone, Debug)]
    pub struct Seen {
        /// Which tick.
        pub tick: u64,
        /// Its state and watches.
        pub state: State,
        /// Its output, if that was asked for.
        pub output: Option<Output>,
    }

    /// What a game tells a tool.
    #[derive(Clone, Debug)]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum Reply {
        /// The first, with the channel's version and Tickreel's.
        Hello { version: u32, runtime: String },
        /// The second: how the game is configured.
        Settings { title: String, tick_rate: u32, size: UVec2 },
        /// This tick is about to run.
        Reached { tick: u64 },
        /// A marker, a failed check or a refused draw.
        Noted { tick: u64, note: Request },
        /// The watches that changed; at first, all of them.
        Watches { tick: u64, changed: Vec<Watch> },
        /// The controls that the tick read, in pixels, if not those that the last one did.
        Controls { tick: u64, controls: Vec<Control> },
        /// Some of a tick's events, which in all are its journal.
        Told { tick: u64, events: Vec<Event> },
        /// The game after a tick.
        Seen { seen: Seen },
        /// In place of that: the state is past the limit.
        TooLarge,
        /// The game first did something other than what the reel holds.
        Departed { tick: u64, difference: String },
        /// The game panicked or returned an error, as a reel would record it.
        Failed { tick: u64, message: String, location: Option<String> },
        /// The game has run its last tick.
        Done { ticks: u64 },
    }
}

impl Order {
    /// Whether `tick` is drawn.
    pub fn draws(&self, tick: u64) -> bool {
        self.draw_from.is_some_and(|from| tick >= from) && tick.is_multiple_of(self.draw_gap + 1)
    }

    /// How long a slow run waits after `tick`: over a second at first, so that any use of a clock
    /// shows at once, and about as long again in all along the way.
    pub fn pause(&self, tick: u64) -> Duration {
        Duration::from_millis(match self.slow {
            Some(_) if tick == 0 => 1100,
            Some(ticks) if tick.is_multiple_of(ticks / 64 + 1) => 17,
            _ => 0,
        })
    }

    /// Leaves holes of many sizes in the heap, so that what a game allocates lies in another order.
    pub(crate) fn scatter_heap(&self) -> Vec<Vec<u8>> {
        let Some(mut random) = self.scatter.map(crate::Random::new) else {
            return Vec::new();
        };
        let mut blocks: Vec<_> = (0..4096)
            .map(|_| Vec::with_capacity(random.int(1..512) as usize))
            .collect();
        random.shuffle(&mut blocks);
        blocks.truncate(2048);
        std::hint::black_box(blocks)
    }
}

impl Reply {
    /// A game's first word to any tool.
    pub(crate) fn hello() -> Self {
        Self::Hello {
            version: VERSION,
            runtime: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

impl Seen {
    /// The game after its last tick.
    pub(crate) fn of(session: &Session, with_output: bool) -> Result<Self, TooLarge> {
        let record = session.record();
        Ok(Self {
            tick: record.tick.0,
            state: State::new(session.inspect(), session.watches())?,
            output: with_output.then(|| Output::of(record)),
        })
    }
}

impl Output {
    pub(crate) fn of(record: &TickRecord) -> Self {
        Self {
            resources: record.resources.clone(),
            audio: record.audio.clone(),
            requests: record.requests.clone(),
            frame: record.frame[..].into(),
        }
    }
}
