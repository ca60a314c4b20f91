//! Key moments: the moves of a game that lost most points.

use records::Record;
use rules::{Action, AnyState};

use crate::Reviewed;
use crate::view::is_person;

/// How many key moments a review shows for each person.
const PER_PERSON: usize = 3;

/// The indexes of at most `count` moves that lost most points, in the order of play. With a `seat`,
/// only its moves count. If several moves missed the same opportunity, only the costliest is kept.
pub fn key_moments(
    record: &Record,
    moves: &[Reviewed],
    seat: Option<usize>,
    count: usize,
) -> Vec<usize> {
    let mut missed: Vec<_> = record.played().zip(moves).enumerate().collect();
    missed.retain(|(_, (_, it))| it.is_costly() && seat.is_none_or(|seat| seat == it.seat));
    missed.sort_by(|(_, (_, a)), (_, (_, b))| {
        b.points_lost.total_cmp(&a.points_lost).then(b.loss.total_cmp(&a.loss))
    });
    let mut moments: Vec<(usize, Opportunity)> = Vec::new();
    for (index, ((state, _), it)) in missed {
        let opportunity = Opportunity::of(&state, it.best_action(&state));
        if moments.len() < count && !moments.iter().any(|(_, other)| opportunity.is_same_as(other))
        {
            moments.push((index, opportunity));
        }
    }
    let mut indexes: Vec<_> = moments.into_iter().map(|(index, _)| index).collect();
    indexes.sort_unstable();
    indexes
}

/// The key moments of each person, or of each seat if only bots play. `seats` is as in a view.
pub fn moments_of_people(record: &Record, moves: &[Reviewed], seats: &[String]) -> Vec<usize> {
    let all = 0..record.game().players();
    let has_people = all.clone().any(|seat| is_person(seats, seat));
    let shown = all.filter(|&seat| is_person(seats, seat) || !has_people);
    let mut indexes: Vec<_> =
        shown.flat_map(|seat| key_moments(record, moves, Some(seat), PER_PERSON)).collect();
    indexes.sort_unstable();
    indexes
}

/// What a better move would have done. Two are the same if they fill a common cell or take a
/// common ball.
struct Opportunity {
    action: Action,
    /// The empty cells that it fills, or the cells and colours of the balls that it takes.
    targets: Vec<(usize, Option<u8>)>,
}

impl Opportunity {
    fn of(state: &AnyState, action: Action) -> Self {
        let preview = state.preview(action);
        let before_sliding =
            |cell| preview.slides.iter().find(|slide| slide.1 == cell).map_or(cell, |it| it.0);
        let filled = preview.placed.iter().map(|&(cell, _)| (cell, None));
        let taken = preview.collected.iter().map(|&(cell, it)| (before_sliding(cell), Some(it)));
        Self { action, targets: filled.chain(taken).collect() }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        match self.targets.is_empty() {
            true => other.targets.is_empty() && self.action == other.action,
            false => self.targets.iter().any(|target| other.targets.contains(target)),
        }
    }
}
