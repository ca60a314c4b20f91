//! Facts about a position and its moves.

use records::Record;
use rules::balls::{BallsMove, BallsState, Phase};
use rules::grid::file_letter;
use rules::{Action, AnyGame, AnyMove, AnyState, Preview, State};
use words::{Fact, Language, Value, fact};

use crate::facts::Balls;

/// The colour's English name, which the messages use as a key.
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

/// [`narration`] for the record's last move, if it has one.
pub fn last_move(record: &Record, language: Language) -> Option<String> {
    let (state, action) = record.played().last()?;
    Some(language.say(&narration(&state, action, &record.seat_names(language)[state.to_move()])))
}

/// Who plays what, and what it takes.
pub fn narration(state: &AnyState, action: Action, player: &str) -> Fact {
    let (player, preview) = (player.to_owned(), state.preview(action));
    let (taken, haul) = (preview.collected.len(), listed(&haul(state.game(), &preview)));
    match state.move_of(action) {
        AnyMove::Balls(BallsMove::Pass) => fact!("passed", player = player),
        mv => fact!("played", player = player, played = mv, taken = taken, haul = haul),
    }
}

/// The move's notation, or the language's word for a pass.
pub fn move_name(mv: AnyMove) -> Value {
    if mv == AnyMove::Balls(BallsMove::Pass) { fact!("pass").into() } else { mv.into() }
}

/// A clue that reveals half of a puzzle's move.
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

/// The balls that a move collects.
pub fn haul(game: AnyGame, preview: &Preview) -> Balls {
    let count = |color| preview.collected.iter().filter(|ball| ball.1 == color).count();
    balls(game, (0..game.palette().len() as u8).map(count))
}

pub fn tray(state: &BallsState, seat: usize) -> Balls {
    balls(AnyGame::Balls(state.game()), state.tray(seat).iter().map(|&count| count.into()))
}

/// Names and sorts the counts, which come in palette order.
fn balls(game: AnyGame, counts: impl Iterator<Item = usize>) -> Balls {
    let mut counts: Vec<_> = counts.zip(0..).filter(|&(count, _)| count > 0).collect();
    counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    counts.into_iter().map(|(count, color)| (color_name(game, color), count)).collect()
}

/// A list such as "3 blue and 2 green".
pub fn listed(balls: &Balls) -> Value {
    let of_a_color = |&(color, count)| fact!("balls-of-a-color", count = count, color = color);
    balls.0.iter().map(of_a_color).collect()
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
