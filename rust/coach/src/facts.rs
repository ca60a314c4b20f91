//! What a reason says about a move, as data. docs/coach.md lists the kinds, which never change.

use records::json::Pairs;
use serde::Serialize;
use words::{Fact, Language, fact};

use crate::position::listed;

/// A count for each colour's English name, in descending order.
pub type Balls = Pairs<&'static str, usize>;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MoveFact {
    OnlyMove,
    EndsGame,

    // Tonga. `color` is the island's or the stone's, and `sides` counts the stone's free sides.
    StartsIsland { cell: String, color: &'static str, sides: usize },
    GrowsIsland { cell: String, color: &'static str, size: usize },
    JoinsIslands { cell: String, color: &'static str, count: usize, size: usize },
    PreparesJoin { cell: String, color: &'static str, size: usize },
    BlocksIsland { cell: String, color: &'static str, size: usize },
    IsolatesStone { cell: String, color: &'static str, sides: usize },
    WastesStone { cell: String, color: &'static str },

    // Balls.
    TakesBalls { balls: Balls, points: u16 },
    PreparesPush { push: String, balls: Balls, points: u16 },
    LeavesNoPoint,
    LeavesBalls { most: u16 },
    MovesAgain,
    Passes,

    // What the search expects. Each is a sentence of its own.
    Wins,
    Draws,
    Loses,
    BestTry,
    AnotherTry,
    Chances { percent: u8 },
}

impl MoveFact {
    fn in_words(&self) -> Fact {
        match self.clone() {
            Self::OnlyMove => fact!("only-move"),
            Self::EndsGame => fact!("ends-game"),
            Self::StartsIsland { cell, color, sides } => {
                fact!("starts-island", cell = cell, color = color, sides = sides)
            }
            Self::GrowsIsland { cell, color, size } => {
                fact!("grows-island", cell = cell, color = color, size = size)
            }
            Self::JoinsIslands { cell, color, count, size } => {
                fact!("joins-islands", cell = cell, color = color, count = count, size = size)
            }
            Self::PreparesJoin { cell, color, size } => {
                fact!("prepares-join", cell = cell, color = color, size = size)
            }
            Self::BlocksIsland { cell, color, size } => {
                fact!("blocks-island", cell = cell, color = color, size = size)
            }
            Self::IsolatesStone { cell, color, sides } => {
                fact!("isolates-stone", cell = cell, color = color, sides = sides)
            }
            Self::WastesStone { cell, color } => fact!("wastes-stone", cell = cell, color = color),
            Self::TakesBalls { balls, points } => {
                fact!("takes-balls", balls = listed(&balls), points = points)
            }
            Self::PreparesPush { push, balls, points } => {
                fact!("prepares-push", push = push, balls = listed(&balls), points = points)
            }
            Self::LeavesNoPoint => fact!("leaves-no-point"),
            Self::LeavesBalls { most } => fact!("leaves-balls", most = most),
            Self::MovesAgain => fact!("moves-again"),
            Self::Passes => fact!("passes"),
            Self::Wins => fact!("proven-win"),
            Self::Draws => fact!("proven-draw"),
            Self::Loses => fact!("proven-loss"),
            Self::BestTry => fact!("best-try"),
            Self::AnotherTry => fact!("another-try"),
            Self::Chances { percent } => fact!("chances", percent = percent),
        }
    }
}

/// The sentence about the expected result. If the move ends the game, it states the final result.
pub fn outlook_in_words(outlook: &MoveFact, is_over: bool) -> Fact {
    match outlook {
        MoveFact::Wins if is_over => fact!("final-win"),
        MoveFact::Draws if is_over => fact!("final-draw"),
        MoveFact::Loses if is_over => fact!("final-loss"),
        _ => outlook.in_words(),
    }
}

/// One sentence from one or two facts about the board.
pub fn sentence(facts: &[MoveFact]) -> Fact {
    let first = facts[0].in_words();
    match facts.get(1) {
        None => fact!("one-reason", first = first),
        Some(second) => fact!("two-reasons", first = first, second = second.in_words()),
    }
}

pub fn paragraph(sentences: impl IntoIterator<Item = Fact>, language: Language) -> String {
    sentences.into_iter().map(|fact| language.say(&fact)).collect::<Vec<_>>().join(" ")
}
