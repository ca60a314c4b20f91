//! Tuning constants by games, with simultaneous perturbation (Spall's SPSA).
//!
//! Each trial moves all constants up or down at random, and plays that against its opposite from
//! every seating. The constants then take a small step towards the winner.

use engine::runtime::Limits;
use engine::search::Playable;
use engine::search::expert::Knowledge;
use rules::State;
use rules::random::{Purpose, Rng};

use crate::games::{on_all_cores, play, share};

/// Trials that are played side by side, between two steps.
pub const TRIALS: u64 = 64;

#[derive(Clone, Copy)]
pub enum Nudge {
    /// For a constant that stays above 0.
    Times(f32),
    Plus(f32),
}

/// A constant's name, its value before any training, and how far a trial moves it.
pub type Constant = (&'static str, f32, Nudge);

fn moved(mut knowledge: Knowledge, constants: &[Constant], by: impl Fn(usize) -> f32) -> Knowledge {
    for (place, &(name, _, nudge)) in constants.iter().enumerate() {
        match nudge {
            Nudge::Times(factor) => *knowledge.constant(name) *= factor.powf(by(place)),
            Nudge::Plus(step) => *knowledge.constant(name) += step * by(place),
        }
    }
    knowledge
}

/// One step. A trial that wins all its games moves each constant by `rate` nudges.
pub fn step<G: Playable>(
    knowledge: Knowledge,
    constants: &[Constant],
    start: impl Fn(&mut Rng) -> G::State + Sync,
    limits: impl Fn(&Knowledge) -> Limits + Sync,
    (seed, rate): (u64, f32),
) -> Knowledge {
    let trials = on_all_cores(TRIALS, |trial| {
        let mut rng = Rng::new(seed, trial, Purpose::Search);
        let (signs, state) = (rng.next_u64(), start(&mut rng));
        let sign = |place: usize| if signs >> place & 1 == 1 { 1.0 } else { -1.0 };
        let sides = [1.0, -1.0].map(|side| moved(knowledge, constants, |place| side * sign(place)));
        let players = state.game().players();
        let lead = |side: usize| {
            let side_of = |seat: usize| (seat + side) % 2;
            let seated = |seat| (&sides[side_of(seat)], limits(&sides[side_of(seat)]));
            let outcome = play::<G>(state, seated, &mut rng, |_, _| ());
            (0..players).map(|seat| share(&outcome, seat) * [1.0, -1.0][side_of(seat)]).sum::<f32>()
        };
        (signs, (0..2).map(lead).sum::<f32>() / 2.0)
    });
    let slope = |place: usize| -> f32 {
        trials.iter().map(|&(signs, lead)| if signs >> place & 1 == 1 { lead } else { -lead }).sum()
    };
    moved(knowledge, constants, |place| rate * slope(place))
}
