//! Random games of Tonga.

mod islands;
mod moves;
mod playouts;
mod scoring;
mod twins;

use rules::random::Coins;
use rules::tonga::{Tonga, TongaState};
use rules::{Action, Cells, Game, State};

pub use playouts::Playouts;
pub use twins::prepare;

use self::islands::Sizes;
use self::scoring::Verdicts;
use self::twins::Pairs;
use super::{Block, Kernel, RandomGames, plain};
use crate::simd::InstructionSet;
use crate::simd::draw::BlockCoins;
use crate::simd::kernel::on_circuits;
use crate::simd::lanes::Lanes;
use crate::simd::number::Number;
use crate::start::{Shares, Start};

/// A bit for each cell. Only the top left `size` rows and columns are ever set.
type Grid<S, const N: usize> = [[Lanes<S>; N]; N];

/// A block of games on a grid of side `N`, which is at least the board's.
struct Boards<S: InstructionSet, const N: usize> {
    size: usize,
    empty: Grid<S, N>,
    white: Grid<S, N>,
}

impl<S: InstructionSet, const N: usize> Boards<S, N> {
    #[inline(always)]
    fn new(simd: S, starts: Shares<TongaState>) -> Self {
        let (size, blank) = (starts.states[0].game().size(), [[Lanes::none(simd); N]; N]);
        let mut boards = Self { size, empty: blank, white: blank };
        for (state, lanes) in starts.runs(Lanes::<S>::COUNT) {
            let games = Lanes::between(simd, lanes);
            mark(&mut boards.empty, state.empty(), size, games);
            mark(&mut boards.white, state.stones(0), size, games);
        }
        boards
    }

    /// Plays every game to its end, and returns how many moves it took; for twins, 0.
    #[inline(always)]
    fn finish(&mut self, game: Tonga, twins: Option<&Pairs>, coins: BlockCoins<S>) -> Number<S, 6> {
        let simd = coins.simd();
        if let Some(pairs) = twins {
            self.fill(pairs, coins);
            return Number::zero(simd);
        }
        simd.vectorize(
            #[inline(always)]
            || self.play_out(game.diagonal(), coins),
        )
    }

    #[inline(always)]
    fn judge(&self, game: Tonga) -> Verdicts<S> {
        let simd = self.empty[0][0].simd();
        simd.vectorize(
            #[inline(always)]
            || {
                let zero = Number::zero(simd);
                let mut sizes = [Sizes::none(zero), Sizes::none(zero)];
                self.measure_islands(&mut sizes);
                Verdicts::new(game, &mut sizes)
            },
        )
    }
}

/// Sets `cells` in `games`.
#[inline(always)]
fn mark<S: InstructionSet, const N: usize>(
    grid: &mut Grid<S, N>,
    Cells(mut cells): Cells,
    size: usize,
    games: Lanes<S>,
) {
    for row in &mut grid[..size] {
        let mut columns = cells as u32 & ((1 << size) - 1);
        while columns != 0 {
            row[columns.trailing_zeros() as usize] |= games;
            columns &= columns - 1;
        }
        cells >>= size;
    }
}

/// Where the results of a block go.
enum Output<'a> {
    Block(&'a mut Block),
    Playouts(&'a mut Playouts),
}

/// The side of the grid that holds a board. The circuits are compiled for 7, 9 and 11, so that the
/// loops along a row are unrolled.
fn grid_side(size: usize) -> usize {
    size.max(7) | 1
}

/// Plays one block.
fn play(kernel: Kernel, starts: Shares<TongaState>, twins: Option<&Pairs>, seed: u64, out: Output) {
    let (game, first) = (starts.states[0].game(), starts.first);
    macro_rules! on_grid {
        ($side:expr) => {
            on_circuits!(kernel, simd => {
                let mut boards = Boards::<_, $side>::new(simd, starts);
                let lengths = boards.finish(game, twins, BlockCoins::new(simd, seed, first));
                let verdicts = boards.judge(game);
                match out {
                    Output::Block(block) => verdicts.write(&lengths, block),
                    Output::Playouts(out) => out.copy(&boards, &verdicts, first as usize / 64),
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
