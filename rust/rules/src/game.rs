//! The traits through which simulation, batches and search use a game.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use fearless_simd::Simd;

use crate::bits::spread;
use crate::error::{IllegalMove, InvalidOption, ParseError};
use crate::grid::Symmetry;
use crate::random::{Coins, Rng};
use crate::{Cells, HeadStart, Outcome, TieBreak};

/// The most seats that any game has.
pub const MAX_PLAYERS: usize = 4;

/// A move as a number below [`Game::num_actions`].
pub type Action = u16;

/// A set of rules on a square board. Cells are numbered row by row from the top left.
pub trait Game: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    type State: State<Game = Self>;

    /// The side of the board.
    fn size(&self) -> usize;

    fn players(&self) -> usize;

    fn num_actions(&self) -> usize;

    /// No game takes more actions than this, which is below 256.
    fn max_length(&self) -> usize;

    /// The number of planes in an observation.
    fn planes(&self) -> usize;

    /// One letter for each colour.
    fn palette(&self) -> &'static str;

    /// The points that each seat starts with.
    fn head_start(&self) -> HeadStart;

    /// The same rules with these points, one number for each seat.
    fn with_head_start(self, points: &[usize]) -> Result<Self, InvalidOption>;

    /// The first state; `coins` decide the deal, if the game has one.
    fn start(&self, coins: &mut Coins) -> Self::State;

    /// The action that does on the turned or mirrored board what `action` does on this one.
    fn transform_action(&self, action: Action, symmetry: Symmetry) -> Action;

    fn num_cells(&self) -> usize {
        self.size() * self.size()
    }
}

/// A position together with its rules. It holds no history.
///
/// ```
/// use tonga_balls_rules::random::{Coins, Purpose, Rng};
/// use tonga_balls_rules::{Game, Outcome, State, balls::Balls, tonga::Tonga};
///
/// fn random_game(game: impl Game, seed: u64) -> Outcome {
///     let mut rng = Rng::new(seed, 0, Purpose::Search);
///     let mut state = game.start(&mut Coins::new(seed, 0));
///     while let Some(action) = state.random_action(&mut rng) {
///         state = state.after(action);
///     }
///     state.judge()
/// }
///
/// for outcome in [random_game(Tonga::default(), 1), random_game(Balls::default(), 1)] {
///     let [first, second, ..] = outcome.scores;
///     assert!(if outcome.is_winner(0) { first >= second } else { first <= second });
/// }
/// ```
pub trait State: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    type Game: Game<State = Self>;
    type Move: Copy + Display + FromStr<Err = ParseError>;

    fn game(&self) -> Self::Game;

    /// The seat to act. After the end, the seat that would be next.
    fn to_move(&self) -> usize;

    fn is_over(&self) -> bool;

    /// The index in the palette of the colour on `cell`.
    fn color_at(&self, cell: usize) -> Option<u8>;

    /// The current scores, with any head start, by seat; 0 for seats that the game does not have.
    fn scores(&self) -> [u16; MAX_PLAYERS];

    /// Who wins if the game ends as it stands.
    fn judge(&self) -> Outcome;

    /// Who wins among the remaining seats. `leavers` has a bit for each seat that left the game,
    /// and must hold at least one seat but not all.
    fn judge_without(&self, leavers: u8) -> Outcome;

    /// What [`Self::judge`] compares if the highest score is shared.
    fn tie_break(&self) -> TieBreak;

    /// The legal actions, ascending.
    fn actions(&self) -> impl Iterator<Item = Action> + use<Self>;

    fn count_actions(&self) -> usize;

    /// The same as `actions().nth(index)`, but quicker.
    fn nth_action(&self, index: usize) -> Option<Action>;

    /// Also false for an action that is out of range.
    fn is_legal(&self, action: Action) -> bool;

    /// The rule that an action breaks, given that it is not legal.
    fn refusal(&self, action: Action) -> IllegalMove;

    /// The state after an action that is known to be legal.
    fn after(&self, action: Action) -> Self;

    /// Writes [`Self::after`] to `next`, for a loop over many games that is compiled for `simd`.
    #[inline(always)]
    fn write_after<S: Simd>(&self, _simd: S, action: Action, next: &mut Self) {
        *next = self.after(action);
    }

    /// The state as a dump would restore it, without the last action that it may remember.
    fn without_history(&self) -> Self {
        *self
    }

    /// The state with its board rotated or reflected.
    fn transformed(&self, symmetry: Symmetry) -> Self;

    /// The canonical one of the state's eight rotations and reflections.
    fn canonical(&self) -> Self;

    /// The action that stands for a move, legal or not.
    fn action_of(&self, mv: Self::Move) -> Result<Action, IllegalMove>;

    /// The move that an action stands for, legal or not.
    fn move_of(&self, action: Action) -> Result<Self::Move, IllegalMove>;

    /// What a legal action does to the board.
    fn preview(&self, action: Action) -> Preview;

    /// Gives `put` each plane of the state as `seat` sees it.
    fn observe(&self, seat: usize, put: impl FnMut(Plane));

    /// Gives `put` the action mask piece by piece: a bit for each legal action of the piece, and
    /// how many actions it covers.
    fn legal_runs(&self, put: impl FnMut(u128, usize));

    /// Fills `planes · size²` values with the state as `seat` sees it.
    fn write_observation(&self, seat: usize, out: &mut [i8]) {
        let mut planes = out.chunks_exact_mut(self.game().num_cells());
        self.observe(seat, |plane| match (plane, planes.next().unwrap_or_default()) {
            (Plane::Cells(cells), out) => spread(cells.0, out),
            (Plane::Constant(value), out) => out.fill(value),
        });
    }

    /// Fills `num_actions` values with whether each action is legal.
    fn write_mask(&self, mut out: &mut [bool]) {
        self.legal_runs(|legal, count| {
            spread(legal, out.split_off_mut(..count).unwrap_or_default())
        });
    }

    #[inline]
    fn play(&self, action: Action) -> Result<Self, IllegalMove> {
        if self.is_legal(action) { Ok(self.after(action)) } else { Err(self.refusal(action)) }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| self.judge())
    }

    /// A uniformly random legal action, or `None` after the end.
    #[inline]
    fn random_action(&self, rng: &mut Rng) -> Option<Action> {
        self.nth_action(rng.below(self.count_actions()))
    }
}

/// One plane of an observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// 1 on the cells of the set, and 0 on the others.
    Cells(Cells),
    Constant(i8),
}

/// What a front end animates for one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    /// Cell and colour.
    pub placed: Vec<(usize, u8)>,
    /// From and to, for each ball that moves.
    pub slides: Vec<(usize, usize)>,
    /// Cell after sliding, and colour.
    pub collected: Vec<(usize, u8)>,
}
