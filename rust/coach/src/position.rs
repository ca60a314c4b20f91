//! Facts about a position and its moves.

use records::Record;
use rules::balls::{BallsMove, BallsState, Phase};
use rules::grid::file_letter;
use rules::{AnyGame, AnyMove, AnyState, Preview, State};
use words::{Fact, Language, Value, fact};

/// In English. The messages pick their words by these.
pub fn color_name(game: AnyGame, color: u8) -> &'static str {
    let names: &[_] = match game {
        AnyGame::Tonga(_) => &["white", "black"],
        AnyGame::Balls(_) => {
            &["red", "orange", "yellow", "green", "blue", "violet", "cyan", "pink"]
        }
    };
    names[usize::from(color)]
}

/// What the mover is asked to do.
pub fn task(state: &AnyState) -> Fact {
    let AnyState::Balls(state) = state else { return fact!("task-place") };
    match state.phase() {
        Phase::Turn if state.collecting() == 0 => fact!("task-double-push"),
        Phase::Turn => fact!("task-push"),
        Phase::Claim => fact!("task-claim"),
        Phase::Forced => fact!("task-forced"),
        Phase::SecondPush => fact!("task-second-push"),
    }
}

/// Who played what, and what it took. `None` before the first move.
pub fn last_move(record: &Record, language: Language) -> Option<String> {
    let (state, action) = record.played().last()?;
    let player = record.seat_names(language).swap_remove(state.to_move());
    let preview = state.preview(action);
    let (taken, haul) = (preview.collected.len(), haul(state.game(), &preview));
    Some(language.say(&match state.move_of(action) {
        AnyMove::Balls(BallsMove::Pass) => fact!("passed", player = player),
        mv => fact!("played", player = player, played = mv, taken = taken, haul = haul),
    }))
}

/// Half of a puzzle's move.
pub fn clue(mv: AnyMove, language: Language) -> String {
    language.say(&match mv {
        AnyMove::Tonga(pair) => fact!("clue-of-cell", cell = pair.white),
        AnyMove::Balls(BallsMove::Pass) => fact!("clue-of-pass"),
        AnyMove::Balls(BallsMove::Push { way, line }) => match way.is_along_rank() {
            true => fact!("clue-of-rank", rank = line + 1),
            false => fact!("clue-of-file", file = file_letter(line).to_string()),
        },
    })
}

/// The balls that a move collects, as in "3 blue and 2 green".
pub fn haul(game: AnyGame, preview: &Preview) -> Value {
    let count = |color| preview.collected.iter().filter(|ball| ball.1 == color).count();
    balls(game, (0..game.palette().len() as u8).map(count))
}

/// The same for a seat's tray.
pub fn tray(state: &BallsState, seat: usize) -> Value {
    balls(AnyGame::Balls(state.game()), state.tray(seat).iter().map(|&count| count.into()))
}

/// From the count of each colour. The most come first.
fn balls(game: AnyGame, counts: impl Iterator<Item = usize>) -> Value {
    let mut counts: Vec<_> = counts.zip(0..).filter(|&(count, _)| count > 0).collect();
    counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let of_a_color = |(count, color)| {
        fact!(
            "balls-of-a-color",
            count = count,
            color = fact!("color", color = color_name(game, color))
        )
    };
    counts.into_iter().map(of_a_color).collect()
}

/// What a seat's score comes from.
pub fn holdings(state: &AnyState, seat: usize) -> Fact {
    let held = match state {
        AnyState::Tonga(state) => {
            let mut sizes = state.island_sizes(seat);
            sizes.truncate(state.game().islands());
            let (count, sizes) = (sizes.len(), sizes.into_iter().collect::<Value>());
            fact!("islands-held", count = count, sizes = sizes)
        }
        AnyState::Balls(state) => {
            fact!("balls-held", count = state.balls_held(seat))
        }
    };
    match state.game().head_start().of(seat) {
        0 => held,
        points => fact!("with-head-start", held = held, points = points),
    }
}
