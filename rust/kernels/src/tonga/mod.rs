//! Random games of Tonga.

mod boards;
mod islands;
mod moves;
mod playouts;
mod scoring;
mod twins;

use rules::random::Coins;
use rules::tonga::{Tonga, TongaState};
use rules::{Action, Game, Outcome, State};

pub use playouts::Playouts;
pub use twins::prepare;

use self::boards::{Boards, Grid};
use self::islands::Sizes;
use self::scoring::Verdicts;
use self::twins::Pairs;
use super::{Block, Kernel, RandomGames, plain};
use crate::simd::InstructionSet;
use crate::simd::draw::BlockCoins;
use crate::simd::kernel::on_circuits;
use crate::simd::number::Number;
use crate::start::{Shares, Start};

/// Where the results of a block go.
enum Output<'a> {
    Block(&'a mut Block),
    Playouts(&'a mut Playouts),
    /// No move is made, and the starts are judged as they stand.
    Verdicts(&'a mut Block),
    /// No move is made. Each start gets a row for each colour, of this many island sizes.
    Sizes(&'a mut [u8], usize),
}

/// The side of the grid that holds a board. The circuits are compiled for 7, 9 and 11, so that the
/// loops along a row are unrolled.
fn grid_side(size: usize) -> usize {
    size.max(7) | 1
}

/// Plays one block.
fn play(
    kernel: Kernel,
    starts: Shares<TongaState>,
    twins: Option<&Pairs>,
    seed: u64,
    mut out: Output,
) {
    let (game, first) = (starts.states[0].game(), starts.first);
    macro_rules! on_grid {
        ($side:expr) => {
            on_circuits!(kernel, simd => {
                let mut boards = Boards::<_, $side>::new(simd, starts);
                let mut lengths = Number::zero(simd);
                let coins = BlockCoins::new(simd, seed, first);
                match (&mut out, twins) {
                    (Output::Verdicts(_) | Output::Sizes(..), _) => {}
                    (_, Some(pairs)) => boards.fill(pairs, coins),
                    (out, None) => {
                        let actions =
                            if let Output::Block(block) = out { block.actions.as_mut() } else { None };
                        lengths = simd.vectorize(
                            #[inline(always)]
                            || boards.play_out(game.diagonal(), coins, actions),
                        );
                    }
                }
                let mut sizes = [Sizes::none(Number::zero(simd)), Sizes::none(Number::zero(simd))];
                simd.vectorize(#[inline(always)] || boards.measure_islands(&mut sizes));
                if let Output::Sizes(rows, count) = out {
                    return Sizes::write(&mut sizes, rows, count);
                }
                let verdicts = Verdicts::new(game, &mut sizes);
                match out {
                    Output::Block(block) | Output::Verdicts(block) => verdicts.write(&lengths, block),
                    Output::Playouts(out) => out.copy(&boards, &verdicts, first as usize / 64),
                    Output::Sizes(..) => {}
                }
            })
        };
    }
    match grid_side(game.size()) {
        7 => on_grid!(7),
        9 => on_grid!(9),
        _ => on_grid!(11),
    }
}

impl Kernel {
    /// Each state's `judge()`.
    pub fn judge(self, states: &[TongaState]) -> Vec<Outcome> {
        let (mut block, mut outcomes) = (Block::default(), Vec::with_capacity(states.len()));
        for states in states.chunks(self.lanes()) {
            play(
                self,
                Shares { states, repeats: 1, first: 0 },
                None,
                0,
                Output::Verdicts(&mut block),
            );
            outcomes.extend_from_slice(&block.outcomes[..states.len()]);
        }
        outcomes
    }

    /// Fills a row of `count` for each state and colour: its islands' sizes, largest first, then zeros.
    pub fn island_sizes(self, states: &[TongaState], count: usize, rows: &mut [u8]) {
        let lanes = self.lanes();
        for (states, rows) in states.chunks(lanes).zip(rows.chunks_mut(lanes * 2 * count)) {
            let starts = Shares { states, repeats: 1, first: 0 };
            play(self, starts, None, 0, Output::Sizes(rows, count));
        }
    }
}

impl RandomGames for Tonga {
    fn draw(state: &TongaState, coins: &mut Coins) -> Action {
        plain::draw_tonga(state, coins)
    }

    fn play_block(kernel: Kernel, start: &Start<Self>, seed: u64, first: u64, block: &mut Block) {
        let (states, repeats) = match start {
            Start::Fresh(game) => (&[TongaState::start(*game)][..], 1),
            Start::From { states, repeats } => (&states[..], *repeats),
        };
        play(kernel, Shares { states, repeats, first }, None, seed, Output::Block(block));
    }
}
