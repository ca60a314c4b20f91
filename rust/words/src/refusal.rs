//! Why an input was refused: the one error that the core gives its hosts.

use std::fmt::{self, Display};

use rules::error::{IllegalMove, InvalidPosition, Notation, ParseError, ReadError};

use crate::{Fact, Language, Value, fact};

/// A host has an error class for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// Text that cannot be read.
    Parse,
    IllegalMove(IllegalMove),
    InvalidPosition,
    /// Any other wrong value.
    Invalid,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub kind: RefusalKind,
    /// Boxed, so that a `Result` is small on the path where nothing is refused.
    words: Box<Words>,
}

#[derive(Clone, Debug, PartialEq)]
struct Words {
    /// Such as "line 3" and "move 2", and last the cause.
    parts: Vec<Value>,
    language: Language,
}

impl Refusal {
    pub fn new(kind: RefusalKind, cause: impl Into<Value>) -> Self {
        let words = Words { parts: vec![cause.into()], language: Language::ENGLISH };
        Self { kind, words: Box::new(words) }
    }

    pub fn parse(cause: impl Into<Value>) -> Self {
        Self::new(RefusalKind::Parse, cause)
    }

    pub fn invalid(cause: impl Into<Value>) -> Self {
        Self::new(RefusalKind::Invalid, cause)
    }

    /// `what` is the input's sort, such as "board", and `input` is quoted already.
    pub fn unreadable(what: &str, input: String, error: ParseError) -> Self {
        let ParseError::Move(notation) = error else {
            return Self::parse(format!("cannot read the {what} {input}: {error}"));
        };
        let why = match notation {
            Notation::Tonga => fact!("notation-of-tonga"),
            Notation::Balls => fact!("notation-of-balls"),
            Notation::RankWay => fact!("ways-of-a-rank"),
            Notation::FileWay => fact!("ways-of-a-file"),
        };
        Self::parse(fact!("unreadable-move", input = input, why = why))
    }

    pub fn impossible(input: String, error: InvalidPosition) -> Self {
        let cause = format!("the position {input} cannot occur: {error}");
        Self::new(RefusalKind::InvalidPosition, cause)
    }

    /// For text that was to become a state.
    pub fn no_state(what: &str, input: String, error: ReadError) -> Self {
        match error {
            ReadError::Parse(error) => Self::unreadable(what, input, error),
            ReadError::Invalid(error) => Self::impossible(input, error),
        }
    }

    pub fn illegal_move(input: String, error: IllegalMove) -> Self {
        let cause = fact!("illegal-move", input = input, why = broken_rule(error));
        Self::new(RefusalKind::IllegalMove(error), cause)
    }

    pub fn illegal_action(input: String, error: IllegalMove) -> Self {
        let cause = fact!("illegal-action", input = input, why = broken_rule(error));
        Self::new(RefusalKind::IllegalMove(error), cause)
    }

    pub fn of_kind(self, kind: RefusalKind) -> Self {
        Self { kind, ..self }
    }

    /// With a place such as "move 2" in front.
    pub fn at(mut self, place: impl Into<Value>) -> Self {
        self.words.parts.insert(0, place.into());
        self
    }

    /// Translates the parts that are facts, such as why a move was refused. The rest stay English.
    pub fn in_language(mut self, language: Language) -> Self {
        self.words.language = language;
        self
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Words { parts, language } = &*self.words;
        f.write_str(&parts.iter().map(|part| language.words(part)).collect::<Vec<_>>().join(": "))
    }
}

impl std::error::Error for Refusal {}

fn broken_rule(error: IllegalMove) -> Fact {
    match error {
        IllegalMove::OutOfRange(actions) => fact!("out-of-range", last = actions - 1),
        IllegalMove::GameOver => fact!("game-over"),
        IllegalMove::OtherGame => fact!("other-game"),
        IllegalMove::CellOffBoard(cell, size) => fact!("cell-off-board", cell = cell, size = size),
        IllegalMove::PartnerOffBoard(cell) => fact!("partner-off-board", cell = cell),
        IllegalMove::Occupied(cell) => fact!("occupied", cell = cell),
        IllegalMove::SameCell(_) => fact!("same-cell"),
        IllegalMove::NotTouching => fact!("not-touching"),
        IllegalMove::NotSideBySide => fact!("not-side-by-side"),
        IllegalMove::LineOffBoard(size) => fact!("line-off-board", size = size),
        IllegalMove::MovesNothing => fact!("moves-nothing"),
        IllegalMove::MustCollect => fact!("must-collect"),
        IllegalMove::SecondMustCollect => fact!("second-must-collect"),
        IllegalMove::NoSecondPush => fact!("no-second-push"),
        IllegalMove::NoClaims => fact!("no-claims"),
        IllegalMove::PassedAlready => fact!("passed-already"),
        IllegalMove::PassInDoublePush => fact!("pass-in-double-push"),
    }
}
