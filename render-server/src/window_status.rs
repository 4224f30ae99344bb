//! What the event loop knows of the window, for other threads to read without a lock.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};
use std::time::Duration;

use glam::{UVec2, uvec2};

#[derive(Debug, Default)]
pub(crate) struct Status {
    pub(crate) gauges: crate::gauges::Gauges,
    size: AtomicU64,
    millihertz: AtomicU32,
    damaged: AtomicBool,
    closing: AtomicBool,
    display_lost: AtomicBool,
    /// How many pauses the client has acted on.
    settled: AtomicU32,
}

impl Status {
    /// The size to draw at, which is zero while the window is hidden.
    pub(crate) fn size(&self) -> UVec2 {
        let packed = self.size.load(Ordering::Relaxed);
        uvec2((packed >> 32) as u32, packed as u32)
    }

    /// The time between the display's refreshes, taken as a 60th of a second if it will not say.
    pub(crate) fn refresh(&self) -> Duration {
        match self.millihertz.load(Ordering::Relaxed) {
            millihertz @ 10_000.. => Duration::from_secs(1000) / millihertz,
            _ => Duration::from_secs(1) / 60,
        }
    }

    /// Whether the window has needed drawing again since this was last called.
    pub(crate) fn take_damage(&self) -> bool {
        self.damaged.swap(false, Ordering::Acquire)
    }

    pub(crate) fn damage(&self, size: UVec2) {
        self.size.store(
            u64::from(size.x) << 32 | u64::from(size.y),
            Ordering::Relaxed,
        );
        self.damaged.store(true, Ordering::Release);
    }

    pub(crate) fn set_refresh(&self, millihertz: Option<u32>) {
        self.millihertz
            .store(millihertz.unwrap_or(0), Ordering::Relaxed);
    }

    pub(crate) fn settle(&self, pauses: u32) {
        self.settled.store(pauses, Ordering::Release);
    }

    pub(crate) fn pauses_settled(&self) -> u32 {
        self.settled.load(Ordering::Acquire)
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.closing.load(Ordering::Acquire)
    }

    pub(crate) fn has_lost_display(&self) -> bool {
        self.display_lost.load(Ordering::Acquire)
    }

    pub(crate) fn lose_display(&self) {
        self.display_lost.store(true, Ordering::Release);
    }

    pub(crate) fn close(&self) {
        self.closing.store(true, Ordering::Release);
    }
}
