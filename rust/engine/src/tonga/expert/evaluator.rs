//! Values from twin playouts, and priors from their AMAF values and the network's logits.
//!
//! A node's AMAF statistics are two numbers for each cell. First come the sums: White's utility in
//! the playouts where the cell ended white, minus that where it ended black. Then come the numbers of
//! those playouts.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};
use rules::random::Rng;
use rules::tonga::{Tonga, TongaState};
use rules::{Action, Cells, Direction, Game, State};

use super::amaf::{CellValues, PADDING, cell_values};
use super::network::{LOGIT, Network, RUN, Workspace, run_length};
use super::rounded;
use crate::kernel::{Kernel, MAX_LANES, Playouts};
use crate::on_kernel;
use crate::search::expert::{
    Estimate, Evaluator, Knowledge, LEAVES, RowLengths, Survey, Tuning, constants,
};

/// A floor on the best AMAF value of a move at the root, which is the unit of several constants.
const MIN_ROOT_PRIOR: f32 = 0.001;

/// The result counts as settled once the playouts' mean lead is beyond one point and so many of their
/// standard deviations. Between good players, the lead varies far less than in playouts.
const SETTLED: f32 = 0.5;

const MIN_SPREAD: f32 = 0.5;

constants! {
    pub struct TongaConstants {
        /// The weight of a playout's winner in its utility. The rest goes to its margin.
        winner,
        /// Margins are clamped to this many times their mean size at the root.
        max_margin,
        /// The bonus for having the move is `tempo` times the best AMAF value of a move at the root,
        /// plus `threat` times that at the leaf.
        tempo,
        threat,
        /// `exploration` and `fpu_offset` grow by these times that value at the root.
        exploration_by_root_prior,
        fpu_offset_by_root_prior,
        /// A prior is `amaf_weight` times the move's AMAF value, plus `logit_weight` times that value
        /// at the root times its logit.
        amaf_weight,
        logit_weight,
    }
}

pub struct TongaEvaluator {
    pub(super) playouts: Box<Playouts>,
    pub(super) constants: TongaConstants,
    pub(super) root: TongaState,
    /// One over the widest margin that counts. Margins differ a hundredfold between the rules.
    pub(super) per_point: f32,
    /// The [`Survey::komi`], which is taken from White's lead.
    pub(super) komi: i32,
    survey: Survey,
    kernel: Kernel,
    tuning: Tuning,
    network: &'static Network,
    workspace: Box<Workspace>,
    /// The AMAF statistics that the leaves had before they were evaluated.
    inherited: Vec<f32>,
}

impl Clone for TongaEvaluator {
    fn clone(&self) -> Self {
        Self { playouts: Box::default(), workspace: Box::default(), inherited: Vec::new(), ..*self }
    }
}

impl Evaluator<Tonga> for TongaEvaluator {
    fn new(root: &TongaState, knowledge: &Knowledge<Tonga>, kernel: Kernel, rng: &mut Rng) -> Self {
        let mut evaluator = Self {
            playouts: Box::default(),
            constants: knowledge.constants,
            root: *root,
            per_point: 0.0,
            komi: 0,
            survey: Survey::default(),
            kernel,
            tuning: knowledge.tuning,
            network: knowledge.network,
            workspace: Box::default(),
            inherited: Vec::new(),
        };
        kernel.twin_playouts(&[*root; LEAVES], rng, &mut evaluator.playouts);
        evaluator.measure_leads();
        let width = evaluator.row_lengths().amaf;
        let mut amaf = vec![0.0; LEAVES * width];
        evaluator.read(&[*root; LEAVES], &mut [Estimate::default(); LEAVES], &mut amaf);
        let sums: Vec<_> = (0..width).map(|at| amaf[at..].iter().step_by(width).sum()).collect();
        let values = cell_values(&sums);
        let best =
            on_kernel!(kernel, simd => best_move(simd, root, root.legal_cells(), &values, None));
        evaluator.survey.best_prior = best.map_or(0.0, |best| best.1).max(MIN_ROOT_PRIOR);
        evaluator
    }

    fn tuning(&self) -> Tuning {
        let (Self { tuning, constants, .. }, unit) = (self, self.survey.best_prior);
        Tuning {
            exploration: tuning.exploration + constants.exploration_by_root_prior * unit,
            fpu_offset: tuning.fpu_offset + constants.fpu_offset_by_root_prior * unit,
            ..*tuning
        }
    }

    fn survey(&self) -> Survey {
        self.survey
    }

    fn row_lengths(&self) -> RowLengths {
        let (game, cells) = (self.root.game(), self.root.game().num_cells());
        RowLengths { amaf: 2 * cells, logits: game.directions().len() * run_length(cells) }
    }

    fn evaluate(
        &mut self,
        leaves: &[TongaState; LEAVES],
        rng: &mut Rng,
        estimates: &mut [Estimate],
        amaf: &mut [f32],
    ) {
        self.kernel.twin_playouts(leaves, rng, &mut self.playouts);
        self.inherited.clear();
        self.inherited.extend_from_slice(amaf);
        self.read(leaves, estimates, amaf);
        on_kernel!(self.kernel, simd => {
            self.inherited.iter_mut().zip(&*amaf).for_each(|(sum, new)| *sum += new);
            let all = self.inherited.chunks_exact(amaf.len() / LEAVES);
            for ((leaf, estimate), amaf) in leaves.iter().zip(estimates).zip(all) {
                // Random games leave out what having the move is worth.
                let TongaConstants { tempo, threat, .. } = self.constants;
                if let Some((_, gain)) = best_move(simd, leaf, leaf.legal_cells(), &cell_values(amaf), None) {
                    let bonus = tempo * self.survey.best_prior + threat * gain;
                    estimate.utilities[leaf.to_move()] += bonus;
                    estimate.utilities[1 - leaf.to_move()] -= bonus;
                }
            }
        });
    }

    fn write_logits(&mut self, state: &TongaState, logits: &mut [i16]) {
        self.network.run(self.kernel, state, &mut self.workspace, logits);
    }

    fn propose(
        &self,
        state: &TongaState,
        (amaf, logits): (&[f32], &[i16]),
        tried: impl Iterator<Item = Action>,
        out: &mut Vec<(Action, f32)>,
    ) {
        let mut untried = state.legal_cells();
        for (direction, cell) in tried.map(|action| state.game().geometry().split(action)) {
            untried[direction as usize] ^= Cells::single(cell);
        }
        out.extend(self.best_prior(state, untried, amaf, logits));
    }
}

impl TongaEvaluator {
    /// Sets the komi and the scale of margins, from playouts of the root.
    fn measure_leads(&mut self) {
        let [white, black] = &self.playouts.scores;
        let leads: [_; MAX_LANES] = from_fn(|game| i32::from(white[game]) - i32::from(black[game]));
        let mean = leads.iter().sum::<i32>() as f32 / MAX_LANES as f32;
        let square = leads.iter().map(|&lead| i64::from(lead * lead)).sum::<i64>() as f32;
        let spread = (square / MAX_LANES as f32 - mean * mean).max(MIN_SPREAD.powi(2)).sqrt();
        self.komi = if mean.abs() > 1.0 + SETTLED * spread { rounded(mean) } else { 0 };
        let size = leads.iter().map(|lead| lead.abs_diff(self.komi)).sum::<u32>() as f32;
        self.per_point = 1.0 / (self.constants.max_margin * (size / MAX_LANES as f32).max(1.0));

        // Each move places one white stone, so their number tells who moved last.
        let cells = &self.playouts.white[..self.root.game().num_cells()];
        let is_odd = |word: usize| cells.iter().fold(0, |odd, games| odd ^ games[word]);
        let white_last = (0..LEAVES).map(|word| is_odd(word).count_ones()).sum::<u32>();
        let white_last = white_last as f32 / MAX_LANES as f32;
        let (sign, last_move) = [(1.0, white_last), (-1.0, 1.0 - white_last)][self.root.to_move()];
        let (lead, komi) = (sign * mean, sign * self.komi as f32);
        self.survey = Survey { lead, spread, komi, last_move, best_prior: 0.0 };
    }

    fn best_prior(
        &self,
        state: &TongaState,
        moves: [Cells; 8],
        amaf: &[f32],
        logits: &[i16],
    ) -> Option<(Action, f32)> {
        on_kernel!(self.kernel, simd => {
            let mut values = cell_values(amaf);
            values.iter_mut().for_each(|value| *value *= self.constants.amaf_weight);
            let per_logit = self.constants.logit_weight * self.survey.best_prior / LOGIT;
            best_move(simd, state, moves, &values, Some((logits, per_logit)))
        })
    }

    /// [`Self::sum_up`], compiled for the kernel.
    fn read(&self, leaves: &[TongaState; LEAVES], estimates: &mut [Estimate], amaf: &mut [f32]) {
        on_kernel!(self.kernel, _simd => self.sum_up(leaves, estimates, amaf));
    }
}

/// The best of some moves, given as cells by direction, and its worth. That is the value of its own
/// stone's cell less that of the other's, plus so much for each unit of its logit.
#[inline(always)]
fn best_move<S: Simd>(
    simd: S,
    state: &TongaState,
    moves: [Cells; 8],
    values: &CellValues,
    logits: Option<(&[i16], f32)>,
) -> Option<(Action, f32)> {
    let (geometry, length) = (state.game().geometry(), run_length(state.game().num_cells()));
    // Floats from 32 to 64 share their exponent, so their mantissas order them. Each move becomes
    // one integer, and the largest wins:
    //
    //     | 21 bits of the mantissa of 48 + worth | 3 bits of direction | 7 bits of cell |
    let zero = i32x16::splat(simd, 0);
    let (mut tops, lanes) = (zero, i32x16::from_fn(simd, |lane| lane as i32));
    for (&direction, cells) in state.game().directions().iter().zip(moves) {
        let others = &values[PADDING.wrapping_add_signed(geometry.offset(direction))..];
        for first in (0..length).step_by(RUN) {
            let own = f32x16::from_slice(simd, &values[PADDING + first..][..RUN]);
            let mut worths = own - f32x16::from_slice(simd, &others[first..][..RUN]) + 48.0;
            if let Some((logits, per_logit)) = logits {
                let (mut floats, logits) =
                    ([0.0; RUN], &logits[direction as usize * length + first..][..RUN]);
                floats.iter_mut().zip(logits).for_each(|(float, &logit)| *float = logit.into());
                worths += f32x16::from_slice(simd, &floats) * per_logit;
            }
            let bits: i32x16<S> = worths.bitcast();
            let mantissas = (bits - 32.0f32.to_bits() as i32).max(4).min((1 << 23) - 1);
            let keys = mantissas >> 2 << 10 | (lanes + ((direction as usize) << 7 | first) as i32);
            let is_move = mask32x16::from_bitmask(simd, (cells.0 >> first) as u64 & 0xffff);
            tops = tops.max(is_move.select(keys, zero));
        }
    }
    let top = tops.as_slice().iter().fold(0, |top, &key| key.max(top)) as u32;
    let (direction, cell) = (Direction::ALL[top as usize >> 7 & 7], top as usize & 127);
    let worth = f32::from_bits(32.0f32.to_bits() | top >> 10 << 2) - 48.0;
    (top != 0).then(|| (geometry.action(direction, cell), worth))
}
