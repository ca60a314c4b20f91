//! Leading the search in Tonga with the kernels' random games. They say how a position stands,
//! and also what each cell is worth: how much better the games went in which it ended white.

use rules::bits::Members;
use rules::random::Rng;
use rules::tonga::{MAX_SIZE, Tonga, TongaState};
use rules::{Action, Game, State};

use super::guide::{Estimate, Guide, Shape};
use crate::kernel::{Kernel, MAX_LANES, Playouts, gather};

const EXPLORATION: f32 = 0.0122;
const WIDENING: f32 = 2.4;
const TRUST: f32 = 1.65;
const INHERITANCE: f32 = 6.0;

/// How much of a game's worth is its winner. The rest is its margin.
const WINNER: f32 = 0.62;
/// The widest margin that counts, in mean margins.
const REACH: f32 = 3.2;
/// What having the move is worth, as a part of what the best move at the root promises.
const TEMPO: f32 = 0.2;

const SOLVER_SHARE: f64 = 0.4;
/// The solver has hope with this many cells in play, and more for each doubling of the budget.
const SOLVER_CELLS: f32 = 7.5;
const CELLS_PER_DOUBLING: f32 = 0.9;

const OWNERSHIP_ROUNDS: usize = 8;

/// Each leaf gets the games of one word.
const WORDS: usize = MAX_LANES / 64;
const MARGIN_BITS: usize = 4;
const TOP_MARGIN: f32 = ((1 << MARGIN_BITS) - 1) as f32;

/// Around the cells' values, so that every cell has a place for each neighbour.
const PADDING: usize = MAX_SIZE + 1;

/// A bit for each game.
type Games = [u64; WORDS];

/// A node's notes are, for each cell, white's worth above the mean summed over the games in which
/// it ended white, less that sum for black; and then for each cell the number of those games.
pub struct TongaGuide {
    kernel: Kernel,
    playouts: Box<Playouts>,
    /// Turns a margin into steps. Margins differ a hundredfold between the rules.
    steps_per_point: f32,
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
        let mut guide = Self { kernel, playouts: Box::default(), steps_per_point: 0.0, tempo: 0.0 };
        kernel.twin_playouts(&[*root; WORDS], rng, &mut guide.playouts);
        let [white, black] = &guide.playouts.scores;
        let margins: u32 = white.iter().zip(black).map(|(w, b)| u32::from(w.abs_diff(*b))).sum();
        let mean = (margins as f32 / MAX_LANES as f32).max(1.0);
        guide.steps_per_point = TOP_MARGIN / (2.0 * REACH * mean);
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
            let starts: [_; 32] = std::array::from_fn(|_| start(rng));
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
    /// White's worth in each game, less a constant, as sets of games that each add their weight.
    #[inline(always)]
    fn worth_planes(&self) -> [(f32, Games); MARGIN_BITS + 2] {
        let (mut steps, [white, black]) = ([0u8; MAX_LANES], &self.playouts.scores);
        for game in 0..MAX_LANES {
            let margin = f32::from(white[game]) - f32::from(black[game]);
            let step = (margin * self.steps_per_point + TOP_MARGIN / 2.0).clamp(0.0, TOP_MARGIN);
            // Adding 2²³ rounds a float into its own low bits, which is quicker than a cast.
            steps[game] = (step + 8_388_608.0).to_bits() as u8;
        }
        let mut planes = [(0.0, [0; WORDS]); MARGIN_BITS + 2];
        for (bit, (weight, games)) in planes[..MARGIN_BITS].iter_mut().enumerate() {
            *weight = (1.0 - WINNER) * (1 << bit) as f32 / TOP_MARGIN;
            for (word, steps) in games.iter_mut().zip(steps.as_chunks().0) {
                *word = gather(steps, bit);
            }
        }
        planes[MARGIN_BITS] = (WINNER / 2.0, self.playouts.wins[0]);
        planes[MARGIN_BITS + 1] = (-WINNER / 2.0, self.playouts.wins[1]);
        planes
    }

    /// Sums up the playouts of [`WORDS`] leaves.
    #[inline(always)]
    fn read(&self, leaves: &[TongaState], estimates: &mut [Estimate], notes: &mut [f32]) {
        let (planes, cells) = (self.worth_planes(), leaves[0].game().num_cells());
        let mut means = [0.0; WORDS];
        for word in 0..WORDS {
            let part = |games: &Games| games[word].count_ones() as f32 / 64.0;
            means[word] = planes.iter().map(|(weight, games)| weight * part(games)).sum();
            let share = 0.5 + (part(&self.playouts.wins[0]) - part(&self.playouts.wins[1])) / 2.0;
            let tempo = if leaves[word].to_move() == 0 { self.tempo } else { -self.tempo };
            let worth = means[word] + WINNER / 2.0 + tempo;
            estimates[word].shares = [share, 1.0 - share, 0.0, 0.0];
            estimates[word].worths = [worth, 1.0 - worth, 0.0, 0.0];
        }

        notes.fill(0.0);
        for cell in Members(leaves.iter().fold(0, |all, leaf| all | leaf.empty())) {
            let (white, black) = (&self.playouts.white[cell], &self.playouts.black[cell]);
            let (mut sums, mut counts) = ([0.0; WORDS], [0.0; WORDS]);
            for word in 0..WORDS {
                let (white, black) = (white[word], black[word]);
                let surplus = |games: u64| {
                    (white & games).count_ones() as i32 - (black & games).count_ones() as i32
                };
                sums[word] = -means[word] * surplus(u64::MAX) as f32;
                for (weight, games) in &planes {
                    sums[word] += weight * surplus(games[word]) as f32;
                }
                // A cell that was taken from the start has one colour in every game.
                let is_taken = white == u64::MAX || black == u64::MAX;
                counts[word] = if is_taken { 0.0 } else { (white | black).count_ones() as f32 };
            }
            for word in 0..WORDS {
                notes[2 * word * cells + cell] = sums[word];
                notes[(2 * word + 1) * cells + cell] = counts[word];
            }
        }
    }
}
