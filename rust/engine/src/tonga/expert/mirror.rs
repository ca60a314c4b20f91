//! Playing against the mirror: an opponent who copies each move through the centre of the board, with
//! the colours swapped.
//!
//! Copying to the end gives both sides the same islands, and only a stone on the centre cell stops it.
//! The tree does not look far enough ahead to see that. But as long as the opponent copies, the mover
//! faces a one-player game, which is quick to search.

use std::collections::HashMap;
use std::iter::once;

use rules::tonga::{Tonga, TongaState};
use rules::{Action, Cells, Game, State};

use crate::runtime::{Budget, Control, Meter};
use crate::search::solver::Solver;

/// A move goes to the solver if at most this many cells are live.
const SOLVED_CELLS: usize = 11;

/// The limits for one move, which keep it within about a millisecond.
const MAX_POSITIONS: u64 = 500;
const MAX_SOLVER_NODES: u64 = 10_000;
const MEMORY: usize = 1 << 20;

/// Whether each stone has one of the other colour opposite to it.
pub fn is_mirrored(state: &TongaState) -> bool {
    turned(state.game(), state.stones(0)) == state.stones(1)
}

/// The first of the moves that can still beat the mirror, or else the first of all.
pub fn pick(state: &TongaState, mut moves: impl Iterator<Item = Action>) -> Option<Action> {
    let first = moves.next()?;
    let is_copied = state.stones(0) != Cells::NONE && is_mirrored(state);
    // A head start or the tie rule may give the mover the win when the islands are equal.
    if !is_copied || !has_live_centre(state) || state.judge().winners == 1 << state.to_move() {
        return Some(first);
    }
    let control = &Control::default();
    let budget = |work| Budget { control, deadline: None, work: Some(work), memory: MEMORY };
    let (solver, meter) =
        (Solver::new(budget(MAX_SOLVER_NODES)), Meter::new(budget(MAX_POSITIONS)));
    let mut search = Search { solver, meter, known: HashMap::new() };
    let may_win = |&action: &Action| {
        uses_centre(state, action) && !is_small(state) || search.wins(state, action) != Some(false)
    };
    once(first).chain(moves).find(may_win).or(Some(first))
}

struct Search<'a> {
    solver: Solver<'a, Tonga>,
    meter: Meter<'a>,
    known: HashMap<TongaState, bool>,
}

impl Search<'_> {
    /// Whether the action begins a line that, if it is copied, wins by force with a late move on the
    /// centre. No late move of that line may lose to another reply. `None` if a limit is reached.
    fn wins(&mut self, state: &TongaState, action: Action) -> Option<bool> {
        Some(match uses_centre(state, action) {
            true => is_small(state) && self.solver.keeps(state, action, 1)?,
            false => {
                self.wins_from(&with_copy(&state.after(action)))?
                    && (!is_small(state) || self.solver.keeps(state, action, 0)?)
            }
        })
    }

    fn wins_from(&mut self, state: &TongaState) -> Option<bool> {
        if !has_live_centre(state) {
            return Some(false);
        }
        if let Some(&known) = self.known.get(state) {
            return Some(known);
        }
        self.meter.count(1).ok()?;
        let found = state
            .actions()
            .map(|action| self.wins(state, action))
            .find(|&wins| wins != Some(false));
        let wins = found.unwrap_or(Some(false))?;
        self.known.insert(*state, wins);
        Some(wins)
    }
}

fn is_small(state: &TongaState) -> bool {
    state.live_cells().len() <= SOLVED_CELLS
}

fn has_live_centre(state: &TongaState) -> bool {
    let cells = state.game().num_cells();
    cells % 2 == 1 && state.live_cells().contains(cells / 2)
}

fn uses_centre(state: &TongaState, action: Action) -> bool {
    !state.after(action).empty().contains(state.game().num_cells() / 2)
}

/// After the mirror's answer to the last move.
fn with_copy(state: &TongaState) -> TongaState {
    let (game, [white, black]) = (state.game(), [0, 1].map(|color| state.stones(color)));
    TongaState::new(game, [white | turned(game, black), black | turned(game, white)])
}

/// The cells opposite to these.
fn turned(game: Tonga, cells: Cells) -> Cells {
    Cells(cells.0.reverse_bits() >> (128 - game.num_cells()))
}
