//! Either game, for code that learns only at run time which one it has.

use crate::balls::{Balls, BallsMove, BallsState};
use crate::error::{IllegalMove, ParseError};
use crate::grid::Cell;
use crate::random::Coins;
use crate::tonga::{Tonga, TongaMove, TongaState};
use crate::{Action, Game, HeadStart, MAX_PLAYERS, Outcome, Preview, State, board_text};

/// A value whose type depends on the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PerGame<T, B> {
    Tonga(T),
    Balls(B),
}

pub type AnyGame = PerGame<Tonga, Balls>;
pub type AnyState = PerGame<TongaState, BallsState>;
pub type AnyMove = PerGame<TongaMove, BallsMove>;

/// Runs `$body` on the value inside a [`PerGame`].
#[macro_export]
macro_rules! per_game {
    ($value:expr, |$inner:pat_param| $body:expr) => {
        match $value {
            $crate::PerGame::Tonga($inner) => $body,
            $crate::PerGame::Balls($inner) => $body,
        }
    };
}

/// Runs `$body` on the value inside a [`PerGame`], and wraps the result in the same variant.
#[macro_export]
macro_rules! map_game {
    ($value:expr, |$inner:pat_param| $body:expr) => {
        match $value {
            $crate::PerGame::Tonga($inner) => $crate::PerGame::Tonga($body),
            $crate::PerGame::Balls($inner) => $crate::PerGame::Balls($body),
        }
    };
}

/// Methods that only pass the call on to [`Game`] or [`State`], where they are documented.
macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline]
        pub fn $name(&self, $($argument: $type),*) -> $result {
            per_game!(self, |inner| inner.$name($($argument),*))
        }
    )*};
}

impl AnyGame {
    forward! {
        size() -> usize;
        players() -> usize;
        num_cells() -> usize;
        palette() -> &'static str;
        head_start() -> HeadStart;
    }

    /// The first state. The seed picks the deal, if the game has one.
    pub fn start(&self, seed: u64) -> AnyState {
        map_game!(self, |game| game.start(&mut Coins::new(seed, 0)))
    }

    /// The cell with this number.
    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        Cell::at(index, self.size())
    }

    /// The letter of the colour with this index in the palette.
    #[inline]
    pub fn letter(&self, color: u8) -> char {
        self.palette().as_bytes()[usize::from(color)].into()
    }
}

impl AnyState {
    forward! {
        to_move() -> usize;
        is_over() -> bool;
        color_at(cell: usize) -> Option<u8>;
        scores() -> [u16; MAX_PLAYERS];
        outcome() -> Option<Outcome>;
        judge_without(leavers: u8) -> Outcome;
        preview(action: Action) -> Preview;
    }

    #[inline]
    pub fn game(&self) -> AnyGame {
        map_game!(self, |state| state.game())
    }

    /// The rows from the top, joined by `/`.
    pub fn board(&self) -> String {
        per_game!(self, |state| board_text::write(state))
    }

    /// The legal actions, ascending.
    pub fn actions(&self) -> Vec<Action> {
        per_game!(self, |state| state.actions().collect())
    }

    /// The state after an action that is known to be legal.
    #[inline]
    pub fn after(&self, action: Action) -> Self {
        map_game!(self, |state| state.after(action))
    }

    /// Plays the action in place, if it is legal.
    #[inline(always)]
    pub fn play(&mut self, action: Action) -> Result<(), IllegalMove> {
        per_game!(self, |state| *state = state.play(action)?);
        Ok(())
    }

    /// The move that a legal action stands for.
    #[inline]
    pub fn move_of(&self, action: Action) -> AnyMove {
        map_game!(self, |state| state.move_of(action).expect("a legal action has a move"))
    }

    /// The action that stands for a move, legal or not.
    #[inline]
    pub fn action_of(&self, mv: AnyMove) -> Result<Action, IllegalMove> {
        match (self, mv) {
            (Self::Tonga(state), AnyMove::Tonga(mv)) => state.action_of(mv),
            (Self::Balls(state), AnyMove::Balls(mv)) => state.action_of(mv),
            _ => Err(IllegalMove::OtherGame),
        }
    }
}

impl AnyMove {
    /// A move of this game from its text.
    #[inline]
    pub fn read(game: AnyGame, text: &str) -> Result<Self, ParseError> {
        Ok(map_game!(game, |_| text.parse()?))
    }
}

impl std::fmt::Display for AnyMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        per_game!(self, |mv| mv.fmt(f))
    }
}

impl From<TongaState> for AnyState {
    #[inline]
    fn from(state: TongaState) -> Self {
        Self::Tonga(state)
    }
}

impl From<BallsState> for AnyState {
    #[inline]
    fn from(state: BallsState) -> Self {
        Self::Balls(state)
    }
}
