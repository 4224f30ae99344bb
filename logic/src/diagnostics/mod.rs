//! Finding out how a game is running, and adapting to it. F3 shows an overlay.
//!
//! Measurements reach the game through its journal, so one that acts on them still resimulates.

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
