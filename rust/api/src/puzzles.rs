//! A puzzle in either game, or the reason that there is none.

use engine::kernel::Kernel;
use engine::runtime::Control;
use engine::search::Searches;
use engine::search::puzzle::{NoPuzzle, Puzzle};
use records::Record;
use rules::{AnyGame, per_game};
use words::Refusal;

use crate::Failure;

/// A record that starts at the puzzle, and whose moves are the solution.
pub fn puzzle(
    game: AnyGame,
    (seed, difficulty): (u64, u64),
    kernel: Kernel,
    control: &Control,
) -> Result<Record, Failure> {
    let cause = match (game.players(), difficulty) {
        (2, 1..=3) => {
            let found = per_game!(game, |game| {
                let found = game.puzzle((seed, difficulty as u8), kernel, control);
                found.map(|Puzzle { state, line }| (Record::new(state.into()), line))
            });
            if control.is_stopped() {
                return Err(Failure::Stopped);
            }
            match found {
                Ok((mut record, line)) => {
                    line.into_iter().for_each(|action| record.play(action).expect("it is legal"));
                    return Ok(record);
                }
                Err(cause) => explain(cause, game, difficulty),
            }
        }
        (2, _) => format!("difficulty must be from 1 to 3, not {difficulty}"),
        (players, _) => format!("a puzzle needs a game of two players, not {players}"),
    };
    Err(Refusal::invalid(cause).into())
}

fn explain(cause: NoPuzzle, game: AnyGame, difficulty: u64) -> String {
    let lead = game.head_start().of(0).abs_diff(game.head_start().of(1));
    match cause {
        NoPuzzle::HeadStart => format!(
            "a head start of {lead} is too large for a puzzle on this board, since the other \
             player hardly ever catches up: try a smaller one"
        ),
        NoPuzzle::NotFound => format!(
            "thousands of games under these rules hold no puzzle of difficulty {difficulty}: \
             try {}a larger board or another difficulty",
            if lead > 0 { "a smaller head start, " } else { "" }
        ),
    }
}
