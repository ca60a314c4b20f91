//! How a move that was played compares with the best one.

use rules::random::Rng;
use rules::{Action, State};

use super::analysis::{MoveValue, Prover, rate_moves};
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
    /// Whether both values are proven, and no other move is worth more.
    pub exact: bool,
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
        // Images of the played move are no better than it.
        let result = state.after(played).canonical();
        actions.retain(|&action| action == played || state.after(action).canonical() != result);
        actions.dedup();
        let budget = limits.scaled(scale * FINDING * actions.len() as f64).start(control, 0);
        let (moves, _) = rate_moves::<G>(state, thinker, Goal::Compare(&actions), budget, rng);
        let played = moves.iter().find(|rated| rated.action == played)?.clone();
        Some((played, moves.into_iter().next()?))
    };
    let (mut played, mut best) = look(1.0, &[], rng)?;
    let is_close = (best.value - played.value - blunder).abs() < CLOSE_CALL;
    if is_close && !(best.exact && played.exact) {
        (played, best) = look(SECOND_LOOK, &[best.action], rng)?;
    }
    // Two proven moves say nothing of the others, unless one of them wins.
    let mut position_value = Some(1.0);
    if played.exact && best.exact && best.value < 1.0 {
        let mut prover = Prover::<G>::new(limits.start(control, 0));
        let mut value_of = |position: &G::State| {
            prover.prove(position)?.exact_return(state.to_move(), state.game().players())
        };
        position_value = value_of(state);
        if position_value > Some(best.value)
            && let Some(better) =
                state.actions().find(|&action| value_of(&state.after(action)) == position_value)
        {
            (played, best) = look(SECOND_LOOK, &[better], rng)?;
        }
    }
    let exact = played.exact && best.exact && position_value == Some(best.value);
    Some(Verdict { played, best, exact })
}
