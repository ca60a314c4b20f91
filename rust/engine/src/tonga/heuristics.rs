//! Expert's heuristics for Tonga, from the kernels' random games. They say how a position stands.
//! They also give each cell an AMAF value: how much better White did where that cell ended white.

use std::array::from_fn;

use rules::random::Rng;
use rules::tonga::{MAX_SIZE, Tonga, TongaState};
use rules::{Action, Cells, Direction, Game, State};

use crate::kernel::{Kernel, MAX_LANES, Playouts};
use crate::search::expert::{Estimate, Heuristics, Tuning};

// Tuned by matches at 5 ms a move on the default board. `Tuning` says what the first five do.
const EXPLORATION: f32 = 0.0068;
const VIRTUAL_LOSS: f32 = 0.13;
const WIDENING: f32 = 2.45;
const PRIOR_VISITS: f32 = 2.1;
const INHERITED_VISITS: f32 = 9.0;

/// The weight of a playout's winner in its utility. The rest goes to its margin.
const WINNER: f32 = 0.75;
/// Margins are clamped to this many times their mean size at the root.
const WIDEST_MARGIN: f32 = 3.2;
/// The bonus for having the move, as a fraction of the best prior at the root.
const TEMPO: f32 = 0.16;

const SOLVER_SHARE: f64 = 0.4;
/// The solver can finish with so many live cells, plus some for each doubling of the budget.
const SOLVER_CELLS: f32 = 7.5;
const CELLS_PER_DOUBLING: f32 = 0.9;

const OWNERSHIP_ROUNDS: usize = 8;

/// Each leaf gets 64 playouts, which are one word of a block.
const WORDS: usize = MAX_LANES / 64;
/// A playout's utility is a fixed-point number, in which this stands for 1.
const PARTS: f32 = 4096.0;
/// A playout's lead in utility over its twin is rounded to a whole number from `-STEPS` to `STEPS`,
/// which fits in `BITS`.
const STEPS: f32 = 7.0;
const BITS: usize = 4;

/// Zeros before and after the cells' values, so that a neighbour's index is never out of bounds.
const PADDING: usize = MAX_SIZE + 1;

/// A node's AMAF statistics are two numbers for each cell. First come the sums: White's utility in
/// the playouts where the cell ended white, minus that where it ended black. Then come the numbers
/// of those playouts.
pub struct TongaHeuristics {
    kernel: Kernel,
    playouts: Box<Playouts>,
    /// One over the widest margin that counts. Margins differ a hundredfold between the rules.
    per_point: f32,
    tempo: f32,
}

impl Clone for TongaHeuristics {
    fn clone(&self) -> Self {
        Self { playouts: Box::default(), ..*self }
    }
}

impl Heuristics<Tonga> for TongaHeuristics {
    const SIMULATIONS: u64 = 30_000;
    const PACE: f64 = 250_000.0;

    fn new(root: &TongaState, kernel: Kernel, rng: &mut Rng) -> Self {
        let mut heuristics = Self { kernel, playouts: Box::default(), per_point: 0.0, tempo: 0.0 };
        kernel.twin_playouts(&[*root; WORDS], rng, &mut heuristics.playouts);
        let [white, black] = &heuristics.playouts.scores;
        let margins: u32 = white.iter().zip(black).map(|(w, b)| u32::from(w.abs_diff(*b))).sum();
        let mean = (margins as f32 / MAX_LANES as f32).max(1.0);
        heuristics.per_point = 1.0 / (WIDEST_MARGIN * mean);
        if !root.is_over() {
            let width = Self::amaf_len(root.game());
            let mut amaf = vec![0.0; WORDS * width];
            heuristics.read(&[*root; WORDS], &mut [Estimate::default(); WORDS], &mut amaf);
            let sums: Vec<f32> =
                (0..width).map(|at| amaf[at..].iter().step_by(width).sum()).collect();
            heuristics.tempo = TEMPO * Self::propose(root, &sums, std::iter::empty()).1;
        }
        heuristics
    }

    fn tuning(_: &TongaState) -> Tuning {
        Tuning {
            leaves: WORDS,
            exploration: EXPLORATION,
            virtual_loss: VIRTUAL_LOSS,
            widening: WIDENING,
            prior_visits: PRIOR_VISITS,
            inherited_visits: INHERITED_VISITS,
        }
    }

    fn solver_share(state: &TongaState, simulations: f64) -> Option<f64> {
        let in_play = state.live_cells().len();
        let within_reach = SOLVER_CELLS + CELLS_PER_DOUBLING * libm::log2f(simulations as f32);
        (in_play as f32 <= within_reach).then_some(SOLVER_SHARE)
    }

    fn amaf_len(game: Tonga) -> usize {
        2 * game.num_cells()
    }

    #[inline(always)]
    fn evaluate(
        &mut self,
        leaves: &[TongaState],
        rng: &mut Rng,
        estimates: &mut [Estimate],
        amaf: &mut [f32],
    ) {
        let starts = leaves.try_into().expect("as many leaves as the tuning asks for");
        self.kernel.twin_playouts(starts, rng, &mut self.playouts);
        self.read(leaves, estimates, amaf);
    }

    #[inline(always)]
    fn propose(
        state: &TongaState,
        amaf: &[f32],
        tried: impl Iterator<Item = Action>,
    ) -> (Action, f32) {
        let (geometry, pairs) = (state.game().geometry(), state.legal_cells());
        let (sums, counts) = amaf.split_at(amaf.len() / 2);
        // A cell is worth as much to black as to white: what one gains, the other loses.
        let mut values = [0.0; PADDING + u128::BITS as usize + PADDING];
        for ((value, sum), count) in values[PADDING..].iter_mut().zip(sums).zip(counts) {
            *value = sum / (count + 1.0);
        }
        let mut untried = pairs;
        for (direction, cell) in tried.map(|action| geometry.split(action)) {
            untried[direction as usize] ^= Cells::single(cell);
        }
        // Floats from 4 to 8 share their exponent, so their mantissas order them. Each move becomes
        // one integer, whose maximum the compiler can take on vectors:
        //
        //     | 22 bits of the mantissa of 6 + value | 3 bits of direction | 7 bits of cell |
        let mut top = 0;
        for (direction, cells) in Direction::ALL.into_iter().zip(untried) {
            for first in (0..sums.len()).step_by(32) {
                let own = &values[PADDING + first..][..32];
                let other = &values
                    [(PADDING + first).wrapping_add_signed(geometry.offset(direction))..][..32];
                let (cells, place) =
                    ((cells.0 >> first) as u32, ((direction as usize) << 7 | first) as u32);
                for at in 0..32 {
                    let key =
                        (6.0 + own[at] - other[at]).to_bits() >> 1 << 10 | (place + at as u32);
                    top = top.max(if cells & 1 << at != 0 { key } else { 0 });
                }
            }
        }
        let (direction, cell) = (Direction::ALL[top as usize >> 7 & 7], top as usize & 127);
        let other = (PADDING + cell).wrapping_add_signed(geometry.offset(direction));
        (geometry.action(direction, cell), values[PADDING + cell] - values[other])
    }

    /// An opponent who has copied each move through the centre, with colours swapped, can go on to
    /// a tie once the centre cell is shut in.
    fn is_trap(state: &TongaState, action: Action) -> bool {
        let (game, cells) = (state.game(), state.game().num_cells());
        let turned = |set: Cells| Cells(set.0.reverse_bits() >> (128 - cells));
        let (centre, empty) = (cells / 2, state.after(action).empty());
        let after_copy = empty & turned(empty);
        let is_free = |&direction| game.geometry().facing(after_copy, direction).contains(centre);
        let is_copied = cells % 2 == 1 && turned(state.stones(0)) == state.stones(1);
        let can_copy = after_copy.len() + 2 == empty.len();
        is_copied && can_copy && !game.directions().iter().any(is_free)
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

impl TongaHeuristics {
    /// White's share and utility in a word of games, and the binary digits of each game's lead over
    /// its twin, counted from `-STEPS`.
    #[inline(always)]
    fn weigh(&self, word: usize) -> (f32, f32, [u64; BITS]) {
        let [white, black] =
            self.playouts.scores.each_ref().map(|all| &all.as_chunks::<64>().0[word]);
        let winners = &self.playouts.winners.as_chunks::<64>().0[word];
        // Fixed-point numbers, because the compiler does not vectorize sums of floats.
        let (mut utilities, mut wins) = ([0; 64], 0);
        for game in 0..64 {
            let margin = (f32::from(white[game]) - f32::from(black[game])) * self.per_point;
            let win = i32::from(winners[game] & 1) - i32::from(winners[game] >> 1);
            let utility = WINNER * win as f32 + (1.0 - WINNER) * margin.clamp(-1.0, 1.0);
            utilities[game] = rounded(utility * PARTS / 2.0);
            wins += win;
        }
        let mut leads = [0; 64];
        for game in 0..32 {
            let lead = rounded((utilities[game] - utilities[game + 32]) as f32 * (STEPS / PARTS));
            leads[game] = (STEPS as i32 + lead) as u8;
            leads[game + 32] = (STEPS as i32 - lead) as u8;
        }
        let utility = utilities.iter().sum::<i32>() as f32 / (64.0 * PARTS);
        (0.5 + wins as f32 / 128.0, 0.5 + utility, from_fn(|bit| gather(&leads, bit)))
    }

    /// Sums up the twin playouts of [`WORDS`] leaves.
    #[inline(always)]
    fn read(&self, leaves: &[TongaState], estimates: &mut [Estimate], amaf: &mut [f32]) {
        let cells = leaves[0].game().num_cells();
        let mut digits = [[0; WORDS]; BITS];
        for (word, estimate) in estimates.iter_mut().enumerate() {
            let (share, utility, leads) = self.weigh(word);
            let utility =
                utility + if leaves[word].to_move() == 0 { self.tempo } else { -self.tempo };
            estimate.shares = [share, 1.0 - share, 0.0, 0.0];
            estimate.utilities = [utility, 1.0 - utility, 0.0, 0.0];
            for (digit, lead) in digits.iter_mut().zip(leads) {
                digit[word] = lead;
            }
        }

        amaf.fill(0.0);
        for cell in leaves.iter().fold(Cells::NONE, |all, leaf| all | leaf.empty()).iter() {
            // An empty cell ends black in exactly the twins of the games where it ends white, so
            // those games are enough. A stone that was there already adds 0: its 64 leads cancel.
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
                amaf[2 * word * cells + cell] = sums[word];
                amaf[(2 * word + 1) * cells + cell] = counts[word];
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
