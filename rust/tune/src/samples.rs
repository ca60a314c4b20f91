//! Fitting the values and margins of `analyze` and `label` to the results that Expert gets after
//! moves of every rank.

use engine::runtime::Control;
use engine::search::expert::{Calibration, Evidence, Knowledge, MoveValue, best_move, lead_of};
use engine::search::{Playable, analyze};
use rules::State;
use rules::random::{Purpose, Rng};

use crate::constants::Tunable;
use crate::games::{config, on_all_cores, opening, play, share, simulations};

/// The budgets of the games that supply the positions, of the searches, and of the games played out.
const SUPPLYING: [u64; 3] = [1, 1, 100];
const ANALYSING: [u64; 6] = [1, 300, 1000, 3000, 10_000, 30_000];
const LABELLING: [u64; 6] = [1, 30, 100, 100, 400, 2000];
const PLAYING_OUT: u64 = 150;

const POSITIONS_PER_GAME: usize = 2;
const MOVES_PER_POSITION: usize = 4;
const LABELS_PER_GAME: usize = 3;
const MAX_OPENING: usize = 8;
const SWEEPS: usize = 1000;
/// Keeps a weight small where the samples say little about it.
const RIDGE: f64 = 0.02;

/// A move as a search saw it, and how the game then ended for its mover.
struct Sample {
    evidence: Evidence,
    /// The share of the win, if that was proven.
    proven: Option<f64>,
    share: f64,
    lead: f64,
}

pub fn fit<G: Tunable>(
    game: G,
    knowledge: Knowledge<G>,
    (seed, games): (u64, u64),
) -> Knowledge<G> {
    let of_game = |index| {
        let mut rng = Rng::new(seed, index, Purpose::Search);
        let start = opening(game.any_rules(&mut rng), rng.next_u64(), rng.below(MAX_OPENING));
        samples_of_game(&knowledge, start, &mut rng)
    };
    let (analysed, labelled): (Vec<_>, Vec<_>) = on_all_cores(games, of_game).into_iter().unzip();
    let [calibration, calibration_of_best] = [analysed, labelled]
        .map(|samples| fitted(&samples.into_iter().flatten().collect::<Vec<_>>(), game.players()));
    Knowledge { calibration, calibration_of_best, ..knowledge }
}

fn fitted(samples: &[Sample], players: usize) -> Calibration {
    let (mut calibration, rivals) = (Calibration::default(), (players - 1) as f64);
    let unproven = samples.iter().filter(|sample| sample.proven.is_none());
    let shares = unproven.map(|sample| (sample.evidence.value_terms(), sample.share));
    calibration.value = regression(&shares.collect::<Vec<_>>(), |logit| {
        let share = 1.0 / (1.0 + rivals * (-logit).exp());
        (share, share * (1.0 - share))
    });
    let open = samples.iter().filter(|sample| sample.evidence.spread > 0.0);
    let leads = open.map(|Sample { evidence, proven, lead, .. }| {
        let share = proven.unwrap_or_else(|| calibration.share(evidence));
        (evidence.margin_terms(share), (lead - evidence.own.lead) / evidence.spread)
    });
    calibration.margin = regression(&leads.collect::<Vec<_>>(), |sum| (sum, 1.0));
    calibration
}

/// Those of `analyze`, and those of `label`.
fn samples_of_game<G: Playable>(
    knowledge: &Knowledge<G>,
    start: G::State,
    rng: &mut Rng,
) -> (Vec<Sample>, Vec<Sample>) {
    let (config, control) = (config(knowledge), Control::default());
    let mut states =
        play(start, |_| knowledge, simulations(SUPPLYING[rng.below(SUPPLYING.len())]), rng);
    states.pop();
    // Early positions are drawn more often, since most late ones are settled.
    let any_state = |rng: &mut Rng| states[rng.below(states.len()).min(rng.below(states.len()))];
    let any_of = |budgets: [u64; 6], rng: &mut Rng| simulations(budgets[rng.below(budgets.len())]);
    let (mut analysed, mut labelled) = (Vec::new(), Vec::new());
    for _ in 0..POSITIONS_PER_GAME.min(states.len()) {
        let (state, limits) = (any_state(rng), any_of(ANALYSING, rng));
        let moves = analyze(&state, config, &limits, &control, rng).expect("a tree fits").moves;
        for _ in 0..MOVES_PER_POSITION {
            // The logarithm of the rank is uniform: as many from 1 to 9 as from 10 to 99.
            let rank = (moves.len() as f64 + 1.0).powf(rng.below(1000) as f64 / 1000.0);
            analysed.push(played_out(knowledge, &state, &moves[rank as usize - 1], rng));
        }
    }
    for _ in 0..LABELS_PER_GAME.min(states.len()) {
        let (state, limits) = (any_state(rng), any_of(LABELLING, rng));
        let policy = &mut vec![0.0; state.game().num_actions()];
        let best = best_move(&state, config, &limits, &control, rng, policy).expect("a tree fits");
        labelled.push(played_out(knowledge, &state, &best, rng));
    }
    (analysed, labelled)
}

fn played_out<G: Playable>(
    knowledge: &Knowledge<G>,
    state: &G::State,
    rated: &MoveValue,
    rng: &mut Rng,
) -> Sample {
    let (seat, players) = (state.to_move(), state.game().players() as f64);
    let states = play(state.after(rated.action), |_| knowledge, simulations(PLAYING_OUT), rng);
    let end = &states[states.len() - 1];
    Sample {
        evidence: rated.evidence,
        proven: rated.exact.then(|| (1.0 + rated.value * (players - 1.0)) / players),
        share: share(&end.judge(), seat).into(),
        lead: lead_of(end, seat),
    }
}

/// The weights of a generalized linear model, by Newton's method on one weight at a time. `link`
/// turns a weighted sum of the terms into a prediction and its derivative.
fn regression<const N: usize>(
    rows: &[([f64; N], f64)],
    link: impl Fn(f64) -> (f64, f64),
) -> [f32; N] {
    let (mut weights, mut sums) = ([0.0; N], vec![0.0; rows.len()]);
    for place in (0..N).cycle().take(N * SWEEPS) {
        let (mut slope, mut curvature) = (-RIDGE * weights[place], RIDGE);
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
