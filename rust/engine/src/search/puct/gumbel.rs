//! Gumbel search at the root (Danihelka, Guez, Schrittwieser and Silver, 2022).
//!
//! A few actions are drawn without replacement, by adding Gumbel noise to their logits. Sequential
//! halving shares the simulations among them. The target to learn from is not the visits, but the
//! priors, improved by the values found.

use rules::random::Rng;
use rules::{Action, State};

use super::{Edge, Tree};

const MAX_CANDIDATES: usize = 16;

/// The best value's lead over the worst counts as `VALUE_SCALE · (VISIT_OFFSET + most visits)` logits.
const VALUE_SCALE: f32 = 0.1;
const VISIT_OFFSET: f32 = 50.0;

/// A prior of 0 counts as this, so that every logit is finite.
const MIN_PRIOR: f32 = 1e-9;

#[derive(Default)]
pub struct Halving {
    /// Every legal action with its prior.
    priors: Vec<(Action, f32)>,
    /// The actions that are left, each with its logit plus noise.
    candidates: Vec<(Action, f32)>,
    root_value: f32,
    simulations_per_phase: usize,
    left_in_phase: usize,
}

impl Halving {
    /// Begins at a root that was just evaluated. `temperature` scales the noise.
    pub fn begin<S: State>(
        &mut self,
        tree: &Tree<S>,
        simulations: usize,
        temperature: f64,
        rng: &mut Rng,
    ) {
        let root = &tree.nodes[0];
        let prior = |action| root.scale.prior(tree.keys[usize::from(action)]).max(MIN_PRIOR);
        self.priors.clear();
        self.priors.extend(root.state.actions().map(|action| (action, prior(action))));
        self.candidates.clear();
        self.candidates.extend(self.priors.iter().map(|&(action, prior)| {
            let gumbel = -libm::log(-libm::log(rng.unit().max(f64::MIN_POSITIVE)));
            // A trace of noise breaks ties, which would favour a corner of the board.
            (action, libm::logf(prior) + (temperature.max(1e-4) * gumbel) as f32)
        }));
        let count = self.candidates.len().min(simulations).min(MAX_CANDIDATES);
        self.candidates.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        self.candidates.truncate(count);
        self.root_value = root.mean;
        self.simulations_per_phase =
            simulations / count.next_power_of_two().ilog2().max(1) as usize;
        self.begin_phase();
    }

    /// The action that the next simulation begins with.
    pub fn next(&mut self, edges: &[Edge]) -> Action {
        if self.left_in_phase == 0 {
            self.rank(edges);
            self.candidates.truncate((self.candidates.len() / 2).max(2));
            self.begin_phase();
        }
        self.left_in_phase -= 1;
        // The best come first, since the simulations may run out within a phase.
        let count = self.candidates.len();
        self.candidates[count - 1 - self.left_in_phase % count].0
    }

    /// The action to play.
    pub fn best(&mut self, edges: &[Edge]) -> Action {
        self.rank(edges);
        self.candidates[0].0
    }

    /// A weight for each legal action, in proportion to its chance in the improved policy.
    pub fn policy(&self, edges: &[Edge]) -> impl ExactSizeIterator<Item = (Action, f32)> {
        let bonus = self.bonus(edges);
        self.priors.iter().map(move |&(action, prior)| (action, prior * libm::expf(bonus(action))))
    }

    fn begin_phase(&mut self) {
        let count = self.candidates.len();
        self.left_in_phase = count * (self.simulations_per_phase / count).max(1);
    }

    fn rank(&mut self, edges: &[Edge]) {
        let bonus = self.bonus(edges);
        self.candidates.sort_by(|a, b| (b.1 + bonus(b.0)).total_cmp(&(a.1 + bonus(a.0))));
    }

    /// What an action's value adds to its logit: 0 for the best, and less for the others. An untried
    /// action has a mix of the root's value and those of the tried ones.
    fn bonus<'a>(&self, edges: &'a [Edge]) -> impl Fn(Action) -> f32 + use<'a> {
        let sum = |of: fn(&Edge) -> f64| edges.iter().map(of).sum::<f64>();
        let tried = sum(|edge| f64::from(edge.prior.max(MIN_PRIOR) * edge.mean))
            / sum(|edge| edge.prior.max(MIN_PRIOR).into());
        let visits = sum(|edge| edge.visits.into());
        let mixed = ((f64::from(self.root_value) + visits * tried) / (1.0 + visits)) as f32;
        let has_untried = edges.len() < self.priors.len();
        let values = || edges.iter().map(|edge| edge.mean).chain(has_untried.then_some(mixed));
        let (low, high) = (values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max));
        let most = edges.iter().map(|edge| edge.visits).max().unwrap_or(0);
        let scale = VALUE_SCALE * (VISIT_OFFSET + most as f32) / (high - low).max(1e-6);
        move |action| {
            let edge = edges.iter().find(|edge| edge.action == action);
            scale * (edge.map_or(mixed, |edge| edge.mean) - high)
        }
    }
}
