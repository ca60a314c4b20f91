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
    #[error("it is no move")]
    Move(Notation),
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

/// The rule of notation that a move's text breaks. The crate `words` has its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Tonga,
    Balls,
    /// A rank is pushed up or down.
    RankWay,
    /// A file is pushed left or right.
    FileWay,
}

impl ParseError {
    #[inline]
    pub(crate) fn check_length(text: &str) -> Result<(), Self> {
        if text.len() > MAX_TEXT { Err(Self::TooLong) } else { Ok(()) }
    }
}

/// A move that the rules refuse. The crate `words` has its message.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{}", self.code())]
pub enum IllegalMove {
    OutOfRange(usize),
    GameOver,
    OtherGame,
    CellOffBoard(Cell, usize),
    PartnerOffBoard(Cell),
    Occupied(Cell),
    SameCell(Cell),
    NotTouching,
    NotSideBySide,
    LineOffBoard(usize),
    MovesNothing,
    MustCollect,
    SecondMustCollect,
    NoSecondPush,
    NoClaims,
    PassedAlready,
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
    #[error("its bytes name a colour, a cell or a phase that the game does not have")]
    Bytes,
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
