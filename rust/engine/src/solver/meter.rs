//! Counting a search's work against its budget.

use std::time::{Duration, Instant};

use crate::budget::Budget;

/// Nodes between two looks at the clock: some tens of microseconds at most.
const STRIDE: u64 = 32;

/// The budget has run out.
#[derive(Clone, Copy, Debug)]
pub struct Spent;

pub struct Meter<'a> {
    budget: Budget<'a>,
    nodes: u64,
    next_check: u64,
    /// Time kept back from the deadline.
    reserve: Duration,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, nodes: 0, next_check: 0, reserve: Duration::ZERO }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count(&mut self, nodes: u32) -> Result<(), Spent> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += u64::from(nodes);
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Spent> {
        let Budget { control, deadline, nodes, .. } = self.budget;
        let limit = nodes.unwrap_or(u64::MAX);
        let late = deadline.is_some_and(|deadline| Instant::now() + self.reserve >= deadline);
        if late || self.nodes >= limit || control.is_stopped() {
            return Err(Spent);
        }
        self.next_check = limit.min(self.nodes + STRIDE);
        Ok(())
    }

    /// `len` copies of `value`, unless the system refuses the memory.
    ///
    /// Giving pages back takes under two thirds as long as touching them first did. The search
    /// stops that much earlier, so that its deadline holds with the memory freed.
    pub fn allocate<T: Clone>(&mut self, len: usize, value: T) -> Option<Vec<T>> {
        let began = Instant::now();
        let mut values = Vec::new();
        values.try_reserve_exact(len).ok()?;
        values.resize(len, value);
        self.reserve += began.elapsed() * 2 / 3;
        Some(values)
    }
}
