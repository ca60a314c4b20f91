//! Pushes and the pass, and their notation.

use std::fmt;
use std::str::FromStr;

use crate::error::{Notation, ParseError};
use crate::grid::{file_letter, read_file, read_rank, without_separators};

/// The direction of a push.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Left,
    Right,
    Up,
    Down,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn letter(self) -> char {
        ['L', 'R', 'U', 'D'][self as usize]
    }

    #[inline]
    pub const fn is_along_rank(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// As (rows down, columns right).
    pub fn step(self) -> (isize, isize) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    fn word(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    fn read(text: &str) -> Option<Self> {
        let text = without_separators(text);
        let initial = text.bytes().next()?.to_ascii_uppercase();
        // A sum instead of a search, which would branch unpredictably.
        let place: usize =
            (1..).zip(b"LRUD").map(|(place, &it)| place * usize::from(it == initial)).sum();
        let way = *Self::ALL.get(place.checked_sub(1)?)?;
        (text.len() == 1 || way.word().eq_ignore_ascii_case(text)).then_some(way)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BallsMove {
    /// `line` is a rank or a file, as the way says, counted from 0 as in a cell's name.
    Push {
        way: Way,
        line: u8,
    },
    Pass,
}

impl BallsMove {
    /// A push from its two parts, such as "4" and "left".
    pub fn push(line: &str, way: &str) -> Result<Self, ParseError> {
        let line = without_separators(line);
        let rank = read_rank(line);
        let (Some((line, "")), Some(way)) = (rank.or_else(|| read_file(line)), Way::read(way))
        else {
            return Err(ParseError::Move(Notation::Balls));
        };
        match (rank.is_some(), way.is_along_rank()) {
            (true, false) => Err(ParseError::Move(Notation::RankWay)),
            (false, true) => Err(ParseError::Move(Notation::FileWay)),
            _ => Ok(Self::Push { way, line }),
        }
    }
}

impl fmt::Display for BallsMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Pass => f.write_str("pass"),
            Self::Push { way, line } if way.is_along_rank() => {
                write!(f, "{}{}", line + 1, way.letter())
            }
            Self::Push { way, line } => write!(f, "{}{}", file_letter(line), way.letter()),
        }
    }
}

impl FromStr for BallsMove {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::check_length(text)?;
        let text = without_separators(text);
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Self::Pass);
        }
        // A whole word may come first ("left 4"). A letter may not: "du" is file d, upwards.
        for word in Way::ALL.map(Way::word) {
            let parts = text.split_at_checked(word.len());
            if let Some((_, line)) = parts.filter(|parts| parts.0.eq_ignore_ascii_case(word)) {
                return Self::push(line, word);
            }
        }
        let (_, way) =
            read_rank(text).or_else(|| read_file(text)).ok_or(ParseError::Move(Notation::Balls))?;
        Self::push(&text[..text.len() - way.len()], way)
    }
}
