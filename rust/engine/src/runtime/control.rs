//! Watching long work from another thread, and stopping it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rules::Action;

/// Shared between long work and the thread that watches it.
#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    cancelled: AtomicBool,
    done: AtomicU64,
    /// The best action so far plus 1, or 0 if there is none.
    suggestion: AtomicU64,
    parent: Option<Arc<Control>>,
}

impl Control {
    /// A control that is also stopped or cancelled whenever its parent is.
    pub fn under(parent: Option<Arc<Self>>) -> Self {
        Self { parent, ..Self::default() }
    }

    /// Asks the work to return soon, with what it has so far.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Stops the work, whose result is no longer wanted.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
        self.stop();
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        #[cfg(target_family = "wasm")]
        super::wasm::pause_if_due();
        self.with_ancestors().any(|control| control.stopped.load(Relaxed))
    }

    pub fn is_cancelled(&self) -> bool {
        self.with_ancestors().any(|control| control.cancelled.load(Relaxed))
    }

    /// Counts finished units of work, for a progress bar.
    pub fn advance(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Publishes the best move so far, on this control and its parent.
    pub fn suggest(&self, action: Action) {
        for control in self.with_ancestors().take(2) {
            control.suggestion.store(u64::from(action) + 1, Relaxed);
        }
    }

    pub fn suggestion(&self) -> Option<Action> {
        self.suggestion.load(Relaxed).checked_sub(1).map(|action| action as Action)
    }

    #[inline]
    fn with_ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |control| control.parent.as_deref())
    }
}
