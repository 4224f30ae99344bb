//! Counts what Tickreel's own threads allocate, which it tells by their names.
//!
//! In a window, two threads are left out, because other crates allocate on them: the main one,
//! where winit polls, and the one that looks for a sound device while there is none.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::{c_char, c_int};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub(crate) static WINDOWED: AtomicBool = AtomicBool::new(false);
pub(crate) static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

pub(crate) struct Counting;

unsafe extern "C" {
    fn pthread_self() -> usize;
    fn pthread_getname_np(thread: usize, name: *mut c_char, length: usize) -> c_int;
}

fn is_counted() -> bool {
    let mut name = [0_u8; 16];
    // SAFETY: the thread is alive, being this one, and the buffer has the length given.
    unsafe { pthread_getname_np(pthread_self(), name.as_mut_ptr().cast(), name.len()) };
    !WINDOWED.load(Relaxed) || !(name.starts_with(b"probe") || name.starts_with(b"tickreel-audio"))
}

// SAFETY: both calls go to `System` unchanged, and the default `realloc` goes through them.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(is_counted().into(), Relaxed);
        // SAFETY: our caller keeps this method's contract, which is `System`'s too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `block` came from `System`, as all of ours do.
        unsafe { System.dealloc(block, layout) }
    }
}
