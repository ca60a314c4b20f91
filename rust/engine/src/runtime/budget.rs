//! What a search may spend.

use std::time::Duration;

use super::{Control, Instant};

/// The search gets this share of a time limit. The rest is for freeing its memory.
const SEARCH_SHARE: f64 = 0.98;

/// What a bot may spend on each move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub simulations: Option<u64>,
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: usize,
}

impl Limits {
    /// Starts the clock. With no limit at all, the search gets `default` simulations.
    pub fn start<'a>(&self, control: &'a Control, default: u64) -> Budget<'a> {
        Budget {
            control,
            deadline: self.time.map(|time| Instant::now() + time.mul_f64(SEARCH_SHARE)),
            work: self.simulations.or(self.time.is_none().then_some(default)),
            memory: self.memory,
        }
    }

    /// The limits with the work and the time multiplied by `factor`.
    pub fn scaled(&self, factor: f64) -> Self {
        Self {
            simulations: self.simulations.map(|work| (work as f64 * factor).ceil() as u64),
            time: self.time.map(|time| time.mul_f64(factor)),
            ..*self
        }
    }

    /// Whether a search ends within about a hundredth of a second.
    pub fn is_brief(&self) -> bool {
        self.simulations.is_some_and(|simulations| simulations <= 500)
            || self.time.is_some_and(|time| time <= Duration::from_millis(12))
    }
}

/// The limits of a search that has begun.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    pub control: &'a Control,
    pub deadline: Option<Instant>,
    /// Simulations for a tree search, and nodes for the solver. Unlike a deadline, this stops a
    /// search at the same point in every run.
    pub work: Option<u64>,
    /// In bytes.
    pub memory: usize,
}

impl Budget<'_> {
    /// Whether a search that has done this much `work` must stop.
    pub fn is_spent(&self, work: u64) -> bool {
        self.work.is_some_and(|limit| work >= limit)
            || self.control.is_stopped()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// A fraction of the work, and of the time that is left.
    pub fn part(&self, fraction: f64) -> Self {
        Self {
            deadline: self.time_left().map(|time| Instant::now() + time.mul_f64(fraction)),
            work: self.work.map(|work| (work as f64 * fraction) as u64),
            ..*self
        }
    }

    /// How much work the rest of the budget allows, at `pace` units a second.
    pub fn work_within(&self, pace: f64) -> f64 {
        let by_time = self.time_left().map_or(f64::INFINITY, |time| time.as_secs_f64() * pace);
        self.work.map_or(by_time, |work| by_time.min(work as f64))
    }

    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
