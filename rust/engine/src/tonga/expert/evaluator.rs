//! Values from twin playouts, which a network corrects, and priors from another network's logits and
//! the root's AMAF values.

use std::array::from_fn;

use rules::random::Rng;
use rules::tonga::{Tonga, TongaState};
use rules::{Action, Cells, Game, State};

use super::amaf::{PARTS, cell_values};
use super::network::{LOGIT, MAX_LOGITS, Workspace};
use super::priors::Priors;
use super::summary::{playout_result, summaries};
use super::value::describe;
use super::{Networks, rounded};
use crate::kernel::{Kernel, MAX_LANES, Playouts};
use crate::on_kernel;
use crate::search::expert::{Estimate, Evaluator, Knowledge, LEAVES, Survey, Tuning, constants};
use crate::tonga::islands::Islands;

/// A floor on the best AMAF value of a move at the root, which is the unit of several constants.
const MIN_ROOT_PRIOR: f32 = 0.001;

/// The result counts as settled once the playouts' mean lead is beyond one point plus this many
/// standard deviations. Between good players, the lead varies far less than in playouts.
const SETTLED: f32 = 0.5;

const MIN_SPREAD: f32 = 0.5;

constants! {
    pub struct TongaConstants {
        /// The weight of the result in a utility. The rest goes to the margin.
        winner,
        /// Margins are clamped to this many times their mean size at the root.
        max_margin,
        /// The share of the value network's corrections that is applied, or none below 0.
        trust,
        /// The bonus for having the move, in units of the best AMAF value of a move at the root.
        tempo,
        /// `exploration` and `fpu_offset` grow by these times that value.
        exploration_by_root_prior,
        fpu_offset_by_root_prior,
        /// A prior is `amaf_weight` times the move's AMAF value, plus `logit_weight` times that value
        /// at the root times its logit.
        amaf_weight,
        logit_weight,
    }
}

pub struct TongaEvaluator {
    playouts: Box<Playouts>,
    constants: TongaConstants,
    root: TongaState,
    /// The [`Survey::komi`], which is taken from White's lead.
    komi: i32,
    survey: Survey,
    kernel: Kernel,
    tuning: Tuning,
    networks: &'static Networks,
    /// The root's, which a leaf's are quickly made from.
    islands: [Islands; 2],
    workspace: Box<Workspace>,
    priors: Priors,
}

impl Clone for TongaEvaluator {
    fn clone(&self) -> Self {
        Self {
            playouts: Box::default(),
            workspace: Box::default(),
            islands: self.islands.clone(),
            ..*self
        }
    }
}

impl Evaluator<Tonga> for TongaEvaluator {
    fn new(root: &TongaState, knowledge: &Knowledge<Tonga>, kernel: Kernel, rng: &mut Rng) -> Self {
        let mut evaluator = Self {
            playouts: Box::default(),
            constants: knowledge.constants,
            root: *root,
            komi: 0,
            survey: Survey::default(),
            kernel,
            tuning: knowledge.tuning,
            networks: knowledge.network,
            islands: Default::default(),
            workspace: Box::default(),
            priors: Priors::default(),
        };
        kernel.twin_playouts(&[*root; LEAVES], rng, &mut evaluator.playouts);
        evaluator.measure_leads();
        let (values, best) = on_kernel!(kernel, simd => {
            for (color, islands) in evaluator.islands.iter_mut().enumerate() {
                islands.catch_up(simd, root.game().size(), root.stones(color));
            }
            let mut utilities = [[0; 64]; LEAVES];
            (0..LEAVES).for_each(|word| utilities[word] = evaluator.utilities(word));
            cell_values(root, &evaluator.playouts, &utilities)
        });
        let (TongaConstants { amaf_weight, logit_weight, .. }, unit) =
            (knowledge.constants, best.max(MIN_ROOT_PRIOR));
        evaluator.survey.best_prior = unit;
        evaluator.priors =
            Priors::new(values.map(|value| amaf_weight * value), logit_weight * unit / LOGIT);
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

    fn evaluate(
        &mut self,
        leaves: &[TongaState; LEAVES],
        rng: &mut Rng,
        estimates: &mut [Estimate; LEAVES],
    ) {
        self.kernel.twin_playouts(leaves, rng, &mut self.playouts);
        let summaries = summaries(self.kernel, leaves, &self.playouts, self.komi);
        let corrected = (self.constants.trust > 0.0).then(|| {
            let described = describe(self.kernel, leaves, &summaries, &self.islands);
            self.networks.value.run(self.kernel, &described)
        });
        let survey = self.survey;
        for (at, (leaf, estimate)) in leaves.iter().zip(estimates).enumerate() {
            let TongaConstants { trust, tempo, .. } =
                if leaf.is_over() { TongaConstants::default() } else { self.constants };
            let sign = if leaf.to_move() == 0 { 1.0 } else { -1.0 };
            let seen = [summaries[at].lead(), summaries[at].result];
            let corrected = corrected.as_ref().map_or(seen, |all| all[at]);
            let [lead, result] =
                [0, 1].map(|i| sign * (seen[i] + trust * (corrected[i] - seen[i])));
            let signed = survey.signed_utility(result, lead - self.komi as f32);
            let utility = 0.5 + 0.5 * signed + sign * tempo * survey.best_prior;
            estimate.lead = if self.root.to_move() == 0 { lead } else { -lead };
            estimate.utilities = [utility, 1.0 - utility, 0.0, 0.0];
        }
    }

    fn propose(
        &mut self,
        state: &TongaState,
        tried: impl Iterator<Item = Action>,
        wanted: usize,
        out: &mut Vec<(Action, f32)>,
    ) {
        let (mut untried, mut logits) = (state.legal_cells(), [0; MAX_LOGITS]);
        for (direction, cell) in tried.map(|action| state.game().geometry().split(action)) {
            untried[direction as usize] ^= Cells::single(cell);
        }
        self.workspace.islands.clone_from(&self.islands);
        self.networks.policy.run(self.kernel, state, &mut self.workspace, &mut logits);
        self.priors.best(self.kernel, state.game(), (untried, &logits), wanted, out);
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
        let per_point = 1.0 / (self.constants.max_margin * (size / MAX_LANES as f32).max(1.0));

        let summaries = summaries(self.kernel, &[self.root; LEAVES], &self.playouts, 0);
        let last_move = summaries.iter().map(|each| each.last_move).sum::<f32>() / LEAVES as f32;
        let sign = if self.root.to_move() == 0 { 1.0 } else { -1.0 };
        let (lead, komi) = (sign * mean, sign * self.komi as f32);
        self.survey = Survey {
            lead,
            spread,
            komi,
            last_move,
            best_prior: 0.0,
            winner: self.constants.winner,
            per_point,
        };
    }

    /// White's utility in each of a word's games, less a half. It is in [`PARTS`], because the compiler
    /// does not vectorize sums of floats.
    #[inline(always)]
    fn utilities(&self, word: usize) -> [i32; 64] {
        let [white, black] =
            self.playouts.scores.each_ref().map(|all| &all.as_chunks::<64>().0[word]);
        let winners = &self.playouts.winners.as_chunks::<64>().0[word];
        let (mut utilities, survey) = ([0; 64], self.survey);
        for game in 0..64 {
            let lead = i32::from(white[game]) - i32::from(black[game]);
            let result = playout_result(winners[game], 0, lead, self.komi);
            let utility = survey.signed_utility(result as f32, (lead - self.komi) as f32);
            utilities[game] = rounded(utility * PARTS / 2.0);
        }
        utilities
    }
}
