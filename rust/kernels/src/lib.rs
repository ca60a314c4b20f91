//! Uniformly random games, hundreds at a time.
//!
//! The kernels are bit-sliced. One vector holds one bit of each of 128, 256 or 512 games, such as
//! "e5 is empty", and a move is a circuit of logic instructions that all games pass through
//! together. The circuits are written once, and compiled for each instruction set.
//!
//! A *lane* is one game's bit in a vector, and a *block* is the games of one vector:
//!
//! ```text
//!                  lane 0  1  2  3 ... 255
//! "e5 is empty"  |      1  0  0  1 ...   1
//! "e5 is white"  |      0  1  0  0 ...   0
//! ```
//!
//! The crate exports no generic function that holds a circuit, so other crates never compile one.
//!
//! [`plain`] says how a game's coin tosses become moves, using only the `rules` crate. The kernels restate that,
//! and the tests hold them to it game for game.

// A circuit reads as a formula over rows, columns and digits, which iterators would only hide.
#![allow(clippy::needless_range_loop)]

mod actions;
mod balls;
mod plain;
mod simd;
mod start;
mod tonga;

use std::ops::Range;

use actions::Actions;
use rules::random::{Coins, GROUP};
use rules::{Action, Game, Outcome};
use simd::kernel::on_circuits;

pub use plain::plain_game;
pub use simd::kernel::{Kernel, KernelError};
pub use start::Start;
pub use tonga::Playouts;

/// The games in a vector of the widest kernel.
pub const MAX_LANES: usize = 512;

/// Takes the outcomes and lengths of consecutive games.
pub type Sink<'a> = dyn FnMut(&[Outcome], &[u8]) + 'a;

/// How the games in one vector ended. A narrow kernel fills only the front.
pub struct Block {
    outcomes: [Outcome; MAX_LANES],
    lengths: [u8; MAX_LANES],
    /// Only where they are wanted.
    actions: Option<Actions>,
}

impl Default for Block {
    fn default() -> Self {
        Self { outcomes: [Outcome::default(); MAX_LANES], lengths: [0; MAX_LANES], actions: None }
    }
}

/// A game whose random games the kernels can play.
pub trait RandomGames: Game {
    /// The action that the coins pick, uniformly, in a game that is not over.
    fn draw(state: &Self::State, coins: &mut Coins) -> Action;

    /// Plays a vector of games from `first` on, the same ones as [`plain_game`].
    fn play_block(kernel: Kernel, start: &Start<Self>, seed: u64, first: u64, block: &mut Block);

    /// Appends the first states of fresh games.
    fn deal(&self, _kernel: Kernel, seed: u64, games: Range<u64>, out: &mut Vec<Self::State>) {
        out.extend(games.map(|index| self.start(&mut Coins::new(seed, index))));
    }

    /// Appends the first state of each seed's game 0.
    fn deal_each(&self, _kernel: Kernel, seeds: &[u64], out: &mut Vec<Self::State>) {
        out.extend(seeds.iter().map(|&seed| self.start(&mut Coins::new(seed, 0))));
    }
}

impl Kernel {
    /// Gives `sink` the ends of random games, in order.
    pub fn play<G: RandomGames>(
        self,
        start: &Start<G>,
        seed: u64,
        games: Range<u64>,
        sink: &mut Sink,
    ) {
        let mut block = Block::default();
        for (first, lanes) in self.blocks(games) {
            G::play_block(self, start, seed, first, &mut block);
            sink(&block.outcomes[lanes.clone()], &block.lengths[lanes]);
        }
    }

    /// Gives `put` the actions of each of these random games. It is quickest if they ascend.
    pub fn actions<G: RandomGames>(
        self,
        start: &Start<G>,
        seed: u64,
        games: impl Iterator<Item = u64>,
        mut put: impl FnMut(&[Action]),
    ) {
        let actions = Some(Actions::new(start.game().max_length()));
        let (mut block, mut held) = (Block { actions, ..Block::default() }, 0..0);
        for game in games {
            if !held.contains(&game) {
                held.start = game / GROUP * GROUP;
                held.end = held.start + self.lanes() as u64;
                G::play_block(self, start, seed, held.start, &mut block);
            }
            let (lane, actions) = ((game - held.start) as usize, block.actions.as_mut());
            put(&actions.expect("they were asked for").row(lane)[..block.lengths[lane].into()]);
        }
    }

    /// Appends the first states of fresh games: the same as [`Game::start`], but many at a time.
    pub fn starts<G: RandomGames>(
        self,
        game: G,
        seed: u64,
        games: Range<u64>,
        out: &mut Vec<G::State>,
    ) {
        game.deal(self, seed, games, out);
    }

    fn lanes(self) -> usize {
        on_circuits!(self, simd => simd::lanes::count(simd))
    }

    /// The blocks that cover `games`: each one's first game, and which of its lanes are wanted.
    fn blocks(self, games: Range<u64>) -> impl Iterator<Item = (u64, Range<usize>)> {
        let lanes = self.lanes();
        (games.start / GROUP * GROUP..games.end).step_by(lanes).map(move |first| {
            let end = (games.end - first).min(lanes as u64);
            (first, games.start.saturating_sub(first) as usize..end as usize)
        })
    }
}
