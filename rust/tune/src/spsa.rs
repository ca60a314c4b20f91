//! Tuning constants by games, with simultaneous perturbation (Spall's SPSA).
//!
//! Each trial moves all constants up or down at random, and plays that against its opposite from
//! every seating. The constants then take a small step towards the winner.
//!
//! Games are on the clock, since some constants change what a simulation costs.

use std::time::Duration;

use engine::runtime::{Control, Limits};
use engine::search::expert::Knowledge;
use engine::search::level;
use rules::State;
use rules::random::{Coins, Purpose, Rng};

use crate::constants::{Nudge, Tunable, change};
use crate::games::{MEMORY, config, on_all_cores, play, share};

/// Openings are played at this level, which varies them. Random ones would decide many games.
const OPENING_LEVEL: f32 = 5.0;
const OPENING_MOVES: usize = 2;

fn moved<G: Tunable>(game: G, knowledge: Knowledge<G>, by: impl Fn(usize) -> f32) -> Knowledge<G> {
    change(game, knowledge, |place, (_, _, nudge), value| match nudge {
        Nudge::Times(factor) => value * factor.powf(by(place)),
        Nudge::Plus(step) => value + step * by(place),
        Nudge::Fixed => value,
    })
}

/// One step. A trial that wins all its games moves each constant by `rate` nudges.
pub fn step<G: Tunable>(
    game: G,
    knowledge: Knowledge<G>,
    (seed, trials): (u64, u64),
    time: Duration,
    rate: f32,
) -> Knowledge<G> {
    let limits = Limits { simulations: None, time: Some(time), memory: MEMORY };
    let trials = on_all_cores(trials, |trial| {
        let (mut rng, kernel) = (Rng::new(seed, trial, Purpose::Search), config(&knowledge).kernel);
        let state =
            (0..OPENING_MOVES).fold(game.start(&mut Coins::new(seed, trial)), |state, _| {
                let mut opening = || {
                    level::choose::<G>(OPENING_LEVEL, &state, kernel, &Control::default(), &mut rng)
                };
                if state.is_over() { state } else { state.after(opening()) }
            });
        let signs = rng.next_u64();
        let sign = |place: usize| if signs >> place & 1 == 1 { 1.0 } else { -1.0 };
        let sides = [1.0, -1.0].map(|side| moved(game, knowledge, |place| side * sign(place)));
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
    moved(game, knowledge, |place| rate * slope(place))
}
