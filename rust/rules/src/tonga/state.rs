//! A Tonga position, and the moves that it allows.

use std::hash::{Hash, Hasher};

use super::{IslandSizes, Tonga, TongaMove};
use crate::error::IllegalMove;
use crate::grid::{Cell, Square, Symmetry};
use crate::{
    Action, Cells, Direction, Game, MAX_PLAYERS, Outcome, Plane, Preview, State, TieBreak,
};

/// The stones on the board, and the rules that they are played by.
///
/// ```
/// use tonga_balls_rules::tonga::{Scoring, Ties, Tonga, TongaState};
/// use tonga_balls_rules::{State, board_text};
///
/// let mut state = TongaState::start(Tonga::new(3, true, 3, Scoring::Sum, Ties::NextIsland)?);
/// for text in ["a1,b2", "c1,b1", "c3,c2", "a3,b3"] {
///     state = state.play(state.action_of(text.parse()?)?)?;
/// }
/// // 3 | w b w
/// // 2 | . b b
/// // 1 | w b w
/// //     a b c
/// assert_eq!(board_text::write(&state), "wbw/.bb/wbw");
/// assert!(state.is_over());
/// // Three of White's four lone stones count, and all of Black's island.
/// assert_eq!(state.scores()[..2], [3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TongaState {
    /// White's and black's.
    stones: [Cells; 2],
    game: Tonga,
    /// Follows from the number of stones, but is quicker to keep than to count.
    second_to_move: bool,
    last_action: LastAction,
}

/// An action, or [`Action::MAX`] for none. Equality and hashing ignore it.
#[derive(Clone, Copy, Debug)]
struct LastAction(Action);

impl PartialEq for LastAction {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for LastAction {}

impl Hash for LastAction {
    #[inline]
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl TongaState {
    /// `stones` must be two sets of cells on the board that are equally large and do not overlap.
    #[inline]
    pub fn new(game: Tonga, stones: [Cells; 2]) -> Self {
        debug_assert_eq!(stones[0].len(), stones[1].len());
        Self {
            stones,
            game,
            second_to_move: stones[0].len() % 2 == 1,
            last_action: LastAction(Action::MAX),
        }
    }

    #[inline]
    pub fn start(game: Tonga) -> Self {
        Self::new(game, [Cells::NONE; 2])
    }

    #[inline]
    pub fn stones(&self, seat: usize) -> Cells {
        self.stones[seat]
    }

    /// The action that led here, if the state was made by playing it. No rule depends on it.
    #[inline]
    pub fn last_action(&self) -> Option<Action> {
        Some(self.last_action.0).filter(|&action| action != Action::MAX)
    }

    #[inline]
    pub fn empty(&self) -> Cells {
        self.game.geometry().all & !(self.stones[0] | self.stones[1])
    }

    /// The empty cells whose neighbour in `direction` is empty too.
    #[inline(always)]
    fn legal_towards(&self, direction: Direction) -> Cells {
        self.empty() & self.game.geometry().facing(self.empty(), direction)
    }

    /// For each direction, the cells that make a legal action with it.
    #[inline(always)]
    pub fn legal_cells(&self) -> [Cells; 8] {
        // Unrolled by hand, so that each shift has a constant direction.
        macro_rules! towards {
            ($($direction:ident)*) => { [$(self.legal_towards(Direction::$direction)),*] };
        }
        let [a, b, c, d] = towards!(North East South West);
        let [e, f, g, h] = match self.game.diagonal() {
            true => towards!(NorthEast SouthEast SouthWest NorthWest),
            false => [Cells::NONE; 4],
        };
        [a, b, c, d, e, f, g, h]
    }

    /// The empty cells that some move can still fill.
    #[inline(always)]
    pub fn live_cells(&self) -> Cells {
        self.empty() & self.game.geometry().touching(self.empty(), self.game.diagonal())
    }

    /// The seat's islands, largest first; equal ones in the order of their first cells.
    pub fn islands(&self, seat: usize) -> Vec<Cells> {
        let mut islands: Vec<Cells> = self.game.geometry().islands(self.stones[seat]).collect();
        islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
        islands
    }

    #[inline]
    pub fn island_sizes(&self, seat: usize) -> IslandSizes {
        self.game.geometry().island_sizes(self.stones[seat])
    }

    /// The cells of the mover's own stone and of the other one.
    #[inline(always)]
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

    #[inline]
    fn square(&self) -> Square {
        Square::new(self.game.size(), self.game.size())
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

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.live_cells().is_empty()
    }

    #[inline]
    fn color_at(&self, cell: usize) -> Option<u8> {
        (0..2).find(|&color| self.stones[usize::from(color)].contains(cell))
    }

    fn scores(&self) -> [u16; MAX_PLAYERS] {
        self.judge().scores
    }

    #[inline]
    fn judge(&self) -> Outcome {
        self.game.judge(&self.island_sizes(0), &self.island_sizes(1))
    }

    fn judge_without(&self, leavers: u8) -> Outcome {
        Outcome { scores: self.scores(), winners: 0b11 & !leavers, tie_break_depth: 0 }
    }

    fn tie_break(&self) -> TieBreak {
        self.game.tie_break(&self.island_sizes(0), &self.island_sizes(1))
    }

    #[inline]
    fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        let geometry = self.game.geometry();
        Direction::ALL.into_iter().zip(self.legal_cells()).flat_map(move |(direction, cells)| {
            cells.iter().map(move |cell| geometry.action(direction, cell))
        })
    }

    #[inline(always)]
    fn count_actions(&self) -> usize {
        let [_, east, south, _, _, south_east, south_west, _] = self.legal_cells();
        let pairs = [east, south, south_east, south_west].map(Cells::len);
        2 * pairs.iter().sum::<usize>()
    }

    #[inline(always)]
    fn nth_action(&self, mut index: usize) -> Option<Action> {
        for (direction, cells) in Direction::ALL.into_iter().zip(self.legal_cells()) {
            match index.checked_sub(cells.len()) {
                Some(rest) => index = rest,
                None => {
                    return Some(self.game.geometry().action(direction, cells.nth(index)));
                }
            }
        }
        None
    }

    #[inline(always)]
    fn is_legal(&self, action: Action) -> bool {
        let [own, other] = self.game.geometry().pair(action);
        usize::from(action) < self.game.num_actions() && ((own | other) & !self.empty()).is_empty()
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

    #[inline(always)]
    fn after(&self, action: Action) -> Self {
        debug_assert!(self.is_legal(action));
        let [white, black] = self.by_color(self.game.geometry().pair(action));
        Self {
            stones: [self.stones[0] | white, self.stones[1] | black],
            game: self.game,
            second_to_move: !self.second_to_move,
            last_action: LastAction(action),
        }
    }

    #[inline]
    fn without_history(&self) -> Self {
        Self { last_action: LastAction(Action::MAX), ..*self }
    }

    fn transformed(&self, symmetry: Symmetry) -> Self {
        let square = self.square();
        let stones = self.stones.map(|cells| Cells(square.image(cells.0, symmetry)));
        Self { stones, ..self.without_history() }
    }

    fn canonical(&self) -> Self {
        let stones = self.square().least_image(self.stones.map(|cells| cells.0));
        Self { stones: stones.map(Cells), ..self.without_history() }
    }

    #[inline]
    fn action_of(&self, mv: TongaMove) -> Result<Action, IllegalMove> {
        let size = self.game.size();
        let index = |cell: Cell| cell.index(size).ok_or(IllegalMove::CellOffBoard(cell, size));
        let [own_index, _] = self.by_color([index(mv.white)?, index(mv.black)?]);
        let [own, other] = self.by_color([mv.white, mv.black]);
        let down = isize::from(own.rank) - isize::from(other.rank);
        let right = isize::from(other.file) - isize::from(own.file);
        let is_allowed = |&direction: &_| (direction as usize) < self.game.directions().len();
        match Direction::of_step((down, right)).filter(is_allowed) {
            Some(direction) => Ok(self.game.geometry().action(direction, own_index)),
            None if own == other => Err(IllegalMove::SameCell(own)),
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
        let new_cell = |color: usize| (next.stones[color] ^ self.stones[color]).nth(0);
        let placed = vec![(new_cell(0), 0), (new_cell(1), 1)];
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
        // Unlike `legal_cells`, this keeps each run in registers. The copy lets the compiler do so.
        let (state, cells) = (*self, self.game.num_cells());
        macro_rules! towards {
            ($($direction:ident)*) => { $(put(state.legal_towards(Direction::$direction).0, cells);)* };
        }
        towards!(North East South West);
        if self.game.diagonal() {
            towards!(NorthEast SouthEast SouthWest NorthWest);
        }
    }
}
