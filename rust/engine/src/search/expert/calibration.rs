//! Turning what a search saw of a move into its expected return and margin.
//!
//! A search's own values are biased: they come from weak playouts, and it stops visiting a move that
//! had bad luck. So a small network, which `train/calibration.py` fits to Expert's games, corrects the
//! mover's lead over each rival and says how uncertain it is. The final lead is then taken to have a
//! logistic distribution. The margin is its mean, and the value follows from the chances that it is
//! above 0 and exactly 0. So head starts and tie rules count by arithmetic, and are not learned.

use arrayvec::ArrayVec;
use rules::{MAX_PLAYERS, State};

use super::knowledge::read_floats;
use super::tree::{Edge, Goal, ROOT, Tree};
use super::{Estimate, Expertise, GAME_INPUTS, WeightsError};

/// An estimated share stays this far from 0 and 1, so that it never ties with a proven one.
pub const MIN_SHARE: f64 = 0.001;

/// The longest search that the network was trained on.
const MAX_VISITS: f32 = 30_000.0;

const MAX_RIVALS: usize = MAX_PLAYERS - 1;

/// The inputs describe the game, the search, the move, and what is proven of the move.
pub const INPUTS: usize = GAME_INPUTS + 12 + 15 + PROOF_INPUTS;
const PROOF_INPUTS: usize = 2;
const HIDDEN: usize = 32;
/// A correction for each rival, the logarithm of the scale, and the logit of winning a tie-break.
const OUTPUTS: usize = MAX_RIVALS + 2;

/// Each layer is a row of biases, and then a row of weights for each of its inputs.
pub struct Calibration(Vec<f32>);

/// What the mover can expect of the game's end.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    pub share: f64,
    /// Its lead in points over the best other seat.
    pub margin: f64,
}

impl Calibration {
    const WEIGHTS: usize = (INPUTS + 1) * HIDDEN + (HIDDEN + 1) * (HIDDEN + OUTPUTS);

    pub fn read(file: &[u8]) -> Result<Self, WeightsError> {
        read_floats(file, &format!("calibration {INPUTS} {HIDDEN}"), Self::WEIGHTS).map(Self)
    }

    pub fn forecast(&self, evidence: &Evidence) -> Forecast {
        let weights = &mut &self.0[..];
        let first = layer::<HIDDEN>(weights, &evidence.inputs).map(|sum| sum.max(0.0));
        let second = layer::<HIDDEN>(weights, &first).map(|sum| sum.max(0.0));
        let [corrections @ .., log_scale, tie_logit] =
            layer::<OUTPUTS>(weights, &second).map(f64::from);
        let spread = f64::from(evidence.spread);
        let scale = spread * libm::exp(log_scale.clamp(-6.0, 2.0));
        let corrected = |(&lead, correction): (&f32, f64)| f64::from(lead) + spread * correction;
        let leads = evidence.leads.iter().zip(corrections).map(corrected);
        // The expected lead over the best of several rivals is a soft minimum.
        let least = leads.clone().fold(f64::MAX, f64::min);
        let sum: f64 = leads.map(|lead| libm::exp((least - lead) / scale)).sum();
        let margin = least - scale * libm::log(sum);
        let [ahead, not_behind] = [-0.5, 0.5].map(|half| sigmoid((margin + half) / scale));
        let tie_share = evidence.tie_share.map_or_else(|| sigmoid(tie_logit), f64::from);
        Forecast { share: ahead + tie_share * (not_behind - ahead), margin }
    }
}

/// Takes the layer's rows off the front of `weights`.
fn layer<const N: usize>(weights: &mut &[f32], inputs: &[f32]) -> [f32; N] {
    let rows = weights.split_off(..(inputs.len() + 1) * N).expect("the file has every layer");
    let (rows, _) = rows.as_chunks::<N>();
    let mut sums = rows[0];
    for (row, input) in rows[1..].iter().zip(inputs) {
        sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
    }
    sums
}

fn sigmoid(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

fn logit(utility: f32) -> f32 {
    let share = utility.clamp(MIN_SHARE as f32, 1.0 - MIN_SHARE as f32);
    libm::logf(share / (1.0 - share))
}

/// All that a move is judged by.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub inputs: [f32; INPUTS],
    /// The mover's final lead over each rival as the search saw it, from the next seat on.
    pub leads: ArrayVec<f32, MAX_RIVALS>,
    /// The unit of the network's corrections, in points.
    pub spread: f32,
    /// The mover's share of the win at equal scores, if the rules fix it.
    pub tie_share: Option<f32>,
    /// What the tree itself ranks moves by.
    pub lower_bound: f32,
    pub visits: u64,
    has_komi: bool,
}

impl Evidence {
    /// A function that gives the evidence for any move at the root, of which there must be one.
    pub fn at_root<G: Expertise>(tree: &Tree<G>) -> impl Fn(&Edge) -> Self {
        let (root, edges, survey) = (&tree.nodes[ROOT], tree.edges(ROOT), tree.survey);
        let (mover, players) = (root.state.to_move(), root.state.game().players());
        let seat = move |place: usize| (mover + place) % players;
        let value_of = |edge: &Edge| tree.nodes[edge.node as usize].value;
        let mean =
            |of: &dyn Fn(&Edge) -> f32| edges.iter().map(of).sum::<f32>() / edges.len() as f32;
        let gain = move |lead: f32| ((lead - survey.lead) / survey.spread).clamp(-6.0, 6.0);
        let (mean_logit, mean_gain) = (
            logit(mean(&|edge| value_of(edge).utilities[mover])),
            gain(mean(&|edge| value_of(edge).lead)),
        );
        let (root_logit, root_gain) = (logit(root.value.utilities[mover]), gain(root.value.lead));
        let (best_prior, root_visits) = (edges[0].prior, root.visits as f32);

        // By how many points each rival trails the best of them.
        let scores = root.state.scores();
        let best_score = (1..players).map(|place| scores[seat(place)]).max().unwrap_or(0);
        let gap = move |place: usize| f32::from(best_score - scores[seat(place)]);
        let clamped_gap = |place| if place < players { gap(place).min(4.0) } else { 0.0 };
        let has_komi = survey.komi != 0.0;
        let of_search = [
            f32::from(tree.even_visits == Goal::Rate(&[]).even_visits()),
            f32::from(tree.even_visits == Goal::Compare(&[]).even_visits()),
            f32::from(has_komi),
            root_visits.sqrt().recip(),
            libm::logf(root_visits.min(MAX_VISITS)),
            best_prior,
            mean(&|edge| edge.prior) - best_prior,
            mean_logit - root_logit,
            mean_gain - root_gain,
            clamped_gap(1),
            clamped_gap(2),
            clamped_gap(3),
        ];
        let mut inputs = [0.0; INPUTS];
        inputs[..GAME_INPUTS].copy_from_slice(&G::describe(&root.state, &survey));
        inputs[GAME_INPUTS..][..of_search.len()].copy_from_slice(&of_search);

        move |edge| {
            let node = &tree.nodes[edge.node as usize];
            let Estimate { utilities, lead } = node.value;
            // With two seats, the rival's utility follows from the mover's.
            let rival_logit = |place| match place < players && players > 2 {
                true => logit(utilities[seat(place)]),
                false => 0.0,
            };
            let (own_logit, own_gain) = (logit(utilities[mover]), gain(lead));
            let noise = (node.visits.max(1) as f32).sqrt().recip();
            let of_move = [
                own_logit,
                rival_logit(1),
                rival_logit(2),
                rival_logit(3),
                own_gain,
                root_logit - own_logit,
                root_gain - own_gain,
                edge.prior - best_prior,
                noise,
                noise * (mean_logit - own_logit),
                noise * (mean_gain - own_gain),
                noise * (edge.prior - best_prior),
                (node.visits as f32 / root_visits).sqrt(),
                f32::from(node.state.to_move() == mover),
                G::cells_in_play(&root.state) as f32 - G::cells_in_play(&node.state) as f32,
            ];
            let mut inputs = inputs;
            inputs[GAME_INPUTS + of_search.len()..INPUTS - PROOF_INPUTS].copy_from_slice(&of_move);
            Self {
                inputs,
                leads: (1..players).map(|place| lead + gap(place)).collect(),
                spread: survey.spread,
                tie_share: root.state.game().tie_share(mover),
                lower_bound: tree.lower_bound(ROOT, edge),
                visits: node.visits,
                has_komi,
            }
        }
    }

    /// Takes in the move's proven return. Under a dynamic komi that says nothing about the points.
    pub fn add_proof(&mut self, value: f64) {
        if !self.has_komi {
            self.inputs[INPUTS - PROOF_INPUTS..].copy_from_slice(&[1.0, value as f32]);
        }
    }
}

/// A seat's score less the best other one.
pub fn lead_of(state: &impl State, seat: usize) -> f64 {
    let mut scores = state.scores();
    let own = std::mem::take(&mut scores[seat]);
    f64::from(own) - f64::from(scores.into_iter().fold(0, u16::max))
}
