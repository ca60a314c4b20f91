//! Leading the search in Tonga with the kernels' random games. They say how a position stands,
//! and also what each cell is worth: how much better the games went in which it ended white.

use std::array::from_fn;

use rules::bits::Members;
use rules::random::Rng;
use rules::tonga::{MAX_SIZE, Tonga, TongaState};
use rules::{Action, Game, State};

use super::guide::{Estimate, Guide, Shape};
use crate::kernel::{Kernel, MAX_LANES, Playouts};

const EXPLORATION: f32 = 0.0068;
const CROWDING: f32 = 0.13;
const WIDENING: f32 = 2.45;
const TRUST: f32 = 2.1;
const INHERITANCE: f32 = 9.0;

/// How much of a game's worth is its winner. The rest is its margin.
const WINNER: f32 = 0.75;
/// The widest margin that counts, in mean margins.
const REACH: f32 = 3.2;
/// What having the move is worth, as a part of what the best move at the root promises.
const TEMPO: f32 = 0.16;

const SOLVER_SHARE: f64 = 0.4;
/// The solver has hope with this many cells in play, and more for each doubling of the budget.
const SOLVER_CELLS: f32 = 7.5;
const CELLS_PER_DOUBLING: f32 = 0.9;

const OWNERSHIP_ROUNDS: usize = 8;

/// Each leaf gets the games of one word.
const WORDS: usize = MAX_LANES / 64;
/// A game's worth is counted in so many parts.
const PARTS: f32 = 4096.0;
/// A game's lead over its twin is rounded to a step from `-STEPS` to `STEPS`, which takes `BITS`.
const STEPS: f32 = 7.0;
const BITS: usize = 4;

/// Around the cells' values, so that every cell has a place for each neighbour.
const PADDING: usize = MAX_SIZE + 1;

/// A node's notes are, for each cell, white's worth above the mean summed over the games in which
/// it ended white, less that sum for black; and then for each cell the number of those games.
pub struct TongaGuide {
    kernel: Kernel,
    playouts: Box<Playouts>,
    /// One over the widest margin that counts. Margins differ a hundredfold between the rules.
    per_point: f32,
    tempo: f32,
}

impl Clone for TongaGuide {
    fn clone(&self) -> Self {
        Self { playouts: Box::default(), ..*self }
    }
}

impl Guide<Tonga> for TongaGuide {
    const SIMULATIONS: u64 = 30_000;
    const PACE: f64 = 250_000.0;

    fn new(root: &TongaState, kernel: Kernel, rng: &mut Rng) -> Self {
        let mut guide = Self { kernel, playouts: Box::default(), per_point: 0.0, tempo: 0.0 };
        kernel.twin_playouts(&[*root; WORDS], rng, &mut guide.playouts);
        let [white, black] = &guide.playouts.scores;
        let margins: u32 = white.iter().zip(black).map(|(w, b)| u32::from(w.abs_diff(*b))).sum();
        let mean = (margins as f32 / MAX_LANES as f32).max(1.0);
        guide.per_point = 1.0 / (REACH * mean);
        if !root.is_over() {
            let width = Self::notes(root.game());
            let mut notes = vec![0.0; WORDS * width];
            guide.read(&[*root; WORDS], &mut [Estimate::default(); WORDS], &mut notes);
            let sums: Vec<f32> =
                (0..width).map(|at| notes[at..].iter().step_by(width).sum()).collect();
            guide.tempo = TEMPO * Self::propose(root, &sums, std::iter::empty()).1;
        }
        guide
    }

    fn shape(_: &TongaState) -> Shape {
        Shape {
            leaves: WORDS,
            exploration: EXPLORATION,
            crowding: CROWDING,
            widening: WIDENING,
            trust: TRUST,
            inheritance: INHERITANCE,
        }
    }

    fn solver_share(state: &TongaState, simulations: f64) -> Option<f64> {
        let in_play = state.legal_cells().iter().fold(0, |all, cells| all | cells).count_ones();
        let within_reach = SOLVER_CELLS + CELLS_PER_DOUBLING * libm::log2f(simulations as f32);
        (in_play as f32 <= within_reach).then_some(SOLVER_SHARE)
    }

    fn notes(game: Tonga) -> usize {
        2 * game.num_cells()
    }

    #[inline(always)]
    fn judge(
        &mut self,
        leaves: &[TongaState],
        rng: &mut Rng,
        estimates: &mut [Estimate],
        notes: &mut [f32],
    ) {
        let starts = leaves.try_into().expect("as many leaves as the shape asks for");
        self.kernel.twin_playouts(starts, rng, &mut self.playouts);
        self.read(leaves, estimates, notes);
    }

    #[inline(always)]
    fn propose(
        state: &TongaState,
        notes: &[f32],
        tried: impl Iterator<Item = Action>,
    ) -> (Action, f32) {
        let (geometry, pairs) = (state.game().geometry(), state.legal_cells());
        let (sums, counts) = notes.split_at(notes.len() / 2);
        // A cell is worth as much to black as to white: what one gains, the other loses.
        let mut values = [0.0; PADDING + u128::BITS as usize + PADDING];
        for ((value, sum), count) in values[PADDING..].iter_mut().zip(sums).zip(counts) {
            *value = sum / (count + 1.0);
        }
        let mut untried = pairs;
        for (direction, cell) in tried.map(|action| geometry.split(action)) {
            untried[direction] ^= 1 << cell;
        }
        // From 4 to 8 a float's low 23 bits count evenly. With the direction and the cell below 22 of
        // them, the maximum of plain integers finds the move, and does so on vectors.
        let mut top = 0;
        for (direction, cells) in untried.into_iter().enumerate() {
            for first in (0..sums.len()).step_by(32) {
                let own = &values[PADDING + first..][..32];
                let other = &values
                    [(PADDING + first).wrapping_add_signed(geometry.offsets[direction])..][..32];
                let (cells, place) = ((cells >> first) as u32, (direction << 7 | first) as u32);
                for at in 0..32 {
                    let key =
                        (6.0 + own[at] - other[at]).to_bits() >> 1 << 10 | (place + at as u32);
                    top = top.max(if cells & 1 << at != 0 { key } else { 0 });
                }
            }
        }
        let (direction, cell) = (top as usize >> 7 & 7, top as usize & 127);
        let other = (PADDING + cell).wrapping_add_signed(geometry.offsets[direction]);
        (geometry.action(direction, cell), values[PADDING + cell] - values[other])
    }

    /// An opponent who has copied each move through the centre, with colours swapped, can go on to
    /// a tie once the centre cell is shut in.
    fn is_trap(state: &TongaState, action: Action) -> bool {
        let (game, cells) = (state.game(), state.game().num_cells());
        let turned = |set: u128| set.reverse_bits() >> (128 - cells);
        let (centre, empty) = (1 << (cells / 2), state.after(action).empty());
        let after_copy = empty & turned(empty);
        let is_free = |way| game.geometry().facing(after_copy, way) & centre != 0;
        let is_copied = cells % 2 == 1 && turned(state.stones(0)) == state.stones(1);
        let can_copy = after_copy.count_ones() + 2 == empty.count_ones();
        is_copied && can_copy && !(0..game.directions()).any(is_free)
    }

    fn ownership(
        mut start: impl FnMut(&mut Rng) -> TongaState,
        kernel: Kernel,
        rng: &mut Rng,
    ) -> Vec<[f64; 2]> {
        let mut playouts = Box::<Playouts>::default();
        let mut chances = vec![[0.0; 2]; start(rng).game().num_cells()];
        for _ in 0..OWNERSHIP_ROUNDS {
            let starts: [_; 32] = from_fn(|_| start(rng));
            kernel.playouts(&starts, rng, &mut playouts);
            for (cell, chances) in chances.iter_mut().enumerate() {
                for (chance, games) in
                    chances.iter_mut().zip([playouts.white[cell], playouts.black[cell]])
                {
                    let count: u32 = games.iter().map(|word| word.count_ones()).sum();
                    *chance += f64::from(count) / (OWNERSHIP_ROUNDS * MAX_LANES) as f64;
                }
            }
        }
        chances
    }
}

impl TongaGuide {
    /// White's share and worth in a word of games, and the binary digits of each game's lead over
    /// its twin, counted from `-STEPS`.
    #[inline(always)]
    fn weigh(&self, word: usize) -> (f32, f32, [u64; BITS]) {
        let [white, black] =
            self.playouts.scores.each_ref().map(|all| &all.as_chunks::<64>().0[word]);
        let winners = &self.playouts.winners.as_chunks::<64>().0[word];
        // In whole parts of a game, because sums of floats do not run on vectors.
        let (mut worths, mut wins) = ([0; 64], 0);
        for game in 0..64 {
            let margin = (f32::from(white[game]) - f32::from(black[game])) * self.per_point;
            let win = i32::from(winners[game] & 1) - i32::from(winners[game] >> 1);
            let worth = WINNER * win as f32 + (1.0 - WINNER) * margin.clamp(-1.0, 1.0);
            worths[game] = rounded(worth * PARTS / 2.0);
            wins += win;
        }
        let mut leads = [0; 64];
        for game in 0..32 {
            let lead = rounded((worths[game] - worths[game + 32]) as f32 * (STEPS / PARTS));
            leads[game] = (STEPS as i32 + lead) as u8;
            leads[game + 32] = (STEPS as i32 - lead) as u8;
        }
        let worth = worths.iter().sum::<i32>() as f32 / (64.0 * PARTS);
        (0.5 + wins as f32 / 128.0, 0.5 + worth, from_fn(|bit| gather(&leads, bit)))
    }

    /// Sums up the twin playouts of [`WORDS`] leaves.
    #[inline(always)]
    fn read(&self, leaves: &[TongaState], estimates: &mut [Estimate], notes: &mut [f32]) {
        let cells = leaves[0].game().num_cells();
        let mut digits = [[0; WORDS]; BITS];
        for (word, estimate) in estimates.iter_mut().enumerate() {
            let (share, worth, leads) = self.weigh(word);
            let worth = worth + if leaves[word].to_move() == 0 { self.tempo } else { -self.tempo };
            estimate.shares = [share, 1.0 - share, 0.0, 0.0];
            estimate.worths = [worth, 1.0 - worth, 0.0, 0.0];
            for (digit, lead) in digits.iter_mut().zip(leads) {
                digit[word] = lead;
            }
        }

        notes.fill(0.0);
        for cell in Members(leaves.iter().fold(0, |all, leaf| all | leaf.empty())) {
            // A free cell is black in the twins of these games, and in no others. One that was white
            // from the start is so in all 64, whose leads cancel.
            let white = &self.playouts.white[cell];
            let (mut sums, mut counts) = ([0.0; WORDS], [0.0; WORDS]);
            for word in 0..WORDS {
                let games = white[word].count_ones() as i32;
                let mut leads = -(STEPS as i32) * games;
                for (bit, digit) in digits.iter().enumerate() {
                    leads += ((white[word] & digit[word]).count_ones() as i32) << bit;
                }
                (sums[word], counts[word]) =
                    (leads as f32 * (1.0 / STEPS), (2 * (games % 64)) as f32);
            }
            for word in 0..WORDS {
                notes[2 * word * cells + cell] = sums[word];
                notes[(2 * word + 1) * cells + cell] = counts[word];
            }
        }
    }
}

/// Adding 1.5 · 2²³ rounds a small float into its own low bits, which is quicker than a cast.
#[inline(always)]
fn rounded(value: f32) -> i32 {
    const LARGE: f32 = 12_582_912.0;
    (value + LARGE).to_bits().wrapping_sub(LARGE.to_bits()).cast_signed()
}

/// One bit of each byte.
#[inline(always)]
fn gather(bytes: &[u8; 64], bit: usize) -> u64 {
    let mut word = 0;
    for (at, eight) in bytes.as_chunks().0.iter().enumerate() {
        // The product gathers the low bits of eight bytes in its top byte.
        let low_bits = u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101;
        word |= low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at);
    }
    word
}
