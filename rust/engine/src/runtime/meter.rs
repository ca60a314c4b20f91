//! Counting the solver's nodes against its budget.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Budget, Instant};

/// Nodes between clock checks: some tens of microseconds at most.
const STRIDE: u64 = 32;

/// The budget has run out.
#[derive(Clone, Copy, Debug)]
pub struct Spent;

/// What a thread's meter has counted.
#[derive(Clone, Copy)]
pub struct Usage {
    nodes: u64,
    bytes: usize,
    deadline: Option<Instant>,
}

pub struct Meter<'a> {
    budget: Budget<'a>,
    nodes: u64,
    next_check: u64,
    bytes: usize,
    /// The number of the thread, and whether another thread has already found the answer.
    thread: Option<(usize, &'a AtomicBool)>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, nodes: 0, next_check: 0, bytes: 0, thread: None }
    }

    /// A meter for one thread, with the remaining work as its budget, capped at `most`.
    pub fn for_thread<'b>(
        &'b self,
        thread: usize,
        is_answered: &'b AtomicBool,
        most: u64,
    ) -> Meter<'b> {
        let left = self.budget.work.map_or(most, |work| work.saturating_sub(self.nodes).min(most));
        let budget = Budget { work: Some(left), ..self.budget };
        Meter { thread: Some((thread, is_answered)), ..Meter::new(budget) }
    }

    pub fn usage(&self) -> Usage {
        Usage { nodes: self.nodes, bytes: self.bytes, deadline: self.budget.deadline }
    }

    /// Adds the usage of parallel threads: the sum of their memory, and the nodes of the busiest.
    pub fn add(&mut self, threads: &[Usage]) {
        self.nodes += threads.iter().map(|usage| usage.nodes).max().unwrap_or(0);
        for usage in threads {
            self.bytes += usage.bytes;
            if usage.deadline < self.budget.deadline {
                self.budget.deadline = usage.deadline;
            }
        }
    }

    /// The thread's number, which is 0 in a single-threaded search.
    #[inline(always)]
    pub fn thread(&self) -> usize {
        self.thread.map_or(0, |(thread, _)| thread)
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Replaces what is left of the budget of work.
    pub fn allow(&mut self, nodes: u64) {
        (self.budget.work, self.next_check) = (Some(self.nodes + nodes), 0);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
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
        if self.budget.is_spent(self.nodes)
            || self.thread.is_some_and(|(_, done)| done.load(Relaxed))
        {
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
        self.bytes += size_of_val(&values[..]);
        let to_free = began.elapsed() * 2 / 3;
        self.budget.deadline = self.budget.deadline.map(|deadline| deadline - to_free);
        Some(values)
    }
}
