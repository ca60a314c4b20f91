//! Turning what a search saw of a move into its expected return and margin.
//!
//! A search's own values are biased: they come from weak playouts, and it stops visiting a move that
//! had bad luck. So both figures are regressions, which `make train` fits to games that were played
//! out after moves of every rank. The fewer its visits, the more a move is judged by its prior and by
//! the other moves.

use rules::State;
use rules::random::Rng;

use super::Constants;
use super::tree::{Edge, ROOT, Tree};
use crate::search::{Playable, Playout};

/// An estimated share stays this far from 0 and 1, so that it never ties with a proven one.
pub const MIN_SHARE: f64 = 0.001;

/// A margin's terms are clamped to this, since a game cannot be more than settled.
const MAX_TERM: f64 = 4.0;

const SPREAD_PLAYOUTS: usize = 64;

/// The weights of [`Evidence::value_terms`] and [`Evidence::margin_terms`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Calibration {
    pub value: [f32; 11],
    pub margin: [f32; 8],
}

impl Calibration {
    const NAMES: [&str; 19] = [
        "value_logit",
        "value_logit_by_stage",
        "value_logit_by_cells",
        "value_offset",
        "value_best_prior",
        "value_noise",
        "value_logit_by_noise",
        "value_mean_logit_by_noise",
        "value_prior_by_noise",
        "value_mean_prior_by_noise",
        "value_best_prior_by_noise",
        "margin_offset",
        "margin_lead",
        "margin_lead_by_stage",
        "margin_value",
        "margin_value_by_stage",
        "margin_mean_lead_by_noise",
        "margin_prior_by_noise",
        "margin_best_prior",
    ];

    /// The mover's expected share of the win.
    pub fn share(&self, evidence: &Evidence) -> f64 {
        let logit = weighted(evidence.value_terms(), self.value);
        1.0 / (1.0 + evidence.rivals * libm::exp(-logit))
    }

    /// The mover's expected final lead, given its share of the win.
    pub fn margin(&self, evidence: &Evidence, share: f64) -> f64 {
        evidence.own.lead + evidence.spread * weighted(evidence.margin_terms(share), self.margin)
    }
}

impl Constants for Calibration {
    fn named(&mut self) -> Vec<(String, &mut f32)> {
        let names = Self::NAMES.into_iter().map(str::to_owned);
        names.zip(self.value.iter_mut().chain(&mut self.margin)).collect()
    }
}

fn weighted<const N: usize>(terms: [f64; N], weights: [f32; N]) -> f64 {
    terms.iter().zip(weights).map(|(term, weight)| term * f64::from(weight)).sum()
}

/// A move's figures in the tree, for its mover.
#[derive(Clone, Copy, Debug)]
pub struct Observed {
    pub utility: f64,
    pub lead: f64,
    prior: f64,
}

/// All that a move is judged by.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    pub own: Observed,
    pub visits: u64,
    /// The standard deviation of the mover's final lead in random games.
    pub spread: f64,
    /// Over all moves that were searched.
    mean: Observed,
    best_prior: f64,
    rivals: f64,
    cells_in_play: f64,
    /// Their share of all cells.
    stage: f64,
}

impl Evidence {
    /// For each move at the root.
    pub fn of_root<'a, G: Playable>(
        tree: &'a Tree<G>,
        rng: &mut Rng,
    ) -> impl Iterator<Item = Self> + use<'a, G> {
        let (state, edges) = (&tree.nodes[ROOT].state, tree.edges(ROOT));
        let observed = |edge: &Edge| {
            let value = tree.nodes[edge.node as usize].value;
            let utility = value.utilities[state.to_move()].into();
            Observed { utility, lead: value.lead.into(), prior: edge.prior.into() }
        };
        let mean_of = |figure: fn(Observed) -> f64| {
            edges.iter().map(observed).map(figure).sum::<f64>() / edges.len() as f64
        };
        let mean = Observed {
            utility: mean_of(|each| each.utility),
            lead: mean_of(|each| each.lead),
            prior: mean_of(|each| each.prior),
        };
        let (spread, cells_in_play) = (spread::<G>(state, rng), G::cells_in_play(state) as f64);
        edges.iter().map(move |edge| Self {
            own: observed(edge),
            visits: tree.nodes[edge.node as usize].visits,
            spread,
            mean,
            best_prior: edges[0].prior.into(),
            rivals: (state.game().players() - 1) as f64,
            cells_in_play,
            stage: cells_in_play / state.game().num_cells() as f64,
        })
    }

    /// Their weighted sum is the logit of the mover's share, less that of an even share.
    pub fn value_terms(&self) -> [f64; 11] {
        let (logit, noise) = (self.logit(self.own.utility), self.noise());
        [
            logit,
            logit * self.stage,
            logit * self.cells_in_play / 100.0,
            1.0,
            self.best_prior,
            noise,
            noise * logit,
            noise * (self.logit(self.mean.utility) - logit),
            noise * (self.own.prior - self.best_prior),
            noise * (self.mean.prior - self.best_prior),
            noise * self.best_prior,
        ]
    }

    /// Their weighted sum is what the final lead adds to the search's, in units of the spread.
    pub fn margin_terms(&self, share: f64) -> [f64; 8] {
        let scaled = |lead: f64| (lead / self.spread.max(f64::EPSILON)).clamp(-MAX_TERM, MAX_TERM);
        let (lead, value) = (scaled(self.own.lead), self.logit(share).clamp(-MAX_TERM, MAX_TERM));
        [
            1.0,
            lead,
            lead * self.stage,
            value,
            value * self.stage,
            self.noise() * scaled(self.mean.lead - self.own.lead),
            self.noise() * (self.own.prior - self.best_prior),
            self.best_prior,
        ]
    }

    fn noise(&self) -> f64 {
        (self.visits.max(1) as f64).sqrt().recip()
    }

    fn logit(&self, share: f64) -> f64 {
        let share = share.clamp(MIN_SHARE, 1.0 - MIN_SHARE);
        libm::log(self.rivals * share / (1.0 - share))
    }
}

/// A seat's score less the best other one.
pub fn lead_of(state: &impl State, seat: usize) -> f64 {
    let mut scores = state.scores();
    let own = std::mem::take(&mut scores[seat]);
    f64::from(own) - f64::from(scores.into_iter().fold(0, u16::max))
}

fn spread<G: Playable>(state: &G::State, rng: &mut Rng) -> f64 {
    let mut playout = G::Playout::new(state.game());
    let leads =
        [(); SPREAD_PLAYOUTS].map(|()| lead_of(&playout.finish(state, rng), state.to_move()));
    let mean = leads.iter().sum::<f64>() / SPREAD_PLAYOUTS as f64;
    (leads.iter().map(|lead| (lead - mean).powi(2)).sum::<f64>() / SPREAD_PLAYOUTS as f64).sqrt()
}
