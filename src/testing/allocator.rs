//! Counting allocations.

#![allow(
    clippy::missing_const_for_thread_local,
    reason = "on Android it fires on one that is const"
)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static BYTES: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static HERE: Cell<u64> = const { Cell::new(0) };
}

/// The system's allocator, counting. [`Harness::allocations`](super::Harness::allocations) needs
/// a test program to install it:
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: tickreel::testing::CountingAllocator = tickreel::testing::CountingAllocator;
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

impl CountingAllocator {
    pub(super) fn here() -> u64 {
        HERE.get()
    }

    /// The bytes now allocated, on all threads.
    pub fn live_bytes() -> usize {
        Self::assert_installed();
        BYTES.load(Relaxed)
    }

    pub(super) fn assert_installed() {
        // Nothing reaches a test without having allocated.
        assert!(
            BYTES.load(Relaxed) > 0,
            "to count allocations, make `CountingAllocator` the #[global_allocator]"
        );
    }

    fn count(bytes: usize) {
        BYTES.fetch_add(bytes, Relaxed);
        HERE.set(HERE.get() + 1);
    }
}

// SAFETY: every call goes to `System` unchanged, and counting neither allocates nor unwinds: the
// thread-local has a constant initialiser and no destructor.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        Self::count(layout.size());
        // SAFETY: our caller keeps this method's contract, which is `System`'s too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        Self::count(layout.size());
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        Self::count(size);
        BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as in `alloc`; `block` came from `System`, as all of ours do.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}
