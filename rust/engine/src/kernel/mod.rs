//! Uniformly random games, hundreds at a time.
//!
//! The kernels are bit-sliced. One vector holds one bit of each of 128, 256 or 512 games, such as
//! "e5 is empty", and a move is a circuit of logic instructions that all games pass through
//! together. The circuits are written once, and compiled for each instruction set.
//!
//! [`plain`] says what a game's coins mean, using only the `rules` crate. The kernels restate that,
//! and the tests hold them to it game for game.

mod plain;
mod select;

use std::ops::Range;

use fearless_simd::Simd;
use rules::random::Coins;
use rules::{Action, Game, Outcome, State};

pub use plain::plain_game;
pub use select::{Kernel, KernelError};

use crate::simulate::Start;

/// The games in a vector of the widest kernel.
pub const MAX_LANES: usize = 512;

/// Takes the outcomes and lengths of consecutive games.
pub type Sink<'a> = dyn FnMut(&[Outcome], &[u8]) + 'a;

/// A game whose random games the kernels can play.
pub trait RandomGames: Game {
    /// The action that the coins pick, uniformly, in a game that is not over.
    fn draw(state: &Self::State, coins: &mut Coins) -> Action;

    /// Gives `sink` the same games as [`plain_game`] plays, in order.
    fn play<S: Simd>(_simd: S, start: &Start<Self>, seed: u64, games: Range<u64>, sink: &mut Sink) {
        for index in games {
            let (first, actions) = plain_game(start, seed, index);
            let last = actions.iter().fold(first, |state, &action| state.after(action));
            sink(&[last.judge()], &[actions.len() as u8]);
        }
    }
}

impl RandomGames for rules::tonga::Tonga {
    fn draw(state: &Self::State, coins: &mut Coins) -> Action {
        plain::draw_tonga(state, coins)
    }
}

impl RandomGames for rules::balls::Balls {
    fn draw(state: &Self::State, coins: &mut Coins) -> Action {
        plain::draw_balls(state, coins)
    }
}

impl Kernel {
    pub fn play<G: RandomGames>(
        self,
        start: &Start<G>,
        seed: u64,
        games: Range<u64>,
        sink: &mut Sink,
    ) {
        crate::on_kernel!(self, simd => G::play(simd, start, seed, games, sink));
    }
}
