//! Cells of a square board, their names, and the board's symmetries.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::error::ParseError;

/// A cell by name, on no board in particular. `a1` is file 0, rank 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub file: u8,
    pub rank: u8,
}

impl Cell {
    /// The cell with this number, counted row by row from the top left.
    #[inline]
    pub fn at(index: usize, size: usize) -> Self {
        Self { file: (index % size) as u8, rank: (size - 1 - index / size) as u8 }
    }

    /// The inverse of [`Cell::at`], if the cell is on the board.
    #[inline]
    pub fn index(self, size: usize) -> Option<usize> {
        let (file, rank) = (usize::from(self.file), usize::from(self.rank));
        (file < size && rank < size).then(|| (size - 1 - rank) * size + file)
    }

    /// Reads a cell from the front of `text`, and returns the rest too.
    #[inline(always)]
    pub(crate) fn read(text: &str) -> Option<(Self, &str)> {
        let (file, rest) = read_file(after_separators(text))?;
        let is_spaced = !rest.as_bytes().first()?.is_ascii_digit();
        let (rank, rest) = read_rank(if is_spaced { rest.trim_start() } else { rest })?;
        Some((Self { file, rank }, rest))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(file_letter(self.file))?;
        write_rank(self.rank, f)
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    #[inline(always)]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::check_length(text)?;
        match Self::read(text) {
            Some((cell, rest)) if after_separators(rest).is_empty() => Ok(cell),
            _ => Err(ParseError::Cell),
        }
    }
}

pub fn file_letter(file: u8) -> char {
    char::from(b'a' + file)
}

/// Spaces of any kind, and the byte-order mark and zero-width space that pasted text brings along.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// What people put between and around the parts of a move.
#[inline(always)]
fn is_separator(c: char) -> bool {
    #[cold]
    fn is_rare_separator(c: char) -> bool {
        is_blank(c) || ";:-–—/+&_|>→.()[]'\"".contains(c)
    }
    c == ',' || !c.is_ascii_alphanumeric() && is_rare_separator(c)
}

#[inline(always)]
fn after_separators(mut text: &str) -> &str {
    while let Some(first) = text.chars().next().filter(|&first| is_separator(first)) {
        text = &text[first.len_utf8()..];
    }
    text
}

#[inline(always)]
pub(crate) fn without_separators(text: &str) -> &str {
    let mut text = after_separators(text);
    while let Some(last) = text.chars().next_back().filter(|&last| is_separator(last)) {
        text = &text[..text.len() - last.len_utf8()];
    }
    text
}

/// A rank, counted from 0, as its number from 1 to 99.
pub(crate) fn write_rank(rank: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if rank >= 9 {
        f.write_char(char::from(b'0' + (rank + 1) / 10))?;
    }
    f.write_char(char::from(b'0' + (rank + 1) % 10))
}

#[inline(always)]
pub(crate) fn read_file(text: &str) -> Option<(u8, &str)> {
    let mut rest = text.chars();
    let letter = rest.next()?;
    let latin = if letter.is_ascii_alphabetic() { letter } else { latin_twin(letter)? };
    Some((latin.to_ascii_lowercase() as u8 - b'a', rest.as_str()))
}

/// Cyrillic and Greek keyboards have letters that look the same as those of the files.
#[cold]
fn latin_twin(letter: char) -> Option<char> {
    const TWINS: [(&str, &str); 2] = [("асеіјкАВСЕНІЈК", "aceijkABCEHIJK"), ("ΑΒΕΗΙΚ", "ABEHIK")];
    let mut pairs = TWINS.iter().flat_map(|(others, latin)| others.chars().zip(latin.chars()));
    pairs.find(|pair| pair.0 == letter).map(|pair| pair.1)
}

#[inline(always)]
pub(crate) fn read_rank(text: &str) -> Option<(u8, &str)> {
    let (mut number, mut length) = (0u8, 0);
    for digit in text.bytes().take_while(u8::is_ascii_digit) {
        (number, length) = (number.saturating_mul(10).saturating_add(digit - b'0'), length + 1);
    }
    (1..100).contains(&number).then(|| (number - 1, &text[length..]))
}

/// One of the eight ways to turn or mirror a square. Its three bits say whether it mirrors the
/// files, mirrors the ranks and transposes, which it does in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const COUNT: usize = 8;
    pub const MIRROR_FILES: Self = Self(1);
    pub const MIRROR_RANKS: Self = Self(2);
    pub const TRANSPOSE: Self = Self(4);

    /// Number 0 changes nothing.
    pub fn nth(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    /// In the order that users know: 0 to 3 quarter turns anticlockwise, and then the same after
    /// mirroring the files.
    pub const TURNS: [Self; Self::COUNT] =
        [Self(0), Self(5), Self(3), Self(6), Self(1), Self(4), Self(2), Self(7)];

    /// Where a step of (rows down, columns right) points afterwards.
    #[inline]
    pub fn step(self, (down, right): (isize, isize)) -> (isize, isize) {
        let right = if self.0 & 1 == 0 { right } else { -right };
        let down = if self.0 & 2 == 0 { down } else { -down };
        if self.0 & 4 == 0 { (down, right) } else { (right, down) }
    }

    /// Where a cell lies afterwards.
    #[inline]
    pub fn cell(self, cell: usize, size: usize) -> usize {
        // Doubled distances from the centre are whole numbers on even boards too.
        let last = size as isize - 1;
        let (row, column) = ((cell / size) as isize, (cell % size) as isize);
        let (down, right) = self.step((2 * row - last, 2 * column - last));
        ((down + last) / 2) as usize * size + ((right + last) / 2) as usize
    }
}

/// Turns and mirrors whole sets of cells, whose rows lie `stride` bits apart.
#[derive(Clone, Copy)]
pub struct Square {
    size: usize,
    stride: usize,
    column: u128,
    diagonal: u128,
}

impl Square {
    #[inline]
    pub fn new(size: usize, stride: usize) -> Self {
        let spaced = |step: usize| (0..size).fold(0u128, |cells, at| cells | 1 << (at * step));
        Self { size, stride, column: spaced(stride), diagonal: spaced(stride + 1) }
    }

    pub fn image(self, mut set: u128, symmetry: Symmetry) -> u128 {
        if symmetry.0 & Symmetry::MIRROR_FILES.0 != 0 {
            set = self.reversed(set, self.column, 1);
        }
        if symmetry.0 & Symmetry::MIRROR_RANKS.0 != 0 {
            set = self.mirrored_ranks(set);
        }
        if symmetry.0 & Symmetry::TRANSPOSE.0 != 0 { self.transposed(set) } else { set }
    }

    /// Of a board's eight symmetric images, the one that sorts first. The board is given as sets.
    pub fn least_image<const SETS: usize>(self, sets: [u128; SETS]) -> [u128; SETS] {
        // Mirroring and transposing in turn goes through all eight.
        let (mut image, mut least) = (sets, sets);
        for step in 1..Symmetry::COUNT {
            image = match step % 2 {
                1 => image.map(|set| self.mirrored_ranks(set)),
                _ => image.map(|set| self.transposed(set)),
            };
            least = least.min(image);
        }
        least
    }

    #[inline]
    fn mirrored_ranks(self, set: u128) -> u128 {
        self.reversed(set, (1 << self.size) - 1, self.stride)
    }

    /// Reverses the order of the lines. `line` masks the first, and lines lie `step` apart.
    #[inline]
    fn reversed(self, set: u128, line: u128, step: usize) -> u128 {
        (0..self.size).fold(0, |image, at| image << step | (set >> (at * step) & line))
    }

    #[inline]
    fn transposed(self, set: u128) -> u128 {
        let (mut image, mut upper) = (set & self.diagonal, self.diagonal);
        for distance in 1..self.size {
            upper = (upper & !(self.column << (self.size - 1))) << 1;
            let shift = distance * (self.stride - 1);
            image |= (set & upper) << shift | (set >> shift & upper);
        }
        image
    }
}
