//! A Tonga position, and the moves that it allows.

use super::{DIRECTIONS, IslandSizes, Tonga, TongaMove};
use crate::bits::{Members, nth_member};
use crate::error::IllegalMove;
use crate::grid::Cell;
use crate::{Action, Game, MAX_PLAYERS, Outcome, Plane, Preview, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TongaState {
    /// White's and black's, laid out as [`super::Geometry`] says.
    stones: [u128; 2],
    game: Tonga,
    /// The parity of the number of moves, kept to spare a population count.
    second_to_move: bool,
}

impl TongaState {
    /// `stones` must be two sets of cells on the board that are equally large and do not overlap.
    #[inline]
    pub fn new(game: Tonga, stones: [u128; 2]) -> Self {
        debug_assert_eq!(stones[0].count_ones(), stones[1].count_ones());
        Self { stones, game, second_to_move: stones[0].count_ones() % 2 == 1 }
    }

    #[inline]
    pub fn stones(&self, seat: usize) -> u128 {
        self.stones[seat]
    }

    #[inline]
    pub fn empty(&self) -> u128 {
        self.game.geometry().all & !(self.stones[0] | self.stones[1])
    }

    /// For each direction, the cells that make a legal action with it.
    #[inline(always)]
    pub fn legal_cells(&self) -> [u128; 8] {
        let (geometry, empty) = (self.game.geometry(), self.empty());
        let mut cells = [0; 8];
        for (direction, cells) in cells.iter_mut().enumerate() {
            if direction < self.game.directions() {
                *cells = empty & geometry.facing(empty, direction);
            }
        }
        cells
    }

    /// The seat's islands, largest first; equal ones in the order of their first cells.
    pub fn islands(&self, seat: usize) -> Vec<u128> {
        let mut islands: Vec<u128> = self.game.geometry().islands(self.stones[seat]).collect();
        islands.sort_by_key(|island| std::cmp::Reverse(island.count_ones()));
        islands
    }

    #[inline]
    pub fn island_sizes(&self, seat: usize) -> IslandSizes {
        self.game.geometry().island_sizes(self.stones[seat])
    }

    /// The cells of the mover's own stone and of the other one.
    #[inline]
    fn cells_of(&self, action: Action) -> Result<[usize; 2], IllegalMove> {
        if usize::from(action) >= self.game.num_actions() {
            return Err(IllegalMove::OutOfRange(self.game.num_actions()));
        }
        let (direction, own) = self.game.geometry().split(action);
        match self.game.geometry().neighbour(own, direction) {
            Some(other) => Ok([own, other]),
            None => Err(IllegalMove::PartnerOffBoard(self.cell(own))),
        }
    }

    /// Turns (own, other) into (white, black), and back.
    #[inline]
    fn by_color<T>(&self, [own, other]: [T; 2]) -> [T; 2] {
        if self.second_to_move { [other, own] } else { [own, other] }
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::at(index, self.game.size())
    }
}

impl State for TongaState {
    type Game = Tonga;
    type Move = TongaMove;

    #[inline]
    fn game(&self) -> Tonga {
        self.game
    }

    #[inline]
    fn to_move(&self) -> usize {
        self.second_to_move.into()
    }

    #[inline]
    fn is_over(&self) -> bool {
        // Each pair of cells is in two opposite directions, so half of them say it all.
        let [_, east, south, _, _, south_east, south_west, _] = self.legal_cells();
        east | south | south_east | south_west == 0
    }

    #[inline]
    fn color_at(&self, cell: usize) -> Option<u8> {
        (0..2).find(|&color| self.stones[usize::from(color)] >> cell & 1 == 1)
    }

    fn scores(&self) -> [u16; MAX_PLAYERS] {
        self.judge().scores
    }

    #[inline]
    fn judge(&self) -> Outcome {
        self.game.judge(&self.island_sizes(0), &self.island_sizes(1))
    }

    #[inline]
    fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        let geometry = self.game.geometry();
        self.legal_cells().into_iter().enumerate().flat_map(move |(direction, cells)| {
            Members(cells).map(move |cell| geometry.action(direction, cell))
        })
    }

    #[inline]
    fn count_actions(&self) -> usize {
        let [_, east, south, _, _, south_east, south_west, _] = self.legal_cells();
        let pairs = [east, south, south_east, south_west].map(u128::count_ones);
        2 * pairs.iter().sum::<u32>() as usize
    }

    #[inline]
    fn nth_action(&self, mut index: usize) -> Option<Action> {
        for (direction, cells) in self.legal_cells().into_iter().enumerate() {
            match index.checked_sub(cells.count_ones() as usize) {
                Some(rest) => index = rest,
                None => {
                    return Some(self.game.geometry().action(direction, nth_member(cells, index)));
                }
            }
        }
        None
    }

    #[inline]
    fn is_legal(&self, action: Action) -> bool {
        let taken = self.stones[0] | self.stones[1];
        self.cells_of(action).is_ok_and(|[own, other]| taken & (1 << own | 1 << other) == 0)
    }

    #[cold]
    fn refusal(&self, action: Action) -> IllegalMove {
        match self.cells_of(action) {
            Err(error @ IllegalMove::OutOfRange(_)) => error,
            _ if self.is_over() => IllegalMove::GameOver,
            Err(error) => error,
            Ok(cells) => {
                let [white, black] = self.by_color(cells);
                let taken = if self.color_at(white).is_some() { white } else { black };
                IllegalMove::Occupied(self.cell(taken))
            }
        }
    }

    #[inline]
    fn after(&self, action: Action) -> Self {
        debug_assert!(self.is_legal(action));
        let (direction, own) = self.game.geometry().split(action);
        let other = own.wrapping_add_signed(self.game.geometry().offsets[direction]);
        let [white, black] = self.by_color([own, other]);
        Self {
            stones: [self.stones[0] | 1 << white, self.stones[1] | 1 << black],
            game: self.game,
            second_to_move: !self.second_to_move,
        }
    }

    #[inline]
    fn action_of(&self, mv: TongaMove) -> Result<Action, IllegalMove> {
        let size = self.game.size();
        let index = |cell: Cell| cell.index(size).ok_or(IllegalMove::CellOffBoard(cell, size));
        let [own_index, _] = self.by_color([index(mv.white)?, index(mv.black)?]);
        let [own, other] = self.by_color([mv.white, mv.black]);
        let down = isize::from(own.rank) - isize::from(other.rank);
        let right = isize::from(other.file) - isize::from(own.file);
        match DIRECTIONS[..self.game.directions()].iter().position(|&d| d == (down, right)) {
            Some(direction) => Ok(self.game.geometry().action(direction, own_index)),
            None if own == other => Err(IllegalMove::SameCell),
            None if self.game.diagonal() => Err(IllegalMove::NotTouching),
            None => Err(IllegalMove::NotSideBySide),
        }
    }

    #[inline]
    fn move_of(&self, action: Action) -> Result<TongaMove, IllegalMove> {
        let [white, black] = self.by_color(self.cells_of(action)?);
        Ok(TongaMove { white: self.cell(white), black: self.cell(black) })
    }

    fn preview(&self, action: Action) -> Preview {
        let next = self.after(action);
        let new_cell = |color: usize| (next.stones[color] ^ self.stones[color]).trailing_zeros();
        let placed = vec![(new_cell(0) as usize, 0), (new_cell(1) as usize, 1)];
        Preview { placed, ..Preview::default() }
    }

    #[inline(always)]
    fn observe(&self, seat: usize, mut put: impl FnMut(Plane)) {
        put(Plane::Cells(self.stones[seat]));
        put(Plane::Cells(self.stones[1 - seat]));
        put(Plane::Cells(self.empty()));
        put(Plane::Constant(seat as i8));
    }

    #[inline(always)]
    fn legal_runs(&self, mut put: impl FnMut(u128, usize)) {
        let (geometry, empty) = (self.game.geometry(), self.empty());
        // Two loops of fixed length are unrolled, which makes each direction's shift a known one.
        for direction in 0..4 {
            put(empty & geometry.facing(empty, direction), self.game.num_cells());
        }
        if self.game.diagonal() {
            for direction in 4..8 {
                put(empty & geometry.facing(empty, direction), self.game.num_cells());
            }
        }
    }
}
