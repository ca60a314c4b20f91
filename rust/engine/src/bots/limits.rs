//! What a bot may spend on each move.

use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::control::Control;

/// The rest of a time limit is for handing the memory back, which also grows with the time.
const SEARCH_SHARE: f64 = 0.98;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub simulations: Option<u64>,
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: usize,
}

impl Limits {
    /// Starts the clock. The budget's nodes are simulations: `default` if there is no limit at all.
    pub(super) fn start<'a>(&self, control: &'a Control, default: u64) -> Budget<'a> {
        Budget {
            control,
            deadline: self.time.map(|time| Instant::now() + time.mul_f64(SEARCH_SHARE)),
            nodes: self.simulations.or(self.time.is_none().then_some(default)),
            memory: self.memory,
        }
    }
}

/// Whether a search that has run `simulations` must stop.
pub(super) fn is_spent(budget: &Budget, simulations: u64) -> bool {
    budget.nodes.is_some_and(|nodes| simulations >= nodes)
        || budget.control.is_stopped()
        || budget.deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

/// A fraction of a budget's simulations, and of the time that it has left.
pub(super) fn part_of<'a>(budget: &Budget<'a>, fraction: f64) -> Budget<'a> {
    let now = Instant::now();
    let sooner =
        |deadline: Instant| now + deadline.saturating_duration_since(now).mul_f64(fraction);
    Budget {
        deadline: budget.deadline.map(sooner),
        nodes: budget.nodes.map(|nodes| (nodes as f64 * fraction) as u64),
        ..*budget
    }
}

/// How many simulations the rest of a budget allows, at `pace` a second.
pub(super) fn simulations_within(budget: &Budget, pace: f64) -> f64 {
    let time = budget.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let by_time = time.map_or(f64::INFINITY, |time| time.as_secs_f64() * pace);
    budget.nodes.map_or(by_time, |nodes| by_time.min(nodes as f64))
}
