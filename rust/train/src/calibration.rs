//! Fitting `analyze`'s values and margins to the results that Expert gets after moves of every rank.

use engine::runtime::Control;
use engine::search::expert::{Evidence, Knowledge, lead_of};
use engine::search::{Playable, analyze};
use rules::State;
use rules::random::{Purpose, Rng};

use crate::games::{config, on_all_cores, play, share, simulations};

/// The budgets of the games that supply the positions, of the analyses, and of the games played out.
const SUPPLYING: [u64; 3] = [1, 30, 400];
const ANALYSING: [u64; 6] = [1, 300, 1000, 3000, 10_000, 30_000];
const PLAYING_OUT: u64 = 400;

const POSITIONS_PER_GAME: usize = 2;
const MOVES_PER_POSITION: usize = 6;
const SWEEPS: usize = 3000;

/// A move as `analyze` saw it, and how the game then ended for its mover.
struct Sample {
    evidence: Evidence,
    /// The share of the win, if that was proven.
    proven: Option<f64>,
    share: f64,
    lead: f64,
}

pub fn fit<G: Playable>(
    mut knowledge: Knowledge,
    start: impl Fn(&mut Rng) -> G::State + Sync,
    (seed, games): (u64, u64),
) -> Knowledge {
    let of_game = |game| {
        let mut rng = Rng::new(seed, game, Purpose::Search);
        samples_of_game::<G>(&knowledge, start(&mut rng), &mut rng)
    };
    let samples: Vec<_> = on_all_cores(games, of_game).into_iter().flatten().collect();
    let rivals = (start(&mut Rng::new(seed, 0, Purpose::Search)).game().players() - 1) as f64;
    let unproven = samples.iter().filter(|sample| sample.proven.is_none());
    let shares = unproven.map(|sample| (sample.evidence.value_terms(), sample.share));
    knowledge.calibration.value = regression(&shares.collect::<Vec<_>>(), |logit| {
        let share = 1.0 / (1.0 + rivals * (-logit).exp());
        (share, share * (1.0 - share))
    });
    let open = samples.iter().filter(|sample| sample.evidence.spread > 0.0);
    let leads = open.map(|Sample { evidence, proven, lead, .. }| {
        let share = proven.unwrap_or_else(|| knowledge.calibration.share(evidence));
        (evidence.margin_terms(share), (lead - evidence.own.lead) / evidence.spread)
    });
    knowledge.calibration.margin = regression(&leads.collect::<Vec<_>>(), |sum| (sum, 1.0));
    knowledge
}

fn samples_of_game<G: Playable>(
    knowledge: &Knowledge,
    start: G::State,
    rng: &mut Rng,
) -> Vec<Sample> {
    let (mut states, mut samples) = (Vec::new(), Vec::new());
    let supplying = simulations(SUPPLYING[rng.below(SUPPLYING.len())]);
    play::<G>(start, |_| (knowledge, supplying), rng, |state, _| states.push(*state));
    for _ in 0..POSITIONS_PER_GAME.min(states.len()) {
        // Early positions are drawn more often, since most late ones are settled.
        let state = states[rng.below(states.len()).min(rng.below(states.len()))];
        let (seat, players) = (state.to_move(), state.game().players() as f64);
        let limits = simulations(ANALYSING[rng.below(ANALYSING.len())]);
        let analysis = analyze::<G>(&state, config(knowledge), &limits, &Control::default(), rng);
        let moves = analysis.expect("there is memory for a tree").moves;
        for _ in 0..MOVES_PER_POSITION {
            // The logarithm of the rank is uniform: as many from 1 to 9 as from 10 to 99.
            let rank = (moves.len() as f64 + 1.0).powf(rng.below(1000) as f64 / 1000.0);
            let rated = &moves[rank as usize - 1];
            let mut end = state.after(rated.action);
            let playing = |_| (knowledge, simulations(PLAYING_OUT));
            let outcome = play::<G>(end, playing, rng, |now, choice| end = now.after(choice.0));
            samples.push(Sample {
                evidence: rated.evidence,
                proven: rated.exact.then(|| (1.0 + rated.value * (players - 1.0)) / players),
                share: share(&outcome, seat).into(),
                lead: lead_of(&end, seat),
            });
        }
    }
    samples
}

/// The weights of a generalized linear model, by Newton's method on one weight at a time. `link`
/// turns a weighted sum of the terms into a prediction and its derivative.
fn regression<const N: usize>(
    rows: &[([f64; N], f64)],
    link: impl Fn(f64) -> (f64, f64),
) -> [f32; N] {
    let (mut weights, mut sums) = ([0.0; N], vec![0.0; rows.len()]);
    for place in (0..N).cycle().take(N * SWEEPS) {
        let (mut slope, mut curvature) = (0.0, 1e-6);
        for ((terms, target), &sum) in rows.iter().zip(&sums) {
            let (prediction, derivative) = link(sum);
            slope += (target - prediction) * terms[place];
            curvature += derivative * terms[place].powi(2);
        }
        let step = slope / curvature;
        weights[place] += step;
        sums.iter_mut().zip(rows).for_each(|(sum, (terms, _))| *sum += step * terms[place]);
    }
    weights.map(|weight| weight as f32)
}
