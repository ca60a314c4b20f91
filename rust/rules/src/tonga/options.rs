//! Tonga's options.

use std::str::FromStr;

use super::{Geometry, TongaState};
use crate::error::{InvalidOption, InvalidPosition};
use crate::grid::Symmetry;
use crate::random::Coins;
use crate::{Action, Cells, Direction, Game, HeadStart, State};

pub const MAX_SIZE: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scoring {
    Sum,
    Squares,
    Product,
}

impl Scoring {
    pub const ALL: [Self; 3] = [Self::Sum, Self::Squares, Self::Product];

    pub fn name(self) -> &'static str {
        ["sum", "squares", "product"][self as usize]
    }

    /// The score of the islands that count, largest first, with 0 for a missing one.
    #[inline(always)]
    pub(super) fn score(self, sizes: [u8; 3]) -> u16 {
        let [a, b, c] = [u16::from(sizes[0]), u16::from(sizes[1]), u16::from(sizes[2])];
        match self {
            Self::Sum => a + b + c,
            Self::Squares => a * a + b * b + c * c,
            Self::Product => a * b.max(1) * c.max(1),
        }
    }
}

impl FromStr for Scoring {
    type Err = InvalidOption;

    fn from_str(name: &str) -> Result<Self, InvalidOption> {
        let error = InvalidOption { name: "scoring", allowed: "'sum', 'squares' or 'product'" };
        Self::ALL.into_iter().find(|scoring| scoring.name() == name).ok_or(error)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ties {
    NextIsland,
    Draw,
    SecondPlayer,
}

impl Ties {
    pub const ALL: [Self; 3] = [Self::NextIsland, Self::Draw, Self::SecondPlayer];

    pub fn name(self) -> &'static str {
        ["next_island", "draw", "second_player"][self as usize]
    }
}

impl FromStr for Ties {
    type Err = InvalidOption;

    fn from_str(name: &str) -> Result<Self, InvalidOption> {
        let error =
            InvalidOption { name: "ties", allowed: "'next_island', 'draw' or 'second_player'" };
        Self::ALL.into_iter().find(|ties| ties.name() == name).ok_or(error)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tonga {
    size: u8,
    diagonal: bool,
    islands: u8,
    scoring: Scoring,
    ties: Ties,
    head_start: HeadStart,
}

impl Default for Tonga {
    fn default() -> Self {
        let (scoring, ties, head_start) = (Scoring::Sum, Ties::NextIsland, HeadStart::NONE);
        Self { size: 9, diagonal: true, islands: 3, scoring, ties, head_start }
    }
}

impl Tonga {
    pub fn new(
        size: usize,
        diagonal: bool,
        islands: usize,
        scoring: Scoring,
        ties: Ties,
    ) -> Result<Self, InvalidOption> {
        InvalidOption::unless((3..=MAX_SIZE).contains(&size), "size", "from 3 to 11")?;
        InvalidOption::unless((1..=3).contains(&islands), "islands", "1, 2 or 3")?;
        let (size, islands) = (size as u8, islands as u8);
        Ok(Self { size, diagonal, islands, scoring, ties, head_start: HeadStart::NONE })
    }

    pub fn taiji(size: usize) -> Result<Self, InvalidOption> {
        InvalidOption::unless([7, 9, 11].contains(&size), "size", "7, 9 or 11 in Taiji")?;
        Self::new(size, false, (size - 5) / 2, Scoring::Sum, Ties::SecondPlayer)
    }

    #[inline]
    pub fn diagonal(&self) -> bool {
        self.diagonal
    }

    /// How many of the largest islands score.
    #[inline]
    pub fn islands(&self) -> usize {
        self.islands.into()
    }

    #[inline]
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    #[inline]
    pub fn ties(&self) -> Ties {
        self.ties
    }

    /// The directions in which a move's second stone may lie from its first.
    #[inline]
    pub fn directions(&self) -> &'static [Direction] {
        &Direction::ALL[..if self.diagonal { 8 } else { 4 }]
    }

    #[inline]
    pub fn geometry(&self) -> &'static Geometry {
        Geometry::of(self.size())
    }

    /// The state with these cells, as [`crate::board_text::read`] gives them.
    pub fn position(
        &self,
        cells: &[Option<u8>],
        to_move: Option<usize>,
    ) -> Result<TongaState, InvalidPosition> {
        let mut stones = [Cells::NONE; 2];
        for (cell, color) in cells.iter().enumerate() {
            if let Some(color) = color {
                stones[usize::from(*color)] |= Cells::single(cell);
            }
        }
        let state = self.with_stones(stones)?;
        match to_move {
            Some(seat) if seat != state.to_move() => {
                Err(InvalidPosition::WrongMover { moves: stones[0].len(), seat: state.to_move() })
            }
            _ => Ok(state),
        }
    }

    /// The state with White's and Black's stones, which must be on the board and must not overlap.
    #[inline]
    pub(crate) fn with_stones(&self, stones: [Cells; 2]) -> Result<TongaState, InvalidPosition> {
        let [white, black] = stones.map(Cells::len);
        if white != black {
            return Err(InvalidPosition::UnequalStones { white, black });
        }
        Ok(TongaState::new(*self, stones))
    }
}

impl Game for Tonga {
    type State = TongaState;

    #[inline]
    fn size(&self) -> usize {
        self.size.into()
    }

    #[inline]
    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn num_actions(&self) -> usize {
        self.directions().len() * self.num_cells()
    }

    fn max_length(&self) -> usize {
        self.num_cells() / 2
    }

    fn planes(&self) -> usize {
        4
    }

    fn palette(&self) -> &'static str {
        "wb"
    }

    #[inline(always)]
    fn head_start(&self) -> HeadStart {
        self.head_start
    }

    fn with_head_start(self, points: &[usize]) -> Result<Self, InvalidOption> {
        Ok(Self { head_start: HeadStart::new(points, self.players())?, ..self })
    }

    fn start(&self, _: &mut Coins) -> TongaState {
        TongaState::start(*self)
    }

    fn transform_action(&self, action: Action, symmetry: Symmetry) -> Action {
        let (direction, cell) = self.geometry().split(action);
        let turned = Direction::of_step(symmetry.step(direction.step())).unwrap_or(direction);
        self.geometry().action(turned, symmetry.cell(cell, self.size()))
    }
}
