//! What a search needs from its host in WebAssembly: a clock, and pauses in which the host can terminate it.

#![expect(unsafe_code, reason = "it declares imports")]

use std::cell::Cell;
use std::ops::{Add, Sub};
use std::time::Duration;

/// Calls of [`pause_if_due`] between clock checks, each of which calls JavaScript.
const STRIDE: u32 = 32;
const BETWEEN_PAUSES: Duration = Duration::from_millis(10);

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn pause();
}

/// Lets the host's event loop run now and then. Chromium terminates a worker promptly only in
/// its event loop, and otherwise lets it run for two more seconds.
pub fn pause_if_due() {
    thread_local! {
        static CALLS: Cell<u32> = const { Cell::new(0) };
        static LAST: Cell<Instant> = const { Cell::new(Instant(0.0)) };
    }
    CALLS.set((CALLS.get() + 1) % STRIDE);
    if CALLS.get() == 0 && LAST.get().elapsed() >= BETWEEN_PAUSES {
        pause();
        LAST.set(Instant::now());
    }
}

/// In seconds. The standard library's `Instant` has no clock on this target.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Instant(f64);

impl Instant {
    pub fn now() -> Self {
        Self(milliseconds() / 1000.0)
    }

    pub fn saturating_duration_since(self, earlier: Self) -> Duration {
        Duration::from_secs_f64((self.0 - earlier.0).max(0.0))
    }

    pub fn elapsed(self) -> Duration {
        Self::now().saturating_duration_since(self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time.as_secs_f64())
    }
}

impl Sub<Duration> for Instant {
    type Output = Self;

    fn sub(self, time: Duration) -> Self {
        Self(self.0 - time.as_secs_f64())
    }
}
