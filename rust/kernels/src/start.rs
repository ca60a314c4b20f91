//! Where simulated games begin.

use rules::random::Coins;
use rules::{Game, State};

#[derive(Clone, Copy, Debug)]
pub enum Start<G: Game> {
    /// Each game gets its own first state.
    Fresh(G),
    From(G::State),
}

impl<G: Game> Start<G> {
    pub fn game(&self) -> G {
        match self {
            Self::Fresh(game) => *game,
            Self::From(state) => state.game(),
        }
    }

    pub fn state(&self, coins: &mut Coins) -> G::State {
        match self {
            Self::Fresh(game) => game.start(coins),
            Self::From(state) => *state,
        }
    }
}
