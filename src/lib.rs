//! A game runtime for modest hardware, in which every play-through can be recorded and replayed.
//!
//! Implement [`Game`] and pass it to [`run`]:
//!
//! ```no_run
//! use tickreel::prelude::*;
//!
//! struct Dot(Smooth<Vec2>);
//!
//! impl Game for Dot {
//!     fn new(cx: &mut Context) -> Result<Self> {
//!         Ok(Self(Smooth::new(cx.size() / 2.0)))
//!     }
//!
//!     fn tick(&mut self, cx: &mut Context) -> Result<()> {
//!         self.0.set(cx.tick(), self.0.get() + cx.input().drag());
//!         Ok(())
//!     }
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.canvas().circle(self.0, 40.0, Color::hex(0xffb703));
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     tickreel::run::<Dot>()
//! }
//! ```

mod channel;
mod connect;
mod death;
mod entry;
mod error;
mod flags;
mod host;
mod launcher;
pub mod prelude;
mod resim;
mod resume;
mod script;
mod services;
mod state;
pub mod testing;
mod verify;

pub use flags::Flags;
pub use launcher::{Launcher, run};
pub use tickreel_kit2d::{actor, camera, screen, skeleton, sprite, tiles, time};
#[cfg(feature = "bake")]
pub use tickreel_kit3d::bake;
#[cfg(feature = "physics")]
pub use tickreel_kit3d::physics;
pub use tickreel_kit3d::{collision, cutscene, level, model, scene};
#[cfg(feature = "locale")]
pub use tickreel_kitui::locale;
pub use tickreel_kitui::{arcade, ui};
#[cfg(feature = "movie")]
pub use tickreel_logic::movie;
pub use tickreel_logic::{
    Config, Context, Error, Game, Mask, Pending, Properties, Property, Random, Result, Smooth,
    Tweakable,
};
pub use tickreel_logic::{
    asset, audio, diagnostics, draw, http, input, math, resource, storage, text,
};
pub use tickreel_protocol::{Cursor, Tick, WatchValue};

/// What Tickreel's own tools are built on. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use tickreel_backends as backends;
    pub use tickreel_logic::host;
    pub use tickreel_media as media;
    pub use tickreel_protocol as protocol;
    pub use tickreel_reel as reel;
    pub use tickreel_server as server;

    pub use crate::death::{Listener as SignalListener, stop_signal};
    #[cfg(target_os = "android")]
    pub use crate::entry::android::{AndroidApp, run_activity};
    pub use crate::error::RunError;
    pub use crate::flags::{
        Backend as BackendFlag, OutputFlags, Outputs, check_distinct, parse_size,
    };
    pub use crate::host::progress_bar;
    pub use crate::launcher::start_logging;
    pub use crate::resume::Wish;

    pub mod channel {
        pub use crate::channel::{
            Cue, LEASE, News, ORDER, Order, Output, REPLIES, Reply, Seen, VARIABLE, VERSION,
            notes_among, read_frame, read_frame_after, write_frame,
        };
    }

    pub mod state {
        pub use crate::state::*;
    }

    pub mod verify {
        pub use crate::verify::*;
    }

    /// Where this crate was compiled from.
    pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
}

/// Compiles the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/games.md")]
#[doc = include_str!("../docs/assets.md")]
#[doc = include_str!("../docs/2d.md")]
#[doc = include_str!("../docs/3d.md")]
#[doc = include_str!("../docs/platforms.md")]
#[doc = include_str!("../docs/services.md")]
#[doc = include_str!("../docs/deaths.md")]
#[doc = include_str!("../docs/dev.md")]
#[doc = include_str!("../docs/state.md")]
#[doc = include_str!("../docs/sound.md")]
#[doc = include_str!("../docs/text-and-menus.md")]
#[doc = include_str!("../docs/tutorial.md")]
struct Manual;
