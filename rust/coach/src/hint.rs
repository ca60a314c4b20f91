//! Why a move is good: what it does on the board, and what to expect after it.

use rules::{Action, AnyState};
use words::Language;

use crate::facts::{MoveFact, outlook_in_words, paragraph, sentence};
use crate::merits::Merits;

/// How many of the best moves are given as hints.
pub const HINTS: usize = 3;

/// A position is nearly lost if the mover's chances are below this fraction of an equal share.
const NEARLY_LOST: f64 = 0.3;

/// A search's result for one move.
#[derive(Clone, Debug)]
pub struct Rated {
    pub action: Action,
    /// The mover's expected return.
    pub value: f64,
    pub exact: bool,
    /// The action that is expected next.
    pub reply: Option<Action>,
}

pub struct Reason {
    pub facts: Vec<MoveFact>,
    pub words: String,
}

/// The reason for each of `moves`, which must be sorted best first.
pub fn reasons(state: &AnyState, moves: &[Rated], language: Language) -> Vec<Reason> {
    let merits = Merits::of(state, |action| moves.iter().find(|it| it.action == action)?.reply);
    let players = state.game().players();
    let reason = |(rank, rated): (usize, &Rated)| {
        let (mut facts, is_over) =
            (merits.facts(rated.action), state.after(rated.action).is_over());
        let is_nearly_lost = share(&moves[0], players) * (players as f64) < NEARLY_LOST;
        let outlook = match rank {
            0 if is_nearly_lost => (moves.len() > 1).then_some(MoveFact::BestTry),
            _ if is_nearly_lost && !is_over => Some(MoveFact::AnotherTry),
            _ => Some(outlook(rated, players)),
        };
        let expected = outlook.as_ref().map(|outlook| outlook_in_words(outlook, is_over));
        let words = paragraph([sentence(&facts)].into_iter().chain(expected), language);
        facts.extend(outlook);
        Reason { facts, words }
    };
    moves.iter().enumerate().map(reason).collect()
}

/// The mover's expected share of the win.
fn share(rated: &Rated, players: usize) -> f64 {
    (1.0 + rated.value * (players - 1) as f64) / players as f64
}

fn outlook(rated: &Rated, players: usize) -> MoveFact {
    let percent = (100.0 * share(rated, players)).round() as u8;
    match (rated.exact, percent) {
        (true, 100) => MoveFact::Wins,
        (true, 0) => MoveFact::Loses,
        (true, _) => MoveFact::Draws,
        (false, _) => MoveFact::Chances { percent: percent.clamp(1, 99) },
    }
}
