//! Tuning constants by games, with simultaneous perturbation (Spall's SPSA).
//!
//! Each trial moves all constants up or down at random, and plays that against its opposite from
//! every seating. The constants then take a small step towards the winner.
//!
//! Games are on the clock, since some constants change what a simulation costs.

use std::time::Duration;

use engine::runtime::{Control, Limits};
use engine::search::expert::{Knowledge, best_move};
use engine::search::level;
use rules::State;
use rules::random::{Coins, Purpose, Rng};

use crate::constants::{Nudge, Tunable, change};
use crate::games::{MEMORY, config, on_all_cores, play, share, simulations};

/// Openings are played at this level, which varies them. Random ones would decide many games.
const OPENING_LEVEL: f32 = 5.0;
const OPENING_MOVES: usize = 2;

/// The constants of the ending are tuned on games that start this late, from the moves of this level.
const ENDING_LATENESS: f32 = 0.6;
const ENDING_LEVEL: f32 = 7.0;

/// A start is drawn up to `DRAWS` times, until a search of `JUDGING` simulations finds its value
/// within `CLOSE` of 0. A game that is already decided says nothing about the constants.
const DRAWS: usize = 30;
const JUDGING: u64 = 100;
const CLOSE: f64 = 0.3;

/// Which of each constant's two numbers a step moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Both,
    Early,
    Late,
}

fn moved<G: Tunable>(
    game: G,
    knowledge: Knowledge<G>,
    phase: Phase,
    by: impl Fn(usize) -> f32,
) -> Knowledge<G> {
    change(game, knowledge, |place, (_, _, nudge), [early, late]| {
        let moved = |value: f32| match nudge {
            Nudge::Times(factor) => value * factor.powf(by(place)),
            Nudge::Plus(step) => value + step * by(place),
            Nudge::Share(step) => (value + step * by(place)).clamp(0.05, 0.95),
            Nudge::Fixed => value,
        };
        match phase {
            Phase::Both => [moved(early), moved(late)],
            Phase::Early => [moved(early), late],
            Phase::Late => [early, moved(late)],
        }
    })
}

fn start<G: Tunable>(game: G, knowledge: &Knowledge<G>, phase: Phase, rng: &mut Rng) -> G::State {
    let (config, control) = (config(knowledge), &Control::default());
    let mut state = game.start(&mut Coins::new(rng.next_u64(), 0));
    for _ in 0..DRAWS {
        state = game.start(&mut Coins::new(rng.next_u64(), 0));
        for moves in 0.. {
            let level = match moves {
                _ if state.is_over() => break,
                ..OPENING_MOVES => OPENING_LEVEL,
                _ if phase == Phase::Late && G::lateness(&state) < ENDING_LATENESS => ENDING_LEVEL,
                _ => break,
            };
            state = state.after(level::choose::<G>(level, &state, config.kernel, control, rng));
        }
        let policy = &mut vec![0.0; state.game().num_actions()];
        let mut judged = || best_move(&state, config, &simulations(JUDGING), control, rng, policy);
        if !state.is_over() && judged().is_some_and(|(best, _)| best.value.abs() <= CLOSE) {
            break;
        }
    }
    state
}

/// One step. A trial that wins all its games moves each constant by `rate` nudges.
pub fn step<G: Tunable>(
    game: G,
    knowledge: Knowledge<G>,
    (seed, trials): (u64, u64),
    (phase, time): (Phase, Duration),
    rate: f32,
) -> Knowledge<G> {
    let limits = Limits { simulations: None, time: Some(time), memory: MEMORY };
    let trials = on_all_cores(trials, |trial| {
        let mut rng = Rng::new(seed, trial, Purpose::Search);
        let (state, signs) = (start(game, &knowledge, phase, &mut rng), rng.next_u64());
        let sign = |place: usize| if signs >> place & 1 == 1 { 1.0 } else { -1.0 };
        let sides =
            [1.0, -1.0].map(|side| moved(game, knowledge, phase, |place| side * sign(place)));
        let lead = |side: usize| {
            let side_of = |seat: usize| (seat + side) % 2;
            let states = play::<G>(state, |seat| &sides[side_of(seat)], limits, &mut rng);
            let outcome = states[states.len() - 1].judge();
            let signed = |seat| share(&outcome, seat) * [1.0, -1.0][side_of(seat)];
            (0..game.players()).map(signed).sum::<f32>()
        };
        (signs, (0..2).map(lead).sum::<f32>() / 2.0)
    });
    let slope = |place: usize| -> f32 {
        trials.iter().map(|&(signs, lead)| if signs >> place & 1 == 1 { lead } else { -lead }).sum()
    };
    moved(game, knowledge, phase, |place| rate * slope(place))
}
