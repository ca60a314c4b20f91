//! What searches saw of moves, beside how Expert's games then ended. `train/calibration.py` fits the
//! values and margins of `analyze`, `label` and `review` to these samples.

use engine::runtime::{Control, Limits};
use engine::search::expert::{Knowledge, MoveValue, best_move, compare, lead_of};
use engine::search::{Playable, analyze, level};
use rules::random::{Purpose, Rng};
use rules::{Action, MAX_PLAYERS, State};

use crate::games::{config, on_all_cores, share, simulations};

/// The budget of the play that a value assumes.
const PLAYING: u64 = 500;

/// Each search draws its budget from one of these lists.
const ANALYSING: [u64; 10] = [1, 100, 100, 300, 500, 1000, 1000, 2000, 8000, 30_000];
const REVIEWING: [u64; 4] = [100, 1000, 3000, 15_000];
const LABELLING: [u64; 12] = [1, 1, 10, 30, 100, 100, 100, 100, 100, 100, 200, 1500];
const LABELLING_DEEPLY: [u64; 4] = [3000, 5000, 10_000, 30_000];

/// With these budgets, the best move of an analysis is about as good as one of that play.
const ANALYSING_IN_PLAY: [u64; 4] = [1000, 1500, 2000, 3000];

/// The chance that a position in play is labelled, and that an analysis chooses its move.
const LABELLED: f64 = 0.3;
const ANALYSED: f64 = 0.04;

const REVIEWED: f64 = 0.12;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Games after a poor opening, or after a move of any rank.
    Varied,
    /// Games with no poor move, which stay level for longest and are hardest to judge.
    Level,
    /// Games of both kinds, with labels from long searches.
    Deep,
}

/// A row for each sample of the games from these starts: the network's inputs; the search's leads,
/// filled up with NaN; its spread; the fixed share of a tie, or NaN; whether the value was proven; the
/// mover's share of the win and its final lead; and the number of the game.
pub fn rows<G: Playable>(
    knowledge: &Knowledge<G>,
    starts: &[G::State],
    seed: u64,
    kind: Kind,
) -> Vec<f32> {
    let of_game = |index: u64| {
        let rng = &mut Rng::new(seed, index, Purpose::Search);
        let start = starts[index as usize];
        let is_varied = kind == Kind::Varied || kind == Kind::Deep && rng.below(3) > 0;
        let start = if is_varied { opening::<G>(start, knowledge, rng) } else { start };
        let (samples, end) = play(knowledge, start, (kind, is_varied), rng);
        let mut rows = Vec::new();
        for (seat, MoveValue { evidence, exact, .. }) in samples {
            rows.extend(evidence.inputs);
            rows.extend(
                (0..MAX_PLAYERS - 1).map(|at| *evidence.leads.get(at).unwrap_or(&f32::NAN)),
            );
            rows.extend([evidence.spread, evidence.tie_share.unwrap_or(f32::NAN), exact.into()]);
            rows.extend([share(&end.judge(), seat), lead_of(&end, seat) as f32, index as f32]);
        }
        rows
    };
    on_all_cores(starts.len() as u64, of_game).concat()
}

/// Most are short, since the start is where a value is hardest to tell.
fn opening<G: Playable>(start: G::State, knowledge: &Knowledge<G>, rng: &mut Rng) -> G::State {
    let length = match rng.below(10) {
        0..2 => 0,
        2..7 => 1 + rng.below(4),
        _ => rng.below(start.game().num_cells() * 2 / 5),
    };
    let is_random = rng.below(3) > 0;
    (0..length).fold(start, |state, _| {
        let action =
            if is_random { state.random_action(rng) } else { level_move(&state, knowledge, rng) };
        action.map(|action| state.after(action)).filter(|next| !next.is_over()).unwrap_or(state)
    })
}

fn level_move<G: Playable>(
    state: &G::State,
    knowledge: &Knowledge<G>,
    rng: &mut Rng,
) -> Option<Action> {
    let (level, kernel) = (1 + rng.below(7), config(knowledge).kernel);
    let choose = || level::choose::<G>(level as f32, state, kernel, &Control::default(), rng);
    (!state.is_over()).then(choose)
}

fn any_of(budgets: &[u64], rng: &mut Rng) -> Limits {
    simulations(budgets[rng.below(budgets.len())])
}

/// A move of any rank, and then Expert's game. Returns the samples with their seats, and the end.
fn play<G: Playable>(
    knowledge: &Knowledge<G>,
    mut state: G::State,
    (kind, is_varied): (Kind, bool),
    rng: &mut Rng,
) -> (Vec<(usize, MoveValue)>, G::State) {
    let (config, control) = (config(knowledge), &Control::default());
    let analysed = |state: &G::State, budgets: &[u64], rng: &mut Rng| {
        analyze(state, config, &any_of(budgets, rng), control, rng).expect("a tree fits").moves
    };
    let labelled = |state: &G::State, limits: Limits, rng: &mut Rng| {
        let policy = &mut vec![0.0; state.game().num_actions()];
        best_move(state, config, &limits, control, rng, policy).expect("a tree fits").0
    };
    let mut first = if !is_varied {
        (rng.below(3) == 0).then(|| analysed(&state, &ANALYSING, rng).swap_remove(0))
    } else if rng.unit() < REVIEWED {
        let played = level_move(&state, knowledge, rng).expect("the game is not over");
        let verdict = compare((&state, played), config, &any_of(&REVIEWING, rng), control, rng);
        verdict.map(|verdict| if rng.below(2) == 0 { verdict.played } else { verdict.best })
    } else if rng.below(4) > 0 {
        let mut moves = analysed(&state, &ANALYSING, rng);
        // Half are the best. Of the others, as many have a rank below 10 as from 10 to 99.
        let rank = (moves.len() as f64 + 1.0).powf((2.0 * rng.unit() - 1.0).max(0.0));
        Some(moves.swap_remove(rank as usize - 1))
    } else {
        None
    };
    let mut samples = Vec::new();
    while !state.is_over() {
        let (seat, is_early) = (state.to_move(), samples.len() < 4);
        let (rated, is_kept) = match first.take() {
            Some(rated) => (rated, true),
            None => {
                let (chance, budgets) = match kind {
                    Kind::Deep => (if is_early { 0.5 } else { 0.05 }, &LABELLING_DEEPLY[..]),
                    _ => (if is_early { 1.0 } else { LABELLED }, &LABELLING[..]),
                };
                if rng.unit() < chance {
                    samples.push((seat, labelled(&state, any_of(budgets, rng), rng)));
                }
                match rng.unit() < if is_early && !is_varied { 5.0 * ANALYSED } else { ANALYSED } {
                    true => (analysed(&state, &ANALYSING_IN_PLAY, rng).swap_remove(0), true),
                    false => (labelled(&state, simulations(PLAYING), rng), rng.below(8) == 0),
                }
            }
        };
        state = state.after(rated.action);
        samples.extend(is_kept.then_some((seat, rated)));
    }
    (samples, state)
}
