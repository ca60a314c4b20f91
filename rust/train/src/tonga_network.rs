//! Fitting the network of Tonga to the moves that Expert's search prefers.

use engine::search::Heuristics;
use engine::search::expert::network::{OUTPUTS, Row};
use engine::search::expert::{Knowledge, visits};
use engine::tonga::heuristics::TongaHeuristics;
use engine::tonga::heuristics::shapes::{self, Features, ROWS};
use rules::random::{Purpose, Rng};
use rules::tonga::{Scoring, Ties, Tonga, TongaState};
use rules::{Action, Game, State};

use crate::descent::{self, Pass};
use crate::games::{config, on_all_cores, opening, simulations};

const SIMULATIONS: u64 = 2500;
/// A prior as large as the root's best is worth so much as a logit.
const SHARPNESS: f32 = 8.0;
const EPOCHS: usize = 6;
const RATE: f32 = 0.01;
/// Every cell changes the output layer, so its steps are smaller.
const OUTPUT_RATE: f32 = 0.03;

struct Sample {
    state: TongaState,
    /// Each live cell, its features and its AMAF value.
    cells: Vec<(u8, Features, f32)>,
    /// The chance that each move should get.
    targets: Vec<(Action, f32)>,
}

/// The outputs start at 0, which leaves the AMAF values as they are.
pub fn untrained() -> &'static [Row] {
    let mut rows = descent::untrained(ROWS, 0.3);
    rows[..OUTPUTS].fill(Row([0.0; _]));
    rows.leak()
}

/// The default rules most of the time.
pub fn any_rules(rng: &mut Rng) -> Tonga {
    if rng.below(5) < 3 {
        return Tonga::default();
    }
    let (size, scoring) = (6 + rng.below(6), Scoring::ALL[rng.below(5).saturating_sub(2)]);
    Tonga::new(
        size,
        rng.below(3) > 0,
        3 - rng.below(5).saturating_sub(2),
        scoring,
        Ties::NextIsland,
    )
    .expect("these rules exist")
}

/// A position as a node of a tree would see it: with its parent's AMAF statistics and some of its
/// own, or as the root.
fn sample(
    knowledge: &Knowledge,
    [before, state]: [&TongaState; 2],
    found: &[(Action, u64)],
    rng: &mut Rng,
) -> Sample {
    let (is_root, count) = (rng.below(4) == 0, state.game().num_cells());
    let root = if is_root { state } else { before };
    let mut heuristics = TongaHeuristics::new(root, knowledge, config(knowledge).kernel, rng);
    let (inherited, own) = (heuristics.survey(root, 4, rng), heuristics.survey(state, 1, rng));
    let (old, new) = (knowledge.tonga.inherited_visits, [1.0, 3.0, 8.0][rng.below(3)]);
    let blend = |at: usize| old * inherited[at] + new * own[at];
    let mut cells = Vec::new();
    shapes::features(state, (!is_root).then_some(before), |cell, features| {
        cells.push((cell as u8, *features, blend(cell) / (blend(count + cell) + 1.0)));
    });
    // Every move that is tried gets some visits, so the power keeps those from counting.
    let weight = |visits: u64| (visits as f32).powf(1.5);
    let total: f32 = found.iter().map(|&(_, visits)| weight(visits)).sum();
    let targets = found.iter().map(|&(action, visits)| (action, weight(visits) / total)).collect();
    Sample { state: *state, cells, targets }
}

fn samples_of_game(knowledge: &Knowledge, mut rng: Rng) -> Vec<Sample> {
    let mut before = opening(any_rules(&mut rng), rng.next_u64(), rng.below(4));
    let (mut action, mut samples) = (before.random_action(&mut rng), Vec::new());
    while let Some(state) =
        action.map(|action| before.after(action)).filter(|state| state.count_actions() > 8)
    {
        let found = visits::<Tonga>(&state, config(knowledge), &simulations(SIMULATIONS), &mut rng);
        samples.extend([(); 2].map(|()| sample(knowledge, [&before, &state], &found, &mut rng)));
        // A tree is full of second-rate moves, so some are played here too.
        let any = found[rng.below(found.len())];
        let best = found.iter().max_by_key(|found| found.1).copied().filter(|_| rng.below(6) > 0);
        (before, action) = (state, Some(best.unwrap_or(any).0));
    }
    samples
}

/// Plays `games` with this knowledge, and trains its network on them. Returns the new weights, and
/// their log loss in bits on a twentieth of the games, which they have not seen.
pub fn generation(knowledge: &Knowledge, games: u64, seed: u64) -> (&'static [Row], f32) {
    let of_game = |game| samples_of_game(knowledge, Rng::new(seed, game, Purpose::Search));
    let samples: Vec<_> = on_all_cores(games, of_game).into_iter().flatten().collect();
    descent::fit(knowledge.network, &samples, (EPOCHS, RATE, seed), learn)
}

/// One step of gradient descent on the log loss, which it returns.
fn learn(weights: &mut [Row], Sample { state, cells, targets }: &Sample, rate: f32) -> f32 {
    let geometry = state.game().geometry();
    let stones = |action: Action| {
        let (direction, cell) = geometry.split(action);
        (cell, cell.wrapping_add_signed(geometry.offset(direction)))
    };
    let passes: Vec<_> = cells.iter().map(|cell| Pass::forward(weights, &cell.1, 0)).collect();
    // By cell, what its own stone and the other stone multiply a move's odds by.
    let [mut odds, mut slopes] = [[[0.0f64; 2]; 128]; 2];
    for (&(cell, _, value), pass) in cells.iter().zip(&passes) {
        let [a, b, c, d] = pass.outputs;
        let logits = [value + value * a + b, -(value + value * c + d)];
        odds[usize::from(cell)] =
            logits.map(|logit| f64::from(SHARPNESS * logit).clamp(-200.0, 200.0).exp());
    }
    let odds_of = |(own, other): (usize, usize)| odds[own][0] * odds[other][1];
    let total: f64 = state.actions().map(stones).map(odds_of).sum();
    let chances = state.actions().map(|action| (action, odds_of(stones(action)) / total));
    for (action, chance) in
        chances.chain(targets.iter().map(|&(action, target)| (action, -f64::from(target))))
    {
        slopes[stones(action).0][0] += chance;
        slopes[stones(action).1][1] -= chance;
    }
    for (&(cell, _, value), pass) in cells.iter().zip(&passes) {
        let [own, other] = slopes[usize::from(cell)].map(|slope| rate * SHARPNESS * slope as f32);
        let value = value.clamp(-2.0, 2.0);
        pass.back(weights, &[own * value, own, other * value, other], OUTPUT_RATE);
    }
    targets
        .iter()
        .map(|&(action, target)| -target * (odds_of(stones(action)) / total).log2() as f32)
        .sum()
}
