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
        with_board!(self.size(), state.planes(), |board| write_cells(codes(board), cells));
    }

    fn unpack(&self, row: &[u8]) -> Result<BallsState, InvalidPosition> {
        let (to_move, turn) = (usize::from(row[0]), usize::from(row[1]));
        let phase = *Phase::ALL.get(usize::from(row[2])).ok_or(InvalidPosition::Bytes)?;
        let (mut trays, colors) = ([[0; MAX_COLORS]; MAX_PLAYERS], self.colors());
        for (seat, tray) in trays[..self.players()].iter_mut().enumerate() {
            *tray = (word_at(&row[3 + seat * colors..]) & !0 >> (64 - 8 * colors)).to_le_bytes();
        }
        let found = read_cells(&row[3 + self.players() * colors..]);
        let planes = match self.size() {
            5 => planes_of::<u64, 5>(found, colors),
            7 => planes_of::<u64, 7>(found, colors),
            _ => planes_of::<u128, 9>(found, colors),
        };
        self.at_turn(planes.ok_or(InvalidPosition::Bytes)?, turn, trays)?.in_phase(phase, to_move)
    }
}

/// The four binary digits of each cell's colour plus 1.
#[inline(always)]
fn codes<W: Bitboard, const N: usize>(board: Board<W, N>) -> [u128; 4] {
    let [balls, low, middle, high] = board.without_spare_column().widen();
    [balls ^ low, middle ^ low, high ^ (low & middle), low & middle & high]
}

/// The inverse of [`codes`], if all cells are on the board and all colours in the game.
#[inline(always)]
fn planes_of<W: Bitboard, const N: usize>(codes: [u128; 4], colors: usize) -> Option<Planes<u128>> {
    let [ones, twos, fours, eights] = codes;
    let balls = ones | twos | fours | eights;
    let (low, middle) = (balls ^ ones, balls ^ ones ^ twos);
    let dense = Board::<W, N>::narrow([balls, low, middle, fours ^ (low & middle)]);
    let unknown = (colors..MAX_COLORS).any(|color| dense.of_color(color) != W::EMPTY);
    let are_known = !unknown && eights & (ones | twos | fours) == 0;
    (are_known && balls >> (N * N) == 0).then(|| dense.with_spare_column().widen())
}

/// Exchanging these bits with those so far above them, in this order, interleaves a word's halves.
const PERFECT_SHUFFLE: [(u64, u32); 5] = [
    (0x0000_0000_ffff_0000, 16),
    (0x0000_ff00_0000_ff00, 8),
    (0x00f0_00f0_00f0_00f0, 4),
    (0x0c0c_0c0c_0c0c_0c0c, 2),
    (0x2222_2222_2222_2222, 1),
];

#[inline(always)]
fn delta_swap(word: u64, &(mask, distance): &(u64, u32)) -> u64 {
    let differing = (word ^ word >> distance) & mask;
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
        for _ in 0..BITS.ilog2() {
            word = PERFECT_SHUFFLE.iter().fold(word, delta_swap);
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
        for _ in 0..BITS.ilog2() {
            word = PERFECT_SHUFFLE.iter().rev().fold(word, delta_swap);
        }
        for (digit, plane) in planes.iter_mut().enumerate() {
            *plane = *plane << cells | u128::from(word >> (digit * cells) & ((1 << cells) - 1));
        }
    }
    planes
}
