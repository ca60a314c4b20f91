//! Expert's heuristics for Tonga, from the kernels' random games. They say how a position stands.
//! They also give each cell an AMAF value: how much better White did where that cell ended white.

mod amaf;
pub mod shapes;

use std::array::from_fn;
use std::sync::LazyLock;

use rules::random::Rng;
use rules::tonga::{Tonga, TongaState};
use rules::{Action, Cells, Direction, Game, State};

use crate::kernel::{Kernel, MAX_LANES, Playouts};
use crate::search::expert::network::{OUTPUTS, Row, hidden, outputs};
use crate::search::expert::{Estimate, Heuristics, Knowledge, TongaConstants, Tuning};
use amaf::{CellValues, PADDING, cell_values};

/// An opponent is taken for a mirror once so many of its moves have been copies.
const COPIES: usize = 3;

static KNOWLEDGE: LazyLock<Knowledge> = LazyLock::new(|| {
    Knowledge::read(
        include_str!("../../../weights/tonga.txt"),
        include_bytes!("../../../weights/tonga.bin"),
    )
});

/// A floor on the best prior at the root, which is the unit of several constants.
const MIN_ROOT_PRIOR: f32 = 0.001;

const SOLVER_SHARE: f64 = 0.4;
/// The solver can finish with so many live cells, plus some for each doubling of the budget.
const SOLVER_CELLS: f32 = 7.5;
const CELLS_PER_DOUBLING: f32 = 0.9;

const OWNERSHIP_ROUNDS: usize = 8;

/// Each leaf gets 64 playouts, which are one word of a block.
const WORDS: usize = MAX_LANES / 64;
/// A node's AMAF statistics are two numbers for each cell. First come the sums: White's utility in
/// the playouts where the cell ended white, minus that where it ended black. Then come the numbers
/// of those playouts.
pub struct TongaHeuristics {
    kernel: Kernel,
    playouts: Box<Playouts>,
    tuning: Tuning,
    constants: TongaConstants,
    network: &'static [Row],
    root_mover: usize,
    /// One over the widest margin that counts. Margins differ a hundredfold between the rules.
    per_point: f32,
    /// The prior of the best move at the root.
    best_root_prior: f32,
    /// The AMAF statistics that the leaves had before they were evaluated.
    inherited: Vec<f32>,
}

impl Clone for TongaHeuristics {
    fn clone(&self) -> Self {
        Self { playouts: Box::default(), inherited: Vec::new(), ..*self }
    }
}

impl Heuristics<Tonga> for TongaHeuristics {
    const SIMULATIONS: u64 = 30_000;
    const PACE: f64 = 250_000.0;
    const LEAVES: usize = WORDS;

    fn knowledge(_: Tonga) -> &'static Knowledge {
        &KNOWLEDGE
    }

    fn new(root: &TongaState, knowledge: &Knowledge, kernel: Kernel, rng: &mut Rng) -> Self {
        let mut heuristics = Self {
            kernel,
            playouts: Box::default(),
            tuning: knowledge.tuning,
            constants: knowledge.tonga,
            network: knowledge.network,
            root_mover: root.to_move(),
            per_point: 0.0,
            best_root_prior: 0.0,
            inherited: Vec::new(),
        };
        kernel.twin_playouts(&[*root; WORDS], rng, &mut heuristics.playouts);
        let [white, black] = &heuristics.playouts.scores;
        let margins: u32 = white.iter().zip(black).map(|(w, b)| u32::from(w.abs_diff(*b))).sum();
        let mean = (margins as f32 / MAX_LANES as f32).max(1.0);
        heuristics.per_point = 1.0 / (knowledge.tonga.max_margin * mean);
        let values = cell_values(&heuristics.sum_up(root));
        heuristics.best_root_prior =
            heuristics.best_move(root, root.legal_cells(), [&values; 2]).1.max(MIN_ROOT_PRIOR);
        heuristics
    }

    fn tuning(&self) -> Tuning {
        let exploration =
            self.tuning.exploration + self.tuning.exploration_by_root_prior * self.best_root_prior;
        let fpu_offset =
            self.tuning.fpu_offset + self.constants.fpu_offset_by_root_prior * self.best_root_prior;
        Tuning { exploration, fpu_offset, ..self.tuning }
    }

    fn cells_in_play(state: &TongaState) -> usize {
        state.live_cells().len()
    }

    fn root_amaf(&self, root: &TongaState) -> Vec<f32> {
        self.sum_up(root)
    }

    #[inline(always)]
    fn amaf_decay(&self, parent_visits: f32) -> f32 {
        self.constants.inherited_visits / (self.constants.inherited_visits + parent_visits)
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
        self.inherited.clear();
        self.inherited.extend_from_slice(amaf);
        self.read(leaves, estimates, amaf);
        self.inherited.iter_mut().zip(&*amaf).for_each(|(sum, new)| *sum += new);
        let all = self.inherited.chunks_exact(amaf.len() / WORDS);
        for ((leaf, estimate), amaf) in leaves.iter().zip(estimates).zip(all) {
            let bonus = self.initiative(leaf, &cell_values(amaf));
            estimate.utilities[leaf.to_move()] += bonus;
            estimate.utilities[1 - leaf.to_move()] -= bonus;
        }
    }

    fn policy_len(game: Tonga) -> usize {
        OUTPUTS * game.num_cells()
    }

    /// Each of the network's outputs, for all cells.
    fn run_policy(
        &self,
        state: &TongaState,
        before: Option<&TongaState>,
        policy_outputs: &mut [f32],
    ) {
        let cells = state.game().num_cells();
        crate::on_kernel!(self.kernel, simd => {
            shapes::features(state, before, #[inline(always)] |cell, features| {
                let outputs = outputs(simd, self.network, &hidden(simd, self.network, features));
                for at in 0..OUTPUTS {
                    policy_outputs[at * cells + cell] = outputs[at];
                }
            })
        });
    }

    #[inline(always)]
    fn propose(
        &self,
        state: &TongaState,
        (amaf, policy_outputs): (&[f32], &[f32]),
        tried: impl Iterator<Item = Action>,
        mut put: impl FnMut(Action, f32),
    ) {
        let mut untried = state.legal_cells();
        for (direction, cell) in tried.map(|action| state.game().geometry().split(action)) {
            untried[direction as usize] ^= Cells::single(cell);
        }
        let (values, cells) = (cell_values(amaf), state.game().num_cells());
        let mut worth: [CellValues; 2] = [[0.0; _]; 2];
        for side in 0..2 {
            let (factors, bonuses) =
                policy_outputs[2 * side * cells..][..2 * cells].split_at(cells);
            let (worth, values) =
                (&mut worth[side][PADDING..][..cells], &values[PADDING..][..cells]);
            for cell in 0..cells {
                let value = values[cell]
                    + values[cell] * factors[cell]
                    + bonuses[cell] * self.best_root_prior;
                worth[cell] = value.clamp(-0.9, 0.9);
            }
        }
        let (action, prior) = self.best_move(state, untried, [&worth[0], &worth[1]]);
        put(action.expect("an action is untried"), prior);
    }

    /// An opponent who has copied each move through the centre, with colours swapped, can go on to
    /// a tie. Only a stone on the centre cell ends that, so that cell must be used, and not shut in.
    fn traps(state: &TongaState) -> Vec<Action> {
        let (game, cells) = (state.game(), state.game().num_cells());
        let turned = |set: Cells| Cells(set.0.reverse_bits() >> (128 - cells));
        let centre = cells / 2;
        let is_copied = cells % 2 == 1 && turned(state.stones(0)) == state.stones(1);
        if !is_copied || !state.live_cells().contains(centre) {
            return Vec::new();
        }
        let is_trap = |&action: &Action| {
            let empty = state.after(action).empty();
            let near = game.geometry().touching(empty & turned(empty), game.diagonal());
            empty.contains(centre)
                && (state.stones(0).len() >= 2 * COPIES || !near.contains(centre))
        };
        state.actions().filter(is_trap).collect()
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
    /// What having the move is worth. Random games leave that out.
    #[inline(always)]
    fn initiative(&self, leaf: &TongaState, values: &CellValues) -> f32 {
        let (Some(_), gain) = self.best_move(leaf, leaf.legal_cells(), [values; 2]) else {
            return 0.0;
        };
        self.constants.tempo * self.best_root_prior + self.constants.threat * gain
    }

    /// The best of some moves, given as cells by direction, and its prior. That is what its own
    /// stone's cell is worth, less what the other's is.
    #[inline(always)]
    fn best_move(
        &self,
        state: &TongaState,
        moves: [Cells; 8],
        [own, other]: [&CellValues; 2],
    ) -> (Option<Action>, f32) {
        let geometry = state.game().geometry();
        // Floats from 4 to 8 share their exponent, so their mantissas order them. Each move becomes
        // one integer, whose maximum the compiler can take on vectors:
        //
        //     | 22 bits of the mantissa of 6 + value | 3 bits of direction | 7 bits of cell |
        let mut tops = [0; 16];
        for (direction, cells) in Direction::ALL.into_iter().zip(moves) {
            let side = if (direction as usize) < 4 {
                self.constants.side_by_side * self.best_root_prior
            } else {
                0.0
            };
            let own = own[PADDING..].as_chunks::<16>().0;
            let other = other[PADDING.wrapping_add_signed(geometry.offset(direction))..]
                .as_chunks::<16>()
                .0;
            let (mut place, bits) = ((direction as u32) << 7, cells.0.to_le_bytes());
            let chunks = own.iter().zip(other).zip(bits.as_chunks().0);
            for ((own, other), &bits) in chunks.take(state.game().num_cells().div_ceil(16)) {
                let cells = u32::from(u16::from_le_bytes(bits));
                for (at, top) in tops.iter_mut().enumerate() {
                    let key = (6.0 + side + own[at] - other[at]).to_bits() >> 1 << 10
                        | (place + at as u32);
                    *top = (*top).max(if cells & 1 << at != 0 { key } else { 0 });
                }
                place += 16;
            }
        }
        let top = tops.into_iter().fold(0, u32::max);
        if top == 0 {
            return (None, 0.0);
        }
        let (direction, cell) = (Direction::ALL[top as usize >> 7 & 7], top as usize & 127);
        (
            Some(geometry.action(direction, cell)),
            f32::from_bits(4.0f32.to_bits() | top >> 10 << 1) - 6.0,
        )
    }
}
