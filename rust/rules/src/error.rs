//! The ways in which input can be wrong. Each names the rule; the caller adds the input.

use thiserror::Error;

use crate::grid::Cell;

/// The longest move, board or dump that is read, in bytes.
pub const MAX_TEXT: usize = 10_000;

/// Text that cannot be read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ParseError {
    #[error("it is longer than the limit of {MAX_TEXT} bytes")]
    TooLong,
    #[error("a cell is a file letter and a rank number, such as 'e5'")]
    Cell,
    #[error("the {0}x{0} board has no such cell")]
    NoSuchCell(usize),
    #[error("a move is two cells, the white stone's first, such as 'e5,e6'")]
    TongaMove,
    #[error("a move is a rank with L or R ('4L'), a file with U or D ('dU'), or 'pass'")]
    BallsMove,
    #[error("a rank is pushed left or right (L or R), not up or down")]
    RankWay,
    #[error("a file is pushed up or down (U or D), not left or right")]
    FileWay,
    #[error("it has {found} rows, but the board has {size}")]
    Rows { found: usize, size: usize },
    #[error("rank {rank} has {found} cells, but the board has {size} in a row")]
    RowLength { rank: usize, found: usize, size: usize },
    #[error("{found:?} on rank {rank} is neither '.' nor one of the colours '{palette}'")]
    Color { found: char, rank: usize, palette: &'static str },
    #[error(
        "rank {rank} has another number beside it; rows go from the top, the highest rank first"
    )]
    RankLabel { rank: usize },
    #[error("its file letters are not 'a' to '{last}' in order")]
    FileLabels { last: char },
    #[error("it is not a dumped state, or it is damaged")]
    Dump,
    #[error("it has format version {0}, which needs a newer version of tonga-balls")]
    DumpVersion(u32),
    #[error("{0}")]
    Fen(String),
}

impl ParseError {
    pub(crate) fn check_length(text: &str) -> Result<(), Self> {
        if text.len() > MAX_TEXT { Err(Self::TooLong) } else { Ok(()) }
    }
}

/// A move that the rules refuse.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum IllegalMove {
    #[error("actions go from 0 to {}", .0 - 1)]
    OutOfRange(usize),
    #[error("the game is over")]
    GameOver,
    #[error("it is a move of another game")]
    OtherGame,
    #[error("{0} is off the {1}x{1} board")]
    CellOffBoard(Cell, usize),
    #[error("the stone beside {0} would be off the board")]
    PartnerOffBoard(Cell),
    #[error("{0} is not empty")]
    Occupied(Cell),
    #[error("the two stones need two different cells")]
    SameCell(Cell),
    #[error("the two stones must touch by a side or a corner")]
    NotTouching,
    #[error("the two stones must touch by a side")]
    NotSideBySide,
    #[error("that line is off the {0}x{0} board")]
    LineOffBoard(usize),
    #[error("the push moves no ball")]
    MovesNothing,
    #[error("the push collects nothing, and another push would")]
    MustCollect,
    #[error("the second push of a double push must collect")]
    SecondMustCollect,
    #[error("the push collects nothing, and no second push would collect after it")]
    NoSecondPush,
    #[error("passing needs the option claims=True")]
    NoClaims,
    #[error("all have passed, so the turn's owner may not pass again")]
    PassedAlready,
    #[error("a double push cannot be declined")]
    PassInDoublePush,
}

impl IllegalMove {
    /// A word for the rule. Programs depend on these, so they never change.
    pub fn code(self) -> &'static str {
        match self {
            Self::OutOfRange(_) => "out_of_range",
            Self::GameOver => "game_over",
            Self::OtherGame => "other_game",
            Self::CellOffBoard(..) | Self::PartnerOffBoard(_) | Self::LineOffBoard(_) => {
                "off_board"
            }
            Self::Occupied(_) => "occupied",
            Self::SameCell(_) => "same_cell",
            Self::NotTouching => "not_touching",
            Self::NotSideBySide => "not_side_by_side",
            Self::MovesNothing => "moves_nothing",
            Self::MustCollect => "must_collect",
            Self::SecondMustCollect => "second_must_collect",
            Self::NoSecondPush => "no_second_push",
            Self::NoClaims => "no_claims",
            Self::PassedAlready => "passed_already",
            Self::PassInDoublePush => "pass_in_double_push",
        }
    }

    /// The cell at fault, if there is one.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::CellOffBoard(cell, _)
            | Self::PartnerOffBoard(cell)
            | Self::Occupied(cell)
            | Self::SameCell(cell) => Some(cell),
            _ => None,
        }
    }
}

/// A position that cannot occur.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum InvalidPosition {
    #[error("it has {white} white and {black} black stones, but each move places one of each")]
    UnequalStones { white: usize, black: usize },
    #[error("after {moves} moves it is seat {seat}'s turn, and to_move disagrees")]
    WrongMover { moves: usize, seat: usize },
    #[error("the seat to move must be from 0 to {}", .0 - 1)]
    NoSuchSeat(usize),
    #[error(
        "the balls on {0} and {1} have one colour and touch, so they would have been collected"
    )]
    Touching(Cell, Cell),
    #[error("it has {found} '{color}' balls, trays included, but the game has {limit}")]
    TooManyBalls { color: char, found: usize, limit: usize },
    #[error("trays need {players} seats with {colors} counts each")]
    TrayShape { players: usize, colors: usize },
    #[error("a tray's count of a colour must be from 0 to {0}")]
    TrayCount(usize),
    #[error("its phase does not fit its board, its seats or its rules")]
    Phase,
}

/// An option that the game does not have.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{name} must be {allowed}")]
pub struct InvalidOption {
    pub name: &'static str,
    pub allowed: &'static str,
}

impl InvalidOption {
    pub(crate) fn unless(
        valid: bool,
        name: &'static str,
        allowed: &'static str,
    ) -> Result<(), Self> {
        if valid { Ok(()) } else { Err(Self { name, allowed }) }
    }
}

/// Why text did not become a state.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ReadError {
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}
