//! Cutscenes: camera tracks and timelines, both counted in ticks at 60 a second.
//!
//! ```
//! # use tickreel_kit3d::cutscene::*;
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/village"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let timeline: Timeline = cx.read("flight.tl")?;
//! assert!(timeline.at(300).is_some() && timeline.at(600).is_none());
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

mod keys;
mod timeline;
mod track;

pub use timeline::{Moment, Timeline};
pub use track::Track;

/// The ticks in a second of a track or timeline.
pub const TICK_RATE: u32 = 60;

/// The length of the longest track or timeline: an hour.
pub const MAX_TICKS: u32 = 216_000;

/// Reads a time in seconds, and gives it in ticks too.
fn read_time(
    line: &mut crate::lines::Line<'_>,
) -> Result<(f64, u32), tickreel_logic::asset::AssetError> {
    // A time such as 0.025 is half a tick only in double precision.
    let seconds: f64 = line
        .peek()
        .and_then(|word| word.parse().ok())
        .unwrap_or_default();
    line.float("the time")?;
    match (seconds * f64::from(TICK_RATE)).round() {
        ticks if seconds >= 0.0 && ticks <= MAX_TICKS.into() => Ok((seconds, ticks as u32)),
        _ => Err(line.error(format_args!(
            "the time must be from 0 to {} seconds",
            MAX_TICKS / TICK_RATE
        ))),
    }
}
