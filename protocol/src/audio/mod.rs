//! Sound as data: the commands a game gives, and the state that they fold into.
//!
//! Nothing here touches a device. [`AudioState`] counts in whole samples with integer arithmetic,
//! so logic, the recorder and the mixer each fold their own copy and agree exactly.

mod command;
mod ramp;
mod state;
mod voice;

pub use command::{AudioCommand, Bus, Levels, Source, StreamData, VoiceId};
pub use ramp::Ramp;
pub use state::{AudioState, BusState, MAX_VOICES};
pub use voice::Voice;

use crate::Tick;

/// Samples a second in the mix. Fades and tick boundaries are counted at this rate.
pub const MIX_RATE: u32 = 48_000;

/// The shortest fade, in samples: 5 ms, which is enough that no change clicks.
pub const MIN_FADE: u32 = MIX_RATE / 200;

/// The sample of the mix at which `tick` starts.
pub fn tick_start(tick: Tick, tick_rate: u32) -> u64 {
    (u128::from(tick.0) * u128::from(MIX_RATE) / u128::from(tick_rate.max(1))) as u64
}

/// How many samples of the mix `tick` lasts.
pub fn tick_length(tick: Tick, tick_rate: u32) -> u32 {
    let within_second = tick.0 % u64::from(tick_rate.max(1));
    (tick_start(Tick(within_second + 1), tick_rate) - tick_start(Tick(within_second), tick_rate))
        as u32
}
