//! The system's allocator, with a limit and a counter.
//!
//! Counting bytes here gives the same memory limit on every platform, and protects a laptop under
//! plain `cargo test` too.
#![allow(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static LIMIT: AtomicUsize = AtomicUsize::new(1 << 30);
static IN_USE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

/// Runs `work`, and returns how many times it allocated, with its result.
pub fn count_allocations<T>(work: impl FnOnce() -> T) -> (u64, T) {
    let before = ALLOCATIONS.get();
    let result = work();
    (ALLOCATIONS.get() - before, result)
}

pub(super) fn set_limit(bytes: usize) {
    LIMIT.store(bytes, Relaxed);
}

/// Gives the rest of this case `factor` times as much memory.
pub(crate) fn multiply_memory_limit(factor: usize) {
    LIMIT.store(LIMIT.load(Relaxed).saturating_mul(factor), Relaxed);
}

struct Limited;

#[global_allocator]
static ALLOCATOR: Limited = Limited;

// SAFETY: every block comes from `System` and goes back to it with the same layout.
unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        if IN_USE.fetch_add(layout.size(), Relaxed).saturating_add(layout.size())
            > LIMIT.load(Relaxed)
        {
            IN_USE.fetch_sub(layout.size(), Relaxed);
            return std::ptr::null_mut();
        }
        // SAFETY: our caller keeps the same contract that `System` asks of us.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: `alloc` got this block from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}
