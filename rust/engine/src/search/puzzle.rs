//! Finding positions in which exactly one move wins.

use rules::random::{Coins, Purpose, Rng};
use rules::{Action, State};

use super::expert::{SearchConfig, visits};
use super::solver::{Aim, Solver};
use super::{Greedy, Playable, level};
use crate::kernel::Kernel;
use crate::runtime::{Budget, Control, Limits};

/// The level that plays the games. Equal, fallible players make close ones.
const GENERATOR_LEVEL: f32 = 6.0;

/// The solver's nodes for the first game, which bound how far from the end a puzzle lies.
const NODES: u64 = 150_000;
/// After each step of this many games, the nodes fall to a half, a third, and so on, to bound the time.
const GAMES_PER_STEP: u64 = 4;
/// The floor on those nodes: enough for a short ending.
const MIN_NODES: u64 = 3000;
const MEMORY: usize = 32 << 20;

/// To keep games close, a seat with a head start blunders. Each game changes the rate by this much,
/// a power of two so that the rate reaches exactly 1.
const BLUNDER_STEP: f64 = 1.0 / 16.0;
/// The head start is too large once its seat has won this many games with nothing but blunders.
const MAX_LOPSIDED: u64 = 2000;

const MIN_CHOICES: usize = 3;

/// A move is hard to find if Expert's tree has another favourite after this many simulations.
const SHALLOW_SIMULATIONS: u64 = 24;

pub struct Puzzle<S> {
    pub state: S,
    /// The winning action, and best play after it.
    pub line: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPuzzle {
    /// The seat that starts behind seldom or never catches up.
    HeadStart,
    /// The games had none of this difficulty, or `control` stopped the search.
    NotFound,
}

/// The seed's puzzle in a game of two.
///
/// At difficulty 1 Greedy may find the move. At 2 it misses it, but a quick search finds it. At 3
/// both miss it.
pub fn puzzle<G: Playable>(
    game: G,
    (seed, difficulty): (u64, u8),
    kernel: Kernel,
    control: &Control,
) -> Result<Puzzle<G::State>, NoPuzzle> {
    let [first, second] = [0, 1].map(|seat| game.head_start().of(seat));
    let ahead = (first != second).then_some(usize::from(second > first));
    let (mut blunder_rate, mut close, mut lopsided) = (0.0, 0, 0);
    while close < G::PUZZLE_GAMES && !control.is_stopped() {
        let index = close + lopsided;
        let mut rng = Rng::new(seed, index, Purpose::Seat(difficulty.into()));
        let start = game.start(&mut Coins::new(seed, index));
        let states = play::<G>(start, (ahead, blunder_rate), kernel, control, &mut rng);
        let winners = states[states.len() - 1].judge().winners;
        let has_held = ahead.is_some_and(|seat| winners == 1 << seat);
        if has_held && blunder_rate == 1.0 {
            lopsided += 1;
            if lopsided == MAX_LOPSIDED {
                return Err(NoPuzzle::HeadStart);
            }
            continue;
        }
        // A staircase, which settles where each seat wins half of the games.
        let step = if has_held { BLUNDER_STEP } else { -BLUNDER_STEP };
        blunder_rate = (blunder_rate + step).max(0.0);
        let work = Some(MIN_NODES.max(NODES / (1 + close / GAMES_PER_STEP)));
        let budget = Budget { control, deadline: None, work, memory: MEMORY };
        if let Some(puzzle) = puzzle_in::<G>(&states, difficulty, budget, kernel, &mut rng) {
            return Ok(puzzle);
        }
        close += 1;
    }
    Err(NoPuzzle::NotFound)
}

/// The states of a game in which the seat `ahead` plays its worst move at this rate.
fn play<G: Playable>(
    start: G::State,
    (ahead, blunder_rate): (Option<usize>, f64),
    kernel: Kernel,
    control: &Control,
    rng: &mut Rng,
) -> Vec<G::State> {
    let mut states = vec![start];
    while let Some(&state) = states.last().filter(|state| !state.is_over()) {
        let action = if ahead == Some(state.to_move()) && rng.unit() < blunder_rate {
            worst::<G>(&state, kernel)
        } else {
            let level = if states.len() <= 2 { 1.0 } else { GENERATOR_LEVEL };
            level::choose::<G>(level, &state, kernel, control, rng)
        };
        states.push(state.after(action));
    }
    states
}

/// The action that the network rates lowest.
fn worst<G: Playable>(state: &G::State, kernel: Kernel) -> Action {
    let mut rated = Vec::new();
    G::rate_moves(state, state.game().knowledge(), kernel, &mut rated);
    rated.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).expect("the game is not over").0
}

/// The earliest puzzle among a game's states that `budget` can prove.
fn puzzle_in<G: Playable>(
    states: &[G::State],
    difficulty: u8,
    budget: Budget,
    kernel: Kernel,
    rng: &mut Rng,
) -> Option<Puzzle<G::State>> {
    let max_solution = G::MAX_SOLUTIONS[usize::from(difficulty) - 1];
    let (mut solver, mut found) = (Solver::<G>::new(budget), Vec::new());
    // From the end backwards, for as long as the proofs finish.
    for pair in states.windows(2).rev().take(max_solution + 1) {
        let state = &pair[1];
        // A pass and the first push of a double take nothing.
        let is_mid_turn = G::cells_in_play(state) == G::cells_in_play(&pair[0]);
        if is_mid_turn || state.count_actions() < MIN_CHOICES {
            continue;
        }
        match only_win(&mut solver, state) {
            None => break,
            Some(Some(action)) if rating::<G>(state, action, kernel, rng) == difficulty => {
                found.push(*state);
            }
            Some(_) => {}
        }
    }
    found.into_iter().rev().find_map(|state| {
        let mut solver = Solver::<G>::new(Budget { work: None, ..budget });
        let line = solver.solve(&state, Aim::Value, usize::MAX)?.line;
        (2..=max_solution).contains(&line.len()).then_some(Puzzle { state, line })
    })
}

/// The winning action, if there is exactly one. The outer `None` means that the budget has run out.
fn only_win<G: Playable>(solver: &mut Solver<G>, state: &G::State) -> Option<Option<Action>> {
    let (1, winning) = solver.best(state)? else { return Some(None) };
    for action in state.actions().filter(|&action| action != winning) {
        if solver.keeps(state, action, 1)? {
            return Some(None);
        }
    }
    Some(Some(winning))
}

fn rating<G: Playable>(state: &G::State, winning: Action, kernel: Kernel, rng: &mut Rng) -> u8 {
    if G::Greedy::default().might_choose(state, winning, kernel) {
        return 1;
    }
    let config = SearchConfig::usual(state.game(), kernel);
    let limits = Limits { simulations: Some(SHALLOW_SIMULATIONS), time: None, memory: MEMORY };
    let favourite =
        visits::<G>(state, config, &limits, rng).into_iter().max_by_key(|tried| tried.1);
    if favourite.is_some_and(|(action, _)| action == winning) { 2 } else { 3 }
}
