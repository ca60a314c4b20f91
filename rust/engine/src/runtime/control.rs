//! Watching long work from another thread, and stopping it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rules::Action;

/// Shared between long work and the thread that watches it.
#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    done: AtomicU64,
    /// One more than the best action so far.
    suggestion: AtomicU64,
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

    /// Makes the best move so far known.
    pub fn suggest(&self, action: Action) {
        self.suggestion.store(u64::from(action) + 1, Relaxed);
    }

    pub fn suggestion(&self) -> Option<Action> {
        self.suggestion.load(Relaxed).checked_sub(1).map(|action| action as Action)
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }
}
