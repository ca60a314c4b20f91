//! The first states of a seed's games, for work that starts games one at a time.

use crate::kernel::{Kernel, MAX_LANES, RandomGames};

/// Deals a kernel's whole block at once, and keeps it for the games that follow.
pub struct Deals<G: RandomGames> {
    kernel: Kernel,
    game: G,
    /// The block's seed and first game.
    held: Option<(u64, u64)>,
    block: Vec<G::State>,
}

impl<G: RandomGames> Deals<G> {
    pub fn new(kernel: Kernel, game: G) -> Self {
        Self { kernel, game, held: None, block: Vec::new() }
    }

    /// The state in which game `index` of a simulation with this seed begins.
    #[inline]
    pub fn get(&mut self, seed: u64, index: u64) -> G::State {
        let first = index - index % MAX_LANES as u64;
        if self.held.replace((seed, first)) != Some((seed, first)) {
            self.block.clear();
            self.kernel.starts(self.game, seed, first..first + MAX_LANES as u64, &mut self.block);
        }
        self.block[(index - first) as usize]
    }
}
