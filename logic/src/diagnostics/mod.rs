//! Finding out how a game is running, and adapting to it. F3 shows an overlay.
//!
//! Measurements reach the game through its journal, so one that acts on them still resimulates.
//!
//! ```
//! # use tickreel_logic::diagnostics::*;
//! # let config = tickreel_logic::Config::new();
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let mut quality = Governor::new(3, 2);
//!
//! // In each tick. The level falls if frames are slow for long.
//! quality.tick(cx.statistics());
//! let sparks = [50, 200, 1000][quality.level() as usize];
//! assert_eq!(sparks, 1000);
//! ```

mod benchmark;
mod governor;
mod notebook;
mod overlay;
mod profiler;
mod triangles;

pub use benchmark::Benchmark;
pub use governor::Governor;
pub(crate) use notebook::Notebook;
pub(crate) use overlay::{Overlay, Usage};
pub(crate) use profiler::Profiler;
pub use profiler::Scope;
pub use tickreel_protocol::event::Statistics;

#[cfg(test)]
fn frames_of(seconds: f32) -> Statistics {
    let mut statistics = Statistics::default();
    statistics.frames = 1;
    statistics.frame_time = seconds;
    statistics.longest_frame = seconds;
    statistics
}
pub(crate) use triangles::count_triangles;
