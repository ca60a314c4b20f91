//! The bot that looks no further than its own turn.

use rules::random::Rng;
use rules::{Action, State};

use super::Playable;

/// One of the best actions, each as likely as the others, or `None` after the end.
pub(super) fn choose<G: Playable>(state: &G::State, rng: &mut Rng) -> Option<Action> {
    let rated: Vec<_> = rated::<G>(state).collect();
    let top = rated.iter().map(|&(merit, _)| merit).max()?;
    let best: Vec<_> = rated.iter().filter(|&&(merit, _)| merit == top).collect();
    Some(best[rng.below(best.len())].1)
}

/// The mover's lead over the best other seat, and then what it has collected.
type Merit = (i32, u16);

fn rated<G: Playable>(state: &G::State) -> impl Iterator<Item = (Merit, Action)> {
    let actions = state.actions().filter(|&action| !state.game().is_pass(action));
    actions.map(|action| (merit::<G>(&state.after(action), state.to_move()), action))
}

fn merit<G: Playable>(state: &G::State, seat: usize) -> Merit {
    if G::is_mid_turn(state) {
        return rated::<G>(state).max().expect("a turn that has begun can be finished").0;
    }
    let scores = state.scores();
    let others = (0..state.game().players()).filter(|&other| other != seat);
    let rival = others.map(|other| scores[other]).max().unwrap_or(0);
    (i32::from(scores[seat]) - i32::from(rival), G::collected(state, seat))
}
