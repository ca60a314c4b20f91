//! A state without its rules, as a row of bytes. The rules decide the row's length.
//!
//! - Tonga: the cells, 2 bits each.
//! - Balls: mover, turn, phase; each seat's count of each colour; then the cells, 4 bits each.
//!
//! A cell is 0 if it is empty, or else its colour plus 1. Cells fill a byte from its low bits, and
//! spare bits are 0. A state has only this one row. Users store these rows, so they never change.

use crate::balls::board::{Bitboard, Board, Planes};
use crate::balls::{Balls, BallsState, MAX_COLORS, Phase};
use crate::error::InvalidPosition;
use crate::tonga::{Tonga, TongaState};
use crate::{Cells, Game, MAX_PLAYERS, State, with_board};

/// A game whose states have a packed form.
///
/// ```
/// use tonga_balls_rules::packed::Packing;
/// use tonga_balls_rules::tonga::{Scoring, Ties, Tonga, TongaState};
/// use tonga_balls_rules::State;
///
/// let game = Tonga::new(3, true, 3, Scoring::Sum, Ties::NextIsland)?;
/// let start = TongaState::start(game);
/// let state = start.play(start.action_of("a3,b3".parse()?)?)?;
/// let mut row = vec![0; game.packed_len()];
/// game.pack(&state, &mut row);
/// assert_eq!(row, [0b10_01, 0, 0]);
/// assert_eq!(game.unpack(&row)?, state);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Packing: Game {
    fn packed_len(&self) -> usize;

    /// Fills a row of [`Self::packed_len`] bytes with a state of these rules.
    fn pack(&self, state: &Self::State, row: &mut [u8]);

    /// The state in a row of [`Self::packed_len`] bytes.
    fn unpack(&self, row: &[u8]) -> Result<Self::State, InvalidPosition>;
}

impl Packing for Tonga {
    #[inline]
    fn packed_len(&self) -> usize {
        self.num_cells().div_ceil(4)
    }

    fn pack(&self, state: &TongaState, row: &mut [u8]) {
        write_cells([state.stones(0).0, state.stones(1).0], row);
    }

    fn unpack(&self, row: &[u8]) -> Result<TongaState, InvalidPosition> {
        let [white, black] = read_cells(row).map(Cells);
        if !((white & black) | ((white | black) & !self.geometry().all)).is_empty() {
            return Err(InvalidPosition::Bytes);
        }
        self.with_stones([white, black])
    }
}

impl Packing for Balls {
    #[inline]
    fn packed_len(&self) -> usize {
        3 + self.players() * self.colors() + self.num_cells().div_ceil(2)
    }

    fn pack(&self, state: &BallsState, row: &mut [u8]) {
        row[..3].copy_from_slice(&[state.to_move() as u8, state.turn() as u8, state.phase() as u8]);
        // A tray is written with all eight colours, and what follows overwrites the spare ones.
        for (seat, tray) in state.trays()[..self.players()].iter().enumerate() {
            row[3 + seat * self.colors()..][..MAX_COLORS].copy_from_slice(tray);
        }
        let cells = &mut row[3 + self.players() * self.colors()..];
        with_board!(self.size(), state.planes(), |board| write_board(board, cells));
    }

    fn unpack(&self, row: &[u8]) -> Result<BallsState, InvalidPosition> {
        let (to_move, turn) = (usize::from(row[0]), usize::from(row[1]));
        let phase = *Phase::ALL.get(usize::from(row[2])).ok_or(InvalidPosition::Bytes)?;
        let (mut trays, colors) = ([[0; MAX_COLORS]; MAX_PLAYERS], self.colors());
        for (seat, tray) in trays[..self.players()].iter_mut().enumerate() {
            *tray = (word_at(&row[3 + seat * colors..]) & !0 >> (64 - 8 * colors)).to_le_bytes();
        }
        let cells = &row[3 + self.players() * colors..];
        let planes = match self.size() {
            5 => read_board::<u64, 5>(cells, colors),
            7 => read_board::<u64, 7>(cells, colors),
            _ => read_board::<u128, 9>(cells, colors),
        };
        self.at_turn(planes.ok_or(InvalidPosition::Bytes)?, turn, trays)?.in_phase(phase, to_move)
    }
}

#[inline(always)]
fn write_board<W: Bitboard, const N: usize>(board: Board<W, N>, bytes: &mut [u8]) {
    let [balls, low, middle, high] = board.without_spare_column().widen();
    // The binary digits of each colour plus 1.
    let digits = [balls ^ low, middle ^ low, high ^ (low & middle), low & middle & high];
    write_cells(digits, &mut bytes[..(N * N).div_ceil(2)]);
}

/// `None` if a cell is off the board, or a colour not in the game.
#[inline(always)]
fn read_board<W: Bitboard, const N: usize>(bytes: &[u8], colors: usize) -> Option<Planes<u128>> {
    let [ones, twos, fours, eights] = read_cells(&bytes[..(N * N).div_ceil(2)]);
    let balls = ones | twos | fours | eights;
    let (low, middle) = (balls ^ ones, balls ^ ones ^ twos);
    let dense = Board::<W, N>::narrow([balls, low, middle, fours ^ (low & middle)]);
    let unknown = (colors..MAX_COLORS).any(|color| dense.of_color(color) != W::EMPTY);
    let are_known = !unknown && eights & (ones | twos | fours) == 0;
    (are_known && balls >> (N * N) == 0).then(|| dense.with_spare_column().widen())
}

/// Exchanges the bits whose indices differ only by swapping binary digits `high` and `low`.
///
/// Doing so for each digit from the highest down, with the one `k` below it, rotates all indices by
/// `k` digits. That interleaves a word's 2ᵏ parts: a perfect shuffle.
#[inline(always)]
fn delta_swap(word: u64, high: u32, low: u32) -> u64 {
    let without = |digit: u32| u64::MAX / ((1 << (1 << digit)) + 1);
    let distance = (1 << high) - (1 << low);
    let differing = (word ^ word >> distance) & without(high) & !without(low);
    word ^ differing ^ differing << distance
}

/// Up to the first eight bytes, as a little-endian number.
#[inline(always)]
fn word_at(bytes: &[u8]) -> u64 {
    let short = || bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    bytes.first_chunk().map_or_else(short, |&first| u64::from_le_bytes(first))
}

/// Writes `BITS` bits for each cell, one from each plane.
#[inline(always)]
fn write_cells<const BITS: usize>(mut planes: [u128; BITS], bytes: &mut [u8]) {
    let cells = 64 / BITS;
    for chunk in bytes.chunks_mut(8) {
        let mut word = 0;
        for (digit, plane) in planes.iter_mut().enumerate() {
            word |= (*plane as u64 & ((1 << cells) - 1)) << (digit * cells);
            *plane >>= cells;
        }
        for high in (BITS.ilog2()..6).rev() {
            word = delta_swap(word, high, high - BITS.ilog2());
        }
        match chunk.first_chunk_mut() {
            Some(whole) => *whole = word.to_le_bytes(),
            None => chunk.iter_mut().zip(word.to_le_bytes()).for_each(|(out, byte)| *out = byte),
        }
    }
}

#[inline(always)]
fn read_cells<const BITS: usize>(bytes: &[u8]) -> [u128; BITS] {
    let (cells, mut planes) = (64 / BITS, [0; BITS]);
    for mut word in bytes.chunks(8).rev().map(word_at) {
        for high in BITS.ilog2()..6 {
            word = delta_swap(word, high, high - BITS.ilog2());
        }
        for (digit, plane) in planes.iter_mut().enumerate() {
            *plane = *plane << cells | u128::from(word >> (digit * cells) & ((1 << cells) - 1));
        }
    }
    planes
}
