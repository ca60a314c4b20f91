//! How a move that was played compares with the best one.

use rules::Action;
use rules::random::Rng;

use super::analysis::{MoveValue, rate_moves};
use super::tree::Goal;
use super::{Thinker, choose};
use crate::runtime::{Control, Limits};
use crate::search::Playable;

/// The share of the budget that finds the best move. As much again goes to each of the two moves.
const FINDING: f64 = 1.0 / 3.0;

/// A loss this near to the one that makes a blunder gets a second, longer look.
const CLOSE_CALL: f64 = 0.12;
const SECOND_LOOK: f64 = 2.5;

pub struct Verdict {
    pub played: MoveValue,
    /// The played move again, if nothing better was found.
    pub best: MoveValue,
}

/// Both moves are searched equally long, so that neither gains from being the favourite.
pub fn review<G: Playable>(
    (state, played): (&G::State, Action),
    thinker: Thinker,
    (limits, blunder): (&Limits, f64),
    control: &Control,
    rng: &mut Rng,
) -> Option<Verdict> {
    let look = |scale: f64, known: &[Action], rng: &mut Rng| {
        let (found, _) = choose::<G>(state, thinker, &limits.scaled(scale * FINDING), control, rng);
        let mut actions = [&[played, found], known].concat();
        actions.sort_unstable();
        actions.dedup();
        let budget = limits.scaled(scale * FINDING * actions.len() as f64).start(control, 0);
        let (moves, _) = rate_moves::<G>(state, thinker, Goal::Compare(&actions), budget, rng);
        let played = moves.iter().find(|rated| rated.action == played)?.clone();
        Some(Verdict { played, best: moves.into_iter().next()? })
    };
    let first = look(1.0, &[], rng)?;
    let is_close = (first.best.value - first.played.value - blunder).abs() < CLOSE_CALL;
    let is_open = !(first.best.exact && first.played.exact);
    if is_close && is_open { look(SECOND_LOOK, &[first.best.action], rng) } else { Some(first) }
}
