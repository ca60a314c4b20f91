//! Counting the solver's nodes against its budget.

use std::time::Instant;

use super::Budget;

/// Nodes between two looks at the clock: some tens of microseconds at most.
const STRIDE: u64 = 32;

/// The budget has run out.
#[derive(Clone, Copy, Debug)]
pub struct Spent;

pub struct Meter<'a> {
    budget: Budget<'a>,
    nodes: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, nodes: 0, next_check: 0 }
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
        if self.budget.is_spent(self.nodes) {
            return Err(Spent);
        }
        self.next_check = self.budget.work.unwrap_or(u64::MAX).min(self.nodes + STRIDE);
        Ok(())
    }

    /// `len` copies of `value`, unless the system refuses the memory.
    ///
    /// Freeing memory takes at most two thirds as long as filling it did. The deadline is brought
    /// forward by that much, so that it still holds once the memory is freed.
    pub fn allocate<T: Clone>(&mut self, len: usize, value: T) -> Option<Vec<T>> {
        let began = Instant::now();
        let mut values = Vec::new();
        values.try_reserve_exact(len).ok()?;
        values.resize(len, value);
        let to_free = began.elapsed() * 2 / 3;
        self.budget.deadline = self.budget.deadline.map(|deadline| deadline - to_free);
        Some(values)
    }
}
