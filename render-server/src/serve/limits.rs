//! The most that a served game may ask for.

pub(super) const MAX_RESOURCE_BYTES: usize = 1 << 30;
/// What each resource is counted as taking, besides its contents.
pub(super) const RESOURCE_OVERHEAD: usize = 1024;
pub(super) const MAX_NAME_BYTES: usize = 512;
pub(super) const MAX_SIDE: u32 = 8192;
pub(super) const MAX_AUDIO_COMMANDS: usize = 4096;
/// Messages a second, not counting ticks that are each drawn, which the drawing itself holds back.
pub(super) const MAX_MESSAGES: u32 = 10_000;
