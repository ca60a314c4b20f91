//! Where simulated games begin.

use std::sync::Arc;

use rules::random::Coins;
use rules::{Game, State};

#[derive(Clone, Debug)]
pub enum Start<G: Game> {
    /// Each game gets its own first state.
    Fresh(G),
    /// `repeats` games begin in each of the states in turn, and then the cycle repeats.
    From { states: Arc<Vec<G::State>>, repeats: u64 },
}

impl<G: Game> Start<G> {
    pub fn at(state: G::State) -> Self {
        Self::From { states: Arc::new(vec![state]), repeats: 1 }
    }

    pub fn game(&self) -> G {
        match self {
            Self::Fresh(game) => *game,
            Self::From { states, .. } => states[0].game(),
        }
    }

    /// Where game `index` begins, given its coins.
    pub fn state(&self, index: u64, coins: &mut Coins) -> G::State {
        match self {
            Self::Fresh(game) => game.start(coins),
            // Sending a start to another process drops its last action, so a local run drops it too.
            Self::From { states, repeats } => {
                states[(index / repeats) as usize % states.len()].without_history()
            }
        }
    }
}

/// The states in which the games of one block begin.
#[derive(Clone, Copy)]
pub struct Shares<'a, S> {
    pub states: &'a [S],
    pub repeats: u64,
    /// The block's first game.
    pub first: u64,
}

impl<S> Shares<'_, S> {
    /// Each state with the lanes that begin in it, out of `lanes`.
    #[inline(always)]
    pub fn runs(&self, lanes: usize) -> impl Iterator<Item = (&S, std::ops::Range<usize>)> {
        let repeats = if self.states.len() == 1 { u64::MAX } else { self.repeats };
        let (mut place, mut lane) = ((self.first / repeats) as usize % self.states.len(), 0);
        let mut left = repeats - self.first % repeats;
        std::iter::from_fn(move || {
            let (state, run) =
                (&self.states[place], lane..lane + left.min((lanes - lane) as u64) as usize);
            (lane, left) = (run.end, repeats);
            place = if place + 1 == self.states.len() { 0 } else { place + 1 };
            (!run.is_empty()).then_some((state, run))
        })
    }
}
