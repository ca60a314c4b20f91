//! A reviewed move, and the comment on it.

use records::Record;
use rules::{Action, AnyMove, AnyState, State};
use serde::{Serialize, Serializer};
use words::{Fact, Language, fact};

use crate::facts::{paragraph, sentence};
use crate::merits::{Merits, collecting_push, gain, island_made, left_to_next};
use crate::position::{color_name, move_name, narration};

/// A move compared with the best move. All figures are for the seat that made it.
#[derive(Clone, Debug, Serialize)]
pub struct Reviewed {
    pub seat: usize,
    #[serde(rename = "move", serialize_with = "as_text")]
    pub played: AnyMove,
    #[serde(serialize_with = "as_text")]
    pub best: AnyMove,
    pub loss: f64,
    pub points_lost: f64,
    pub exact: bool,
    /// "best", "good", "mistake" or "blunder".
    pub label: String,
    pub value: f64,
    pub margin: f64,
}

fn as_text<S: Serializer>(mv: &AnyMove, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(mv)
}

/// For each of the record's moves: what it did, and why the best one was better.
pub fn comments(record: &Record, moves: &[Reviewed], language: Language) -> Vec<String> {
    let names = record.seat_names(language);
    let comment =
        |((state, action), it): (_, &Reviewed)| it.comment(&state, action, &names, language);
    record.played().zip(moves).map(comment).collect()
}

impl Reviewed {
    /// `action` is this move in `state`, and `names` are by seat.
    pub(crate) fn comment(
        &self,
        state: &AnyState,
        action: Action,
        names: &[String],
        language: Language,
    ) -> String {
        let played = narration(state, action, &names[self.seat]);
        let points = if let AnyState::Balls(state) = state { gain(state, action).0 } else { 0 };
        let scored =
            (points > 0).then(|| fact!("scored", points = fact!("points", count = points)));
        paragraph(
            [played].into_iter().chain(scored).chain(self.comparison(state, action)),
            language,
        )
    }

    pub(crate) fn is_error(&self) -> bool {
        matches!(self.label.as_str(), "mistake" | "blunder")
    }

    /// Whether the move is a mistake or a blunder, or loses at least half a point.
    pub(crate) fn is_costly(&self) -> bool {
        self.is_error() || self.points_lost.round() >= 1.0
    }

    /// The best move's action. `state` is the position before the move.
    pub(crate) fn best_action(&self, state: &AnyState) -> Action {
        state.action_of(self.best).expect("it is legal")
    }

    fn comparison(&self, state: &AnyState, played: Action) -> Vec<Fact> {
        if self.best == self.played {
            let is_forced = state.actions().len() == 1;
            return vec![if is_forced { fact!("was-forced") } else { fact!("was-best") }];
        }
        let (best, merits) = (self.best_action(state), Merits::of(state, |_| None));
        let advantages = merits.advantages(best, played);
        let facts = advantages.clone().unwrap_or_else(|| merits.differences(best, played));
        let reason = (!facts.is_empty()).then(|| sentence(&facts));
        if !self.is_costly() {
            return [fact!("was-good", best = move_name(self.best))]
                .into_iter()
                .chain(reason)
                .collect();
        }
        let points = self.points_lost.round() as i32;
        let verdict = fact!("other-was-better", best = move_name(self.best), points = points);
        let drawback = drawback(state, played, best);
        let is_unexplained = drawback.is_none() && advantages.is_none();
        let cause = is_unexplained.then(|| other_cause(state, played, best)).flatten();
        drawback.into_iter().chain([verdict]).chain(reason).chain(cause).collect()
    }
}

/// Explains why `best` is better when no merit does, so that the facts are not taken for the cause.
fn other_cause(state: &AnyState, played: Action, best: Action) -> Option<Fact> {
    let scores = |action| {
        let scores = state.after(action).scores();
        [state.to_move(), usize::from(state.to_move() == 0)].map(|seat| i32::from(scores[seat]))
    };
    let ([own, other], [own_played, other_played]) = (scores(best), scores(played));
    if matches!(state, AnyState::Tonga(_)) && own - other > own_played - other_played {
        return Some(fact!(
            "better-score",
            own = own,
            other = other,
            own_played = own_played,
            other_played = other_played,
        ));
    }
    match state.after(best).outcome() {
        None => Some(fact!("gain-comes-later")),
        Some(outcome) => (outcome.winning_seats() == [state.to_move()]).then(|| fact!("final-win")),
    }
}

/// What `played` gave to the other side, if that is more than `best` gives.
fn drawback(state: &AnyState, played: Action, best: Action) -> Option<Fact> {
    let seat = state.to_move();
    match state {
        AnyState::Tonga(tonga) => {
            let [given, least] =
                [played, best].map(|action| tonga.after(action).scores()[1 - seat]);
            let [size, smallest] = [played, best].map(|action| {
                island_made(tonga, 1 - seat, tonga.game().geometry().pair(action)[1]).1
            });
            let color = color_name(state.game(), 1 - seat as u8);
            (given > least && size > smallest)
                .then(|| fact!("gave-island", color = color, size = size))
        }
        AnyState::Balls(balls) => {
            // `None` after the first push of a double: the second push decides what is left.
            let (points, most) = left_to_next(&balls.after(played), seat)?;
            let (before, push) = collecting_push(balls, best, None)?;
            let least = left_to_next(&before.after(push), seat).unwrap_or_default();
            if points > least.0 {
                return Some(fact!("left-points", points = points));
            }
            (most > least.1).then(|| fact!("left-balls", most = most))
        }
    }
}
