//! Tonga's moves, and their notation.

use std::fmt;
use std::str::FromStr;

use crate::error::{Notation, ParseError};
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TongaMove {
    pub white: Cell,
    pub black: Cell,
}

impl fmt::Display for TongaMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.white.fmt(f)?;
        f.write_str(",")?;
        self.black.fmt(f)
    }
}

impl FromStr for TongaMove {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::check_length(text)?;
        let (white, rest) = Cell::read(text).ok_or(ParseError::Move(Notation::Tonga))?;
        let black = rest.parse().map_err(|_| ParseError::Move(Notation::Tonga))?;
        Ok(Self { white, black })
    }
}
