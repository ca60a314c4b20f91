//! A block's boards, and how states get onto them.

use rules::tonga::TongaState;
use rules::{Cells, Game, State};

use crate::simd::InstructionSet;
use crate::simd::lanes::Lanes;
use crate::start::Shares;

/// A bit for each cell. Only the top left `size` rows and columns are ever set.
pub type Grid<S, const N: usize> = [[Lanes<S>; N]; N];

/// Below this many games for each state, a transposition is quicker than marking each state's cells.
const MIN_REPEATS_TO_MARK: u64 = 16;

/// A block of games on a grid of side `N`, which is at least the board's.
pub struct Boards<S: InstructionSet, const N: usize> {
    pub size: usize,
    pub empty: Grid<S, N>,
    pub white: Grid<S, N>,
    /// The games in which Black makes the first move.
    pub black_began: Lanes<S>,
}

impl<S: InstructionSet, const N: usize> Boards<S, N> {
    #[inline(always)]
    pub fn new(simd: S, starts: Shares<TongaState>) -> Self {
        let (size, none) = (starts.states[0].game().size(), Lanes::none(simd));
        let blank = [[none; N]; N];
        let mut boards = Self { size, empty: blank, white: blank, black_began: none };
        if starts.states.len() > 1 && starts.repeats < MIN_REPEATS_TO_MARK {
            let mut bits = [[[none; 64]; 2]; 2];
            transpose_states(simd, starts, &mut bits);
            let [empty, white] = bits.each_ref().map(|halves| halves.as_flattened());
            for row in 0..size {
                boards.empty[row][..size].copy_from_slice(&empty[row * size..][..size]);
                boards.white[row][..size].copy_from_slice(&white[row * size..][..size]);
            }
            boards.black_began = white[MOVER_BIT];
            return boards;
        }
        for (state, lanes) in starts.runs(Lanes::<S>::COUNT) {
            let games = Lanes::between(simd, lanes);
            mark(&mut boards.empty, state.empty(), size, games);
            mark(&mut boards.white, state.stones(0), size, games);
            boards.black_began |= games & Lanes::all(simd, state.to_move() == 1);
        }
        boards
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

/// No board has this cell, so it carries the seat to move beside the white stones.
const MOVER_BIT: usize = 127;

/// Fills in each bit of the empty cells and of the white stones, for all games.
#[inline(never)]
fn transpose_states<S: InstructionSet>(
    simd: S,
    starts: Shares<TongaState>,
    bits: &mut [[[Lanes<S>; 64]; 2]; 2],
) {
    let squares = bits.as_flattened_mut();
    for (state, lanes) in starts.runs(Lanes::<S>::COUNT) {
        let white = Cells(state.stones(0).0 | (state.to_move() as u128) << MOVER_BIT);
        let words = [state.empty().halves(), white.halves()];
        for lane in lanes {
            for (square, &word) in squares.iter_mut().zip(words.as_flattened()) {
                square[lane % 64].words_mut()[lane / 64 % S::WORDS] = word;
            }
        }
    }
    simd.vectorize(
        #[inline(always)]
        || {
            // A square of bits is transposed by swapping ever smaller blocks across its diagonal.
            for step in [32, 16, 8, 4, 2, 1] {
                let mask = Lanes::each_word(simd, u64::MAX / ((1 << step) + 1));
                for block in squares.as_flattened_mut().chunks_exact_mut(2 * step) {
                    let (upper, lower) = block.split_at_mut(step);
                    for (upper, lower) in upper.iter_mut().zip(lower) {
                        let moved = (*upper >> step as u32 ^ *lower) & mask;
                        *lower ^= moved;
                        *upper ^= moved << step as u32;
                    }
                }
            }
        },
    );
}
