//! Testing a game under `cargo test`, with no window or GPU.
//!
//! A [`Harness`] steps a game on the calling thread and draws every tick on the strict recording
//! GL. Anything wrong is a panic: an error from the game, a failed check, a refused
//! draw, a GL misuse.
//!
//! ```
//! use tickreel::{prelude::*, testing::Harness};
//!
//! struct Counter(u32);
//!
//! impl Game for Counter {
//!     fn new(_: &mut Context) -> Result<Self> {
//!         Ok(Self(0))
//!     }
//!     fn tick(&mut self, cx: &mut Context) -> Result<()> {
//!         self.0 += u32::from(cx.input().key(Key::Space).pressed());
//!         Ok(())
//!     }
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.canvas().debug_text(self.0, DebugText::new(16.0), Vec2::ZERO);
//!     }
//! }
//!
//! let mut game = Harness::<Counter>::new();
//! game.press(Key::Space).step(10).lose_context().step(1);
//! assert_eq!(game.state().0, 1);
//! assert_eq!(game.draw_calls(), 1);
//! ```

mod allocator;
mod gl_log;
mod golden;
mod harness;
mod http;
mod reels;
mod replies;
mod setup;
mod verify;

pub use allocator::CountingAllocator;
pub use golden::{assert_golden, picture_difference};
pub use harness::Harness;
pub use http::HttpRequest;
pub use setup::Setup;
pub use tickreel_protocol::audio::{AudioCommand, Source as AudioSource};
pub use tickreel_protocol::event::Event;
pub use tickreel_protocol::frame::{Command, MeshPlace, PointLight, SpriteLook, SpritePlace};
pub use tickreel_protocol::wire::Items;
pub use tickreel_protocol::{Request, Stage, WindowRequest};
pub use tickreel_reel::{Difference, Stream};
pub use tickreel_server::painter::Backend;
