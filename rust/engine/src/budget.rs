//! What a search may spend.

use std::time::Instant;

use crate::control::Control;

#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    pub control: &'a Control,
    pub deadline: Option<Instant>,
    /// Units of work, each about one position visited. Unlike a deadline, this stops a search at
    /// the same point in every run.
    pub nodes: Option<u64>,
    /// In bytes.
    pub memory: usize,
}
