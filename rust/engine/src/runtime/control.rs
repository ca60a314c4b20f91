//! Watching long work from another thread, and stopping it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Shared between long work and the thread that watches it.
#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    done: AtomicU64,
}

impl Control {
    /// Asks the work to return soon. What it then returns is incomplete.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Counts finished units of work, for a progress bar.
    pub fn advance(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }
}
