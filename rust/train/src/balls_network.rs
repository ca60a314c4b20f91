//! Fitting the network of Balls to Expert's games.

use engine::balls::heuristics::inputs_of;
use engine::balls::heuristics::network::{Features, rows, softmax};
use engine::search::expert::Knowledge;
use engine::search::expert::network::Row;
use rules::balls::{Balls, BallsState, Phase};
use rules::random::{Purpose, Rng};
use rules::{MAX_PLAYERS, State};

use crate::descent::{self, Pass};
use crate::games::{on_all_cores, opening, play, share, simulations};

/// Boards, as size and colours. The default one gets most of the games.
const BOARDS: [(usize, usize); 16] = [
    (7, 6),
    (7, 6),
    (7, 6),
    (7, 6),
    (7, 6),
    (7, 6),
    (7, 6),
    (7, 6),
    (7, 6),
    (5, 4),
    (5, 6),
    (7, 4),
    (7, 8),
    (9, 4),
    (9, 5),
    (9, 8),
];
const SIMULATIONS: u64 = 48;
/// Up to so many random actions come first, so that poor positions are seen too.
const MAX_OPENING: usize = 16;
/// The weight in a target of the next turn's target. The rest goes to the search's value: TD(λ).
const LAMBDA: f32 = 0.8;
const EPOCHS: usize = 3;
const RATE: f32 = 0.004;

type Sample = (Features, [f32; MAX_PLAYERS]);

pub fn untrained(players: usize) -> &'static [Row] {
    descent::untrained(rows(players), 0.2).leak()
}

pub fn any_board(players: usize, rng: &mut Rng) -> Balls {
    let (size, colors) = BOARDS[rng.below(BOARDS.len())];
    Balls::new(players, size, Some(colors), false).expect("these boards exist")
}

fn samples_of_game(knowledge: &Knowledge, players: usize, mut rng: Rng) -> Vec<Sample> {
    let start = opening(any_board(players, &mut rng), rng.next_u64(), rng.below(MAX_OPENING));
    let mut seen = Vec::new();
    let watch = |state: &BallsState, (_, estimate)| seen.push((*state, estimate));
    let outcome = play::<Balls>(start, |_| (knowledge, simulations(SIMULATIONS)), &mut rng, watch);
    let (mut target, mut samples) = ([0, 1, 2, 3].map(|seat| share(&outcome, seat)), Vec::new());
    for (state, estimate) in seen.into_iter().rev() {
        if let Some(estimate) = estimate.filter(|_| state.phase() == Phase::Turn) {
            let total: f32 = estimate.utilities[..players].iter().sum();
            for (target, utility) in target[..players].iter_mut().zip(estimate.utilities) {
                *target = LAMBDA * *target + (1.0 - LAMBDA) * utility / total;
            }
        }
        if state.phase() == Phase::Turn {
            let mut from_mover = target;
            from_mover[..players].rotate_left(state.to_move());
            samples.push((inputs_of(&state).features(), from_mover));
        }
    }
    samples
}

/// Plays `games` with this knowledge, and trains its network on them. Returns the new weights, and
/// their log loss in bits on a twentieth of the games, which they have not seen.
pub fn generation(
    knowledge: &Knowledge,
    players: usize,
    games: u64,
    seed: u64,
) -> (&'static [Row], f32) {
    let of_game = |game| samples_of_game(knowledge, players, Rng::new(seed, game, Purpose::Search));
    let samples: Vec<_> = on_all_cores(games, of_game).into_iter().flatten().collect();
    descent::fit(knowledge.network, &samples, (EPOCHS, RATE, seed), |weights, sample, rate| {
        learn(weights, sample, players, rate)
    })
}

/// One step of gradient descent on the log loss, which it returns.
fn learn(weights: &mut [Row], (features, target): &Sample, players: usize, rate: f32) -> f32 {
    let pass = Pass::forward(weights, features.inputs(), features.output);
    let shares = softmax(pass.outputs, players);
    let steps = [0, 1, 2, 3].map(|seat| rate * (shares[seat] - target[seat]));
    pass.back(weights, &steps[..players], 1.0);
    (0..players).map(|seat| -target[seat] * shares[seat].log2()).sum()
}
